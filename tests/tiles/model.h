// A random map, kept twice: in the library, and as a plain list of solids placed by the test.
#ifndef TESTS_TILES_MODEL_H
#define TESTS_TILES_MODEL_H

#include "common/random.h"
#include "tiles/plain.h"

enum { SIDE = 6, IDS = 6, MOST_LAYERS = 3, MOST_PARTS = 4, MOST_SOLIDS = 512 };

typedef struct model_tile {
    blob parts[MOST_PARTS];
    size_t count;
    bool full, numbered_parts;
    abut_tile_desc desc; // Without its pointers.
} model_tile;

typedef struct model_layer {
    abut_layer number;
    abut_layer_desc desc;
    abut_cell first; // Of the block of cells in use.
    uint32_t cells[SIDE][SIDE];
    model_tile tiles[IDS + 1];
} model_layer;

typedef struct model_solid {
    blob shape;
    abut_tile_ref tile; // Its id is 0 beyond a layer's edge.
    size_t open_count;  // Not zero if it is one-way.
    abut_vec open[4];
} model_solid;

// Solids are measured from `origin`, which may be far out.
typedef struct model {
    rng random;
    abut_map *map;
    abut_vec origin, cell;
    bool exact;    // Every corner is on a multiple of 1/256.
    bool straight; // No tile is rounded or without area.
    double noise;  // A distance that rounding could account for.
    abut_map_query query;
    model_layer layers[MOST_LAYERS];
    size_t layer_count, solid_count;
    model_solid solids[MOST_SOLIDS]; // Those that `query` sees.
} model;

model *model_create(uint64_t seed);
void model_destroy(model *world);

// Edits cells, tiles and layers, and picks another filter.
void model_edit(model *world);

// Fills in `solids`.
void model_place(model *world);

static inline bool one_in(rng *random, int count) { return random_int(random, 1, count) == 1; }

#endif
