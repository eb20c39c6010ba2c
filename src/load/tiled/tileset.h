// The types that hold Tiled's tilesets.
//
// A tile has a local id within its tileset. A map or a template gives each of its tilesets a first
// id, and refers to a tile by its global id: the first id plus the local id. A gid is a global id
// with flip flags in its top bits.
#ifndef ABUT_LOAD_TILED_TILESET_H
#define ABUT_LOAD_TILED_TILESET_H

#include "load/model.h"

// A tileset as its file defines it. Several maps and templates may share one.
typedef struct tiled_tileset {
    const char *name;
    abut_vec tile_size, offset; // `offset` moves every image when it is drawn.
    bool fit_cell, keep_aspect; // Whether images are scaled to the cell, and without stretching.
    bool has_anchor;            // The tileset has an "objectalignment" for its tile objects.
    abut_vec anchor;            // That alignment, as a model_object's `anchor`.
    uint32_t claimed_count;     // The file's "tilecount". Local ids may go beyond it.
    model_tile *tiles; // The described tiles, sorted by local id, and not yet fitted to a grid.
    size_t tile_count;
    const model_palette *palette; // The palette of the last map to use the tileset, or null.
    uint32_t first_id;            // The tileset's first global id in `palette`.
} tiled_tileset;

// One <tileset> element of a map or a template.
typedef struct tileset_entry {
    const doc_node *node;
    size_t order; // The element's position in the file, which breaks ties when sorting.
    uint32_t first_id;
    tiled_tileset *tileset;
} tileset_entry;

// The tilesets of a map or a template, sorted by first id.
typedef struct tiled_tilesets {
    tileset_entry *entries;
    size_t count;
} tiled_tilesets;

#endif
