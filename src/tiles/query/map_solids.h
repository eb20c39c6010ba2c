// Presents a map as an ab_solids (narrow/union/solids.h): the convex solids that one query's filter
// and choice of layer let it see. The general overlap, push-out and cast work on that interface.
#ifndef ABUT_TILES_QUERY_MAP_SOLIDS_H
#define ABUT_TILES_QUERY_MAP_SOLIDS_H

#include "tiles/map.h"
#include "tiles/place_tile.h"
#include "tiles/query/cell_boxes.h"

// The piece number that marks a solid as lying beyond a layer's edge, and not in any cell.
#define AB_BEYOND_PIECE UINT32_MAX

// By default, a push-out is searched for up to the shape's own size plus this many cells.
enum { AB_DEPTH_IN_CELLS = 4 };

typedef struct ab_map_solids {
    ab_solids solids;
    const abut_map *map;
    const ab_layer *first, *end; // The layers to search: one layer, or all of the map's.
    abut_filter filter;
    // For a shape of this size, the full cells of a fine grid are joined (cell_boxes.h). Zero keeps
    // every cell apart.
    double joins_for;
    bool tiles_only; // Leaves out the solids that lie beyond the layers' edges.
} ab_map_solids;

// Checks the map and the query, and sets up `view` for them. The query may be null.
abut_status ab_map_solids_begin(ab_map_solids *view, const abut_map *map,
                                const abut_map_query *query);

// Bounds that hold all of the tiles in the view's layers, or empty bounds.
abut_bounds ab_bounds_of_layers(const ab_map_solids *view);

// Refuses a box whose corners are not valid coordinates, or whose minimum is above its maximum.
AB_INLINE abut_status check_map_region(abut_bounds region) {
    abut_status status = first_failure(check_vec(region.min), check_vec(region.max));
    bool reversed = region.min.x > region.max.x || region.min.y > region.max.y;
    return first_failure(status, reversed ? ABUT_NEGATIVE_SIZE : ABUT_OK);
}

// Visits the solids of one layer that may meet a region, as ab_solids::search does.
bool ab_search_layer(const ab_layer *layer, abut_filter filter, const ab_region *region,
                     ab_solid_visitor visit, void *context);

// The same for only what lies beyond the layer's solid edges.
bool ab_search_beyond(const ab_layer *layer, abut_filter filter, const ab_region *region,
                      ab_solid_visitor visit, void *context);

// ab_search_layer() with full cells joined as ab_map_solids::joins_for says.
bool ab_search_joined_layer(const ab_layer *layer, abut_filter filter, double joins_for,
                            const ab_region *region, ab_solid_visitor visit, void *context);

// Whether a query with this filter sees a tile: the tile is not ignored, and is solid or sensed.
AB_INLINE bool filter_sees(abut_filter filter, const ab_id_run *run, uint32_t value) {
    uint32_t category = run->kind->category;
    return !(category & filter.ignore) &&
           (is_solid(run, value) || (run->kind->has_shape && (category & filter.sense)));
}

// Describes the tile that a solid came from. A solid beyond a layer's edge has no cell of its own,
// so the cell reported is the one just behind `point`, where the surface has the given `normal`.
// Of a box of cells, the cell nearest to `point` is reported.
abut_tile_ref ab_tile_ref(const abut_map *map, const ab_source *source, abut_vec point,
                          abut_vec normal);

#endif
