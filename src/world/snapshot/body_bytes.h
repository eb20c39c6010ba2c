// Writing, hashing and reading the table of bodies, in the format of
// docs/reference/stored-formats.md.
#ifndef ABUT_WORLD_SNAPSHOT_BODY_BYTES_H
#define ABUT_WORLD_SNAPSHOT_BODY_BYTES_H

#include "base/bytes/bytes.h"
#include "world/snapshot/snapshot.h"

// The bodies to put: either a world's, to be hashed, or a snapshot's, to be written.
typedef struct ab_body_source {
    const ab_bodies *bodies;
    const ab_shape_store *shapes;
    const abut_broad *broad; // When hashing: says which slots have changed. Otherwise null.
    const bool *changed;     // When writing: says which slots have changed.
    // When writing: for each index in the shape store, the shape's number in the file, or 0 until
    // the shape has been written. Null when hashing.
    uint32_t *numbers;
} ab_body_source;

void ab_put_bodies(ab_writer *out, const ab_body_source *source);

// Fills the bodies and shapes of an empty snapshot. A failure is left in the reader.
void ab_get_bodies(ab_reader *in, abut_snapshot *snapshot);

#endif
