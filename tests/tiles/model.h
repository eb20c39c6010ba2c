// A "model" is a random map that is kept twice: in the library, and as a plain list of solids that
// the test places for itself. Tests compare the library's answers with brute force over that list.
#ifndef TESTS_TILES_MODEL_H
#define TESTS_TILES_MODEL_H

#include "common/random.h"
#include "tiles/plain_geometry.h"

enum { SIDE = 6, IDS = 6, MOST_LAYERS = 3, MOST_PARTS = 4, MOST_SOLIDS = 512 };

typedef struct model_tile {
    blob parts[MOST_PARTS];
    size_t count;
    bool full, numbered_parts;
    abut_tile_desc desc; // Its `heights` and `shapes` are null.
} model_tile;

typedef struct model_layer {
    abut_layer number;
    abut_layer_desc desc;
    abut_cell first; // The top-left cell of the SIDE x SIDE cells in use.
    uint32_t cells[SIDE][SIDE];
    model_tile tiles[IDS + 1];
} model_layer;

typedef struct model_solid {
    blob shape;
    abut_tile_ref tile; // The id is 0 for a solid beyond a layer's edge.
    size_t open_count;  // For a one-way solid, how many faces block. Otherwise 0.
    // The outward normals of the faces that block.
    abut_vec open[4];
} model_solid;

// The solids' coordinates are measured from `origin`, which may be far from the world's origin.
typedef struct model {
    rng random;
    abut_map *map;
    abut_vec origin, cell;
    bool exact;    // Every corner is on a multiple of 1/256.
    bool straight; // Every tile has area, and none is rounded.
    double noise;  // The largest distance that rounding could account for.
    abut_map_query query;
    model_layer layers[MOST_LAYERS];
    size_t layer_count, solid_count;
    model_solid solids[MOST_SOLIDS]; // The solids that `query` sees.
} model;

model *model_create(uint64_t seed);
void model_destroy(model *world);

// Makes random edits to cells, tiles and layers, and picks a new filter for `query`.
void model_edit(model *world);

// Rebuilds `solids` from the layers and the filter.
void model_place(model *world);

static inline bool one_in(rng *random, int count) { return random_int(random, 1, count) == 1; }

#endif
