// A map, as the solids that one query sees.
#ifndef ABUT_TILES_QUERY_MAP_SOLIDS_H
#define ABUT_TILES_QUERY_MAP_SOLIDS_H

#include "tiles/place_tile.h"

// The piece number of a solid that lies beyond a layer's edge.
#define AB_BEYOND_PIECE UINT32_MAX

// How far past the shape's own size a way out is searched for, unless the caller says otherwise.
enum { AB_DEPTH_IN_CELLS = 4 };

typedef struct ab_map_solids {
    ab_solids solids;
    const abut_map *map;
    const ab_layer *first, *end; // One layer, or all of the map's.
    abut_filter filter;
    bool tiles_only; // Leaves out what lies beyond solid edges.
} ab_map_solids;

// Checks the map and the query, which may be null.
abut_status ab_map_solids_begin(ab_map_solids *view, const abut_map *map,
                                const abut_map_query *query);

// As ab_solids::search, for one layer.
bool ab_search_layer(const ab_layer *layer, abut_filter filter, const ab_region *region,
                     ab_solid_visitor visit, void *context);

// Whether a query with this filter sees a tile.
AB_INLINE bool filter_sees(abut_filter filter, const ab_run *run, uint32_t value) {
    uint32_t category = run->kind->category;
    return !(category & filter.ignore) &&
           (is_solid(run, value) || (run->kind->has_shape && (category & filter.sense)));
}

// Names a solid's tile. `point`, on the solid, places one that lies beyond a layer's edge.
abut_tile_ref ab_tile_ref(const abut_map *map, const ab_source *source, abut_vec point,
                          abut_vec normal);

#endif
