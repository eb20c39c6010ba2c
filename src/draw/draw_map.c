// Draws a map: its tiles, then its exposed faces from abut_map_outline().
#include "draw/canvas.h"

#include "base/error.h"
#include "tiles/query/map_solids.h"

// If more cells than this span the view, full cells are drawn as boxes.
enum { MOST_CELLS_DRAWN_APART = 200 };

typedef struct tile_drawing {
    const abut_canvas *canvas;
    const abut_map *map;
    abut_bounds region;
} tile_drawing;

static bool draw_tile_solid(void *context, const ab_solid *solid) {
    const tile_drawing *drawing = context;
    const ab_layer *layer = ab_find_layer(drawing->map, (abut_layer)solid->source.owner);
    uint32_t value = layer_cell(layer, (abut_cell){solid->source.x, solid->source.y});
    abut_ink ink = solid_is_one_way(solid) ? ABUT_INK_ONE_WAY : ABUT_INK_SOLID;
    if (bounds_meet(convex_bounds(&solid->convex), drawing->region)) {
        abut_piece piece = {.vertices = solid->convex.vertices,
                            .count = solid->convex.count,
                            .radius = solid->convex.radius,
                            .part = solid->source.part};
        ab_draw_piece(drawing->canvas, &piece,
                      is_solid(layer_run(layer, value), value) ? ink : ABUT_INK_SENSED);
    }
    return true;
}

static abut_status draw_tiles(const abut_canvas *canvas, const abut_map *map,
                              const abut_map_query *query) {
    ab_map_solids view;
    abut_status status = first_failure(canvas->view ? check_map_region(*canvas->view) : ABUT_OK,
                                       ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK) {
        return status;
    }
    tile_drawing drawing = {canvas, map, canvas->view ? *canvas->view : ab_bounds_of_layers(&view)};
    if (drawing.region.min.x <= drawing.region.max.x) {
        view.tiles_only = true;
        view.joins_for =
            bounds_size(drawing.region) * FINE_CELLS_IN_A_SHAPE / MOST_CELLS_DRAWN_APART;
        view.solids.search(&view.solids,
                           &(ab_region){bounds_padded(drawing.region), &(ab_reach){.limit = 0}},
                           draw_tile_solid, &drawing);
    }
    return ABUT_OK;
}

static void draw_map_face(void *canvas, const abut_face *face) {
    ab_draw_line(canvas, face->from, face->to,
                 face->one_way ? ABUT_INK_ONE_WAY_FACE : ABUT_INK_FACE);
}

abut_status abut_draw_map(const abut_canvas *canvas, const abut_map *map,
                          const abut_map_query *query) {
    abut_status status = map ? ab_check_canvas(canvas) : ABUT_BAD_ARGUMENT;
    if (status != ABUT_OK) {
        return status;
    }
    abut_canvas context = *canvas;
    if (canvas_shows(canvas, ABUT_INK_SOLID | ABUT_INK_ONE_WAY | ABUT_INK_SENSED)) {
        status = draw_tiles(canvas, map, query);
    }
    if (status == ABUT_OK && canvas_shows(canvas, ABUT_INK_FACE | ABUT_INK_ONE_WAY_FACE)) {
        status = abut_map_outline(map, canvas->view, query, draw_map_face, &context);
    }
    return status;
}
