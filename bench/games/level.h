// The tile maps of the game workloads. Cells are squares of side 1, and y grows downwards.
#ifndef BENCH_GAMES_LEVEL_H
#define BENCH_GAMES_LEVEL_H

#include <abut/base.h>

typedef enum tile_id {
    TILE_OPEN,
    TILE_FULL,
    TILE_RAMP_UP,   // Rises to the right, from corner to corner.
    TILE_RAMP_DOWN, // Falls to the right.
    TILE_PLANK      // A one-way floor along the top of its cell.
} tile_id;

typedef struct tile_map {
    int32_t width, height;
    // Row by row, with a solid border. Null if there is no map. The owner frees it.
    uint32_t *cells;
} tile_map;

static inline uint32_t tile_at(const tile_map *map, int x, int y) {
    return map->cells[y * map->width + x];
}

// Four storeys of flat ground, ramps and ledges, with planks above them.
tile_map level_of_storeys(void);

tile_map level_of_cave(int32_t side);

// An open square with scattered pillars, and none in the middle.
tile_map level_of_pillars(int32_t side);

#endif
