// A random game for the snapshot tests: it makes random calls on a world and its map, and sums up
// their state through public calls alone.
#ifndef ABUT_TESTS_WORLD_SNAPSHOT_GAME_H
#define ABUT_TESTS_WORLD_SNAPSHOT_GAME_H

#include "common/random.h"
#include "support/check.h"

// Edits are to cells from 0 up to GAME_CELLS on each axis. In an unbounded layer that range is
// shifted by -GAME_SHIFT.
enum { GAME_CELLS = 70, GAME_SHIFT = 35 };

// Creates a world with an empty map of its own.
abut_world *new_world(abut_world_desc desc);

// Destroys a world and its map.
void free_world(abut_world *world);

// Makes one random change to the map.
void edit_map(abut_map *map, rng *random);

// Plays frames of random calls, which depend only on the seed and on the world's answers. The last
// frame's edits are left with no step after them. Returns a digest of each step's results.
uint64_t play(abut_world *world, uint64_t seed, int frames);

// A digest of all that public calls report about a world. It does not use abut_world_hash().
uint64_t observe(const abut_world *world);

abut_snapshot *snapshot_of(const abut_world *world);

// A snapshot's bytes. The caller frees `bytes`.
typedef struct buffer {
    uint8_t *bytes;
    size_t size;
} buffer;

buffer bytes_of(const abut_snapshot *snapshot);
// Checks that writing the snapshot gives these bytes.
void assert_holds(const abut_snapshot *snapshot, buffer expected);

#endif
