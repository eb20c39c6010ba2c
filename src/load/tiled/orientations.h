// Where each of Tiled's orientations (orthogonal, isometric, oblique, staggered and hexagonal) puts
// cells and objects. Results are in the pixels of Tiled's view at 100%.
#ifndef ABUT_LOAD_TILED_ORIENTATIONS_H
#define ABUT_LOAD_TILED_ORIENTATIONS_H

#include "base/basis.h"
#include "load/document.h"
#include "load/loader.h"

// Maps a position as Tiled saves it in an object to pixels: `origin + basis * position`.
typedef struct tiled_projection {
    ab_basis basis;
    abut_vec origin;
} tiled_projection;

typedef struct tiled_grid {
    abut_orientation orientation;
    bool infinite;
    abut_vec tile_size;
    abut_layer_desc transform; // The grid transform, from cells to pixels, for every tile layer.
    abut_vec image_shift; // From the bottom-left corner of a cell's bounds to that of its image.
    tiled_projection projection;
    abut_bounds bounds; // Zero if the map is infinite or has no size.
} tiled_grid;

tiled_grid ab_tiled_read_grid(load_state *load, const doc_node *map);

// Returns the projection of an isometric grid that has `rows` rows of cells.
tiled_projection ab_tiled_isometric_projection(abut_vec tile_size, double rows);

#endif
