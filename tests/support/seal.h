// Makes the envelope of a snapshot or a baked level right again, after its content was changed.
#ifndef TESTS_SEAL_H
#define TESTS_SEAL_H

#include <stddef.h>
#include <stdint.h>

enum { LEAST_SEALED_BYTES = 28 };

// Sets the size in the header, and the checksum as docs/snapshots.md gives it.
void seal_file(uint8_t *bytes, size_t size);

#endif
