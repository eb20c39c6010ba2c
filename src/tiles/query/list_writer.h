// Listing tiles row by row into the caller's buffer.
#ifndef ABUT_TILES_QUERY_LIST_WRITER_H
#define ABUT_TILES_QUERY_LIST_WRITER_H

#include "tiles/query/tile_info.h"

typedef struct ab_listing {
    ab_map_solids view;
    const ab_layer *layer;
    abut_list_desc desc;
    abut_tile *tiles;
    size_t capacity;
    abut_listed result;
    // Narrows a span of one row. Null leaves it whole.
    void (*narrow)(const struct ab_listing *listing, ab_span *row);
    // Whether a cell of a narrowed row belongs. Null takes all.
    bool (*accepts)(struct ab_listing *listing, abut_cell cell, uint32_t value);
    const void *question;
} ab_listing;

// Returns whether the arguments are good. If not, `result` says why.
bool ab_listing_begin(ab_listing *listing, const abut_map *map, abut_layer layer, abut_tile *tiles,
                      size_t capacity, const abut_list_desc *desc, abut_status so_far);

abut_listed ab_list_span(ab_listing *listing, ab_span span);

#endif
