// The fuzz targets. Each aborts if the library breaks a promise, and returns whether the input
// gave a level.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <abut/load.h>

// The input is a level's file. Each line "@@ NAME" in it begins another, which that may refer to.
bool fuzz_readers(const uint8_t *data, size_t size);

// The input is a baked level, whose size and checksum need not be right.
bool fuzz_baked(const uint8_t *data, size_t size);

#endif
