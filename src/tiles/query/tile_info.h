// Fills in the public abut_tile for one cell.
#ifndef ABUT_TILES_QUERY_TILE_INFO_H
#define ABUT_TILES_QUERY_TILE_INFO_H

#include "tiles/query/map_solids.h"

// Describes a cell, which must be within the layer's limits. Only the solids that `view` sees can
// cover the tile's faces.
abut_tile ab_describe_tile(const ab_map_solids *view, const ab_layer *layer, abut_cell cell);

#endif
