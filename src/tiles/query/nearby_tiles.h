// Finds the tiles in a small region straight from the chunks' bitsets. For a region of a few cells,
// that is quicker than a scan along the region's path (scan_cells.h).
#ifndef ABUT_TILES_QUERY_NEARBY_TILES_H
#define ABUT_TILES_QUERY_NEARBY_TILES_H

#include "tiles/query/map_solids.h"

// Visits the solids of all of a map's layers that may meet a region, as ab_solids::search does.
bool ab_search_nearby(const abut_map *map, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context);

// Returns false if no tile can meet the box. A result of true only means that a search is needed.
bool ab_tiles_are_near(const abut_map *map, abut_filter filter, const abut_bounds *box);

#endif
