// Writing, hashing and reading the contacts and the kept constraints, in the format of
// docs/reference/stored-formats.md.
#ifndef ABUT_WORLD_SNAPSHOT_CONTACT_BYTES_H
#define ABUT_WORLD_SNAPSHOT_CONTACT_BYTES_H

#include "base/bytes/bytes.h"
#include "world/snapshot/snapshot.h"

void ab_put_contacts(ab_writer *out, const ab_contacts *contacts);

// Fills a snapshot's empty contacts. Its bodies must have been read, since each contact is checked
// against them. A failure is left in the reader.
void ab_get_contacts(ab_reader *in, abut_snapshot *snapshot);

#endif
