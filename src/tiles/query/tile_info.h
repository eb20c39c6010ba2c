// Describing the tile in a cell.
#ifndef ABUT_TILES_QUERY_TILE_INFO_H
#define ABUT_TILES_QUERY_TILE_INFO_H

#include "tiles/query/map_solids.h"

// For a cell within the layer's limits. Its faces are hidden by what `view` sees.
abut_tile ab_describe_tile(const ab_map_solids *view, const ab_layer *layer, abut_cell cell);

#endif
