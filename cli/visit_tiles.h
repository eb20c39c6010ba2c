// Visits the tiles of a layer, however sparse and vast it is.
#ifndef CLI_VISIT_TILES_H
#define CLI_VISIT_TILES_H

#include <abut/tiles.h>

// Returns whether to go on.
typedef bool tile_visitor(void *context, const abut_tile *tile);

// Calls `visit` for each cell that is not empty, row by row.
abut_status visit_tiles(const abut_map *map, abut_layer layer, tile_visitor *visit, void *context);

#endif
