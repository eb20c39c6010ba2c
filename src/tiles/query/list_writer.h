// Writes a list of tiles, row by row, into the caller's buffer, and counts the tiles that do not
// fit. list_tiles.c chooses the cells through the two callbacks below.
#ifndef ABUT_TILES_QUERY_LIST_WRITER_H
#define ABUT_TILES_QUERY_LIST_WRITER_H

#include "tiles/query/tile_info.h"

typedef struct ab_tile_listing {
    ab_map_solids view;
    const ab_layer *layer;
    abut_list_desc desc;
    abut_tile *tiles;
    size_t capacity;
    abut_listed result;
    // Narrows a span of one row to the columns worth testing. If null, whole rows are listed.
    void (*narrow_row)(const struct ab_tile_listing *listing, ab_span *row);
    // Whether a cell of a narrowed row belongs in the list. If null, every such cell does.
    bool (*accepts)(struct ab_tile_listing *listing, abut_cell cell, uint32_t value);
    // The rectangle, line or shape that the two callbacks test cells against.
    const void *query_shape;
} ab_tile_listing;

// Starts a list. `so_far` is the status of the caller's own checks. Returns whether all arguments
// are good; if not, `listing->result` says why.
bool ab_tile_listing_begin(ab_tile_listing *listing, const abut_map *map, abut_layer layer,
                           abut_tile *tiles, size_t capacity, const abut_list_desc *desc,
                           abut_status so_far);

// Lists the cells of a span that lie within the layer, and returns the finished result.
abut_listed ab_list_span(ab_tile_listing *listing, ab_span span);

#endif
