// A game that makes random calls on a world and its map, and an account of them from outside.
#ifndef ABUT_TESTS_WORLD_SNAPSHOT_GAME_H
#define ABUT_TESTS_WORLD_SNAPSHOT_GAME_H

#include "common/random.h"
#include "support/check.h"

// Cells are edited from 0 up to this on each axis, less GAME_SHIFT in an unbounded layer.
enum { GAME_CELLS = 70, GAME_SHIFT = 35 };

// With an empty map of its own.
abut_world *new_world(abut_world_desc desc);

// And its map.
void free_world(abut_world *world);

// One random change to the map.
void edit_map(abut_map *map, rng *random);

// Frames of random calls, which depend only on the seed and on what the world answers. It ends
// in the middle of a frame. Returns a digest of what each step gave.
uint64_t play(abut_world *world, uint64_t seed, int frames);

// A digest of all that public calls tell, made without the library's own hash.
uint64_t observe(const abut_world *world);

abut_snapshot *snapshot_of(const abut_world *world);

// Free `bytes`.
typedef struct buffer {
    uint8_t *bytes;
    size_t size;
} buffer;

buffer bytes_of(const abut_snapshot *snapshot);
void assert_holds(const abut_snapshot *snapshot, buffer expected);

#endif
