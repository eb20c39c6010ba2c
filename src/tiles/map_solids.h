// A map, as the solids that one query sees.
#ifndef ABUT_TILES_MAP_SOLIDS_H
#define ABUT_TILES_MAP_SOLIDS_H

#include "tiles/place.h"

// The piece number of a solid that lies beyond a layer's edge, plus 0 to 3.
#define AB_BEYOND_PIECE 0xFFFFFFF0U

typedef struct ab_map_solids {
    ab_solids solids;
    const abut_map *map;
    const ab_layer *first, *end;
    abut_filter filter;
    // What lies beyond a solid edge is cut off here. Empty leaves it out.
    abut_bounds horizon;
} ab_map_solids;

// Checks the map and the query, which may be null. The horizon starts empty.
abut_status ab_map_solids_begin(ab_map_solids *view, const abut_map *map,
                                const abut_map_query *query);

// Lets a body see all that it could come to within `travel` of where it is.
AB_INLINE void map_solids_look_around(ab_map_solids *view, const ab_posed *body, double travel) {
    view->horizon = bounds_grown(body->solids.bounds, 2 * travel + view->solids.grain);
}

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
