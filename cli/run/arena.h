// The arena is the map in which abut run moves its bodies: a loaded level or a generated cave.
#ifndef CLI_RUN_ARENA_H
#define CLI_RUN_ARENA_H

#include "cli/map_options.h"

typedef struct arena {
    const char *name; // For messages.
    abut_map *map;
    abut_level *level;  // Owns the map. Null for a cave.
    abut_bounds bounds; // Bodies cannot leave these.
    abut_vec tile_size;
} arena;

// Call arena_close() after either of these, even if it fails.
bool arena_load(arena *self, const map_options *options);
bool arena_generate(arena *self, size_t bodies, uint64_t seed);

void arena_close(arena *self);

// The shorter side of a tile, by which bodies are sized.
double arena_unit(const arena *self);

// How many whole tiles the arena has across (x) and down (y).
abut_vec arena_cells(const arena *self);

#endif
