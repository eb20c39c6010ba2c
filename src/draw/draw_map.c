// Draws a map: its tiles, then its exposed faces from abut_map_outline().
#include "draw/canvas.h"

#include "base/error.h"
#include "tiles/query/list_pieces.h"

// If more cells than this span the view, full cells are drawn as boxes.
enum { MOST_CELLS_DRAWN_APART = 200 };

static bool draw_tile_piece(void *canvas, const abut_map_piece *tile) {
    abut_ink ink = tile->faces_off ? ABUT_INK_ONE_WAY : ABUT_INK_SOLID;
    ab_draw_piece(canvas, &tile->piece, tile->solid ? ink : ABUT_INK_SENSED);
    return true;
}

static abut_status draw_tiles(abut_canvas *canvas, const abut_map *map,
                              const abut_map_query *query) {
    ab_map_solids view;
    abut_status status = first_failure(canvas->view ? check_map_region(*canvas->view) : ABUT_OK,
                                       ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK) {
        return status;
    }
    abut_bounds region = canvas->view ? *canvas->view : ab_bounds_of_layers(&view);
    if (region.min.x <= region.max.x) {
        view.joins_for = bounds_size(region) * FINE_CELLS_IN_A_SHAPE / MOST_CELLS_DRAWN_APART;
        ab_list_map_pieces(&view, region, draw_tile_piece, canvas);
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
        status = draw_tiles(&context, map, query);
    }
    if (status == ABUT_OK && canvas_shows(canvas, ABUT_INK_FACE | ABUT_INK_ONE_WAY_FACE)) {
        status = abut_map_outline(map, canvas->view, query, draw_map_face, &context);
    }
    return status;
}
