// Chooses where bodies start: each in a free cell of its own.
#ifndef CLI_RUN_PLACEMENT_H
#define CLI_RUN_PLACEMENT_H

#include "cli/run/arena.h"
#include "common/random.h"

// No body reaches further than this from its position, in units of arena_unit().
#define BODY_REACH 0.46875

enum { DEFAULT_BODIES = 10000 };

// Returns positions spread evenly over the free cells, which the caller frees, or null on failure.
// They come row by row, so that bodies that are near in space are near in memory. If `*count` is
// zero, it is set to as many as suit the map.
abut_vec *place_bodies(const arena *where, size_t *count, rng *random);

#endif
