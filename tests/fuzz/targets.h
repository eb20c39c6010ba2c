// The fuzz targets. Each aborts if the library breaks one of its guarantees, such as by leaking
// memory. Each returns whether the input loaded as a level.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <abut/load.h>

// The input is a level's file, optionally followed by files that it may refer to. Each of those
// starts with a line "@@ NAME".
bool fuzz_readers(const uint8_t *data, size_t size);

// The input is a baked level. Its size and checksum fields are corrected first, so that mutated
// inputs get past those checks.
bool fuzz_baked(const uint8_t *data, size_t size);

#endif
