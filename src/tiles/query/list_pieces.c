// Lists the convex pieces of a map's tiles in a region, for abut_map_pieces().
#include "tiles/query/list_pieces.h"

typedef struct map_piece_listing {
    const abut_map *map;
    abut_bounds region;
    bool (*visit)(void *context, const abut_map_piece *piece);
    void *context;
} map_piece_listing;

static bool report_map_piece(void *context, const ab_solid *solid) {
    const map_piece_listing *listing = context;
    if (!bounds_meet(convex_bounds(&solid->convex), listing->region)) {
        return true;
    }
    abut_tile_ref tile = ab_tile_ref(listing->map, &solid->source, vec(0, 0), vec(0, 0));
    const ab_layer *layer = ab_find_layer(listing->map, tile.layer);
    uint32_t value = layer_cell(layer, tile.cell);
    const ab_id_run *run = layer_run(layer, value);
    abut_map_piece piece = {.piece = {.vertices = solid->convex.vertices,
                                      .count = solid->convex.count,
                                      .radius = solid->convex.radius,
                                      .part = solid->source.part},
                            .tile = tile,
                            .faces_off =
                                ab_faces_off(&(ab_placed_tile){layer, run->kind, tile.cell, value}),
                            .solid = is_solid(run, value)};
    return listing->visit(listing->context, &piece);
}

void ab_list_map_pieces(ab_map_solids *view, abut_bounds region,
                        bool (*visit)(void *context, const abut_map_piece *piece), void *context) {
    view->tiles_only = true;
    map_piece_listing listing = {view->map, region, visit, context};
    view->solids.search(&view->solids, &(ab_region){bounds_padded(region), &(ab_reach){.limit = 0}},
                        report_map_piece, &listing);
}

abut_status abut_map_pieces(const abut_map *map, abut_bounds region, const abut_map_query *query,
                            bool (*visit)(void *context, const abut_map_piece *piece),
                            void *context) {
    ab_map_solids view;
    abut_status status =
        first_failure(check_map_region(region), ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK || !visit) {
        return first_failure(status, ABUT_BAD_ARGUMENT);
    }
    ab_list_map_pieces(&view, region, visit, context);
    return ABUT_OK;
}
