// A "scene" is a random layer that is kept twice: as a map, and as plain figures (figure.h).
#ifndef ABUT_TESTS_TILES_QUERY_LISTS_SCENE_H
#define ABUT_TESTS_TILES_QUERY_LISTS_SCENE_H

#include "common/random.h"
#include "figure.h"

enum { COLUMNS = 7, ROWS = 6 };

typedef enum layout {
    SQUARES,        // Rectangles of whole pixels.
    ROUNDED_EDGES,  // Rectangles of sizes such as 0.1, whose edge coordinates are inexact.
    DIAMONDS,       // Isometric.
    SHIFTED_ROWS,   // Diamonds, hexagons or bricks, in staggered rows.
    SHIFTED_COLUMNS // Diamonds, hexagons or bricks, in staggered columns.
} layout;

typedef struct plain_tile {
    uint32_t value, category, faces;
    bool solid;
    figure filled; // The tile's filled part. It has no corners if the tile is shapeless.
} plain_tile;

typedef struct scene {
    abut_map *map;
    abut_layer layer;
    layout layout;
    abut_layer_desc desc;
    double scale;    // Makes every coordinate whole. See figure.h.
    abut_cell first; // The top-left cell of the COLUMNS x ROWS cells that may have tiles.
    abut_filter filter;
    // Whether the tiles' `faces` were computed. They are not where slanted edges may cross, since
    // an exposed part can then be too short for sampling to find.
    bool faces_known;
    plain_tile tiles[ROWS][COLUMNS];
} scene;

// The caller must destroy the scene's map.
scene random_scene(rng *random, layout kind);

// A random point within two cells of the tiles, which is often on a cell's corner, edge or middle.
abut_vec random_point(rng *random, const scene *place);

bool has_cell(const scene *place, abut_cell cell);
abut_bounds cell_box(const scene *place, abut_cell cell);
figure cell_figure(const scene *place, abut_cell cell);
plain_tile tile_in(const scene *place, abut_cell cell);

// Whether a tile counts as solid under the scene's filter.
bool is_seen(const scene *place, const plain_tile *tile);

#endif
