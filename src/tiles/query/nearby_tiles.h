// Finding the tiles in a small region straight from the bitsets, where a scan along its path would
// cost more than the few cells that it could skip.
#ifndef ABUT_TILES_QUERY_NEARBY_TILES_H
#define ABUT_TILES_QUERY_NEARBY_TILES_H

#include "tiles/query/map_solids.h"

// As ab_solids::search, for all of a map's layers.
bool ab_search_nearby(const abut_map *map, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context);

// Whether a search of this box could find anything. Most often that takes a few reads of bits.
bool ab_tiles_are_near(const abut_map *map, abut_filter filter, const abut_bounds *box);

#endif
