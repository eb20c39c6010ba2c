// Repairs the header and the checksum of a snapshot or a baked level after a test has changed its
// content. The reader then gets past the checksum, and its checks of the content can be tested.
#ifndef TESTS_SEAL_H
#define TESTS_SEAL_H

#include <stddef.h>
#include <stdint.h>

enum { LEAST_SEALED_BYTES = 28 }; // The header and the checksum, with no content.

// Writes `size` into the header, and the checksum of docs/reference/stored-formats.md into the last
// eight bytes.
void seal_file(uint8_t *bytes, size_t size);

#endif
