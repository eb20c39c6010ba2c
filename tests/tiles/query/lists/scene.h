// A random layer, both as a map and as plain figures.
#ifndef ABUT_TESTS_TILES_QUERY_LISTS_SCENE_H
#define ABUT_TESTS_TILES_QUERY_LISTS_SCENE_H

#include "common/random.h"
#include "figure.h"

enum { COLUMNS = 7, ROWS = 6 };

typedef enum layout {
    SQUARES,        // Rectangles of whole pixels.
    ROUNDED_EDGES,  // Rectangles of sizes such as 0.1, whose edges are rounded.
    DIAMONDS,       // Isometric.
    SHIFTED_ROWS,   // Diamonds, hexagons or bricks.
    SHIFTED_COLUMNS // The same.
} layout;

typedef struct plain_tile {
    uint32_t value, category, faces;
    bool solid;
    figure filled; // With no corners if it has no shape.
} plain_tile;

typedef struct scene {
    abut_map *map;
    abut_layer layer;
    layout layout;
    abut_layer_desc desc;
    double scale;    // See figure.h.
    abut_cell first; // Of the block that has tiles.
    abut_filter filter;
    bool faces_known; // Not where slanted edges cross, which can leave a face of any length.
    plain_tile tiles[ROWS][COLUMNS];
} scene;

// Destroy its map afterwards.
scene random_scene(rng *random, layout kind);

// On a cell's corner, edge or middle, or anywhere, within two cells of the tiles.
abut_vec random_point(rng *random, const scene *place);

bool has_cell(const scene *place, abut_cell cell);
abut_bounds cell_box(const scene *place, abut_cell cell);
figure cell_figure(const scene *place, abut_cell cell);
plain_tile tile_in(const scene *place, abut_cell cell);

// Whether the scene's filter takes a tile as solid.
bool is_seen(const scene *place, const plain_tile *tile);

#endif
