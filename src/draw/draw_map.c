// Draws a map: its tiles from abut_map_pieces(), then its exposed faces from abut_map_outline().
#include "draw/canvas.h"

#include "base/error.h"

static bool draw_tile_piece(void *canvas, const abut_map_piece *tile) {
    abut_ink ink = tile->faces_off ? ABUT_INK_ONE_WAY : ABUT_INK_SOLID;
    ab_draw_piece(canvas, &tile->piece, tile->solid ? ink : ABUT_INK_SENSED);
    return true;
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
        abut_bounds everywhere = bounds_grown(bounds_at(vec(0, 0)), AB_MAX_COORDINATE);
        abut_bounds region = canvas->view ? *canvas->view : everywhere;
        status = abut_map_pieces(map, region, query, draw_tile_piece, &context);
    }
    if (status == ABUT_OK && canvas_shows(canvas, ABUT_INK_FACE | ABUT_INK_ONE_WAY_FACE)) {
        status = abut_map_outline(map, canvas->view, query, draw_map_face, &context);
    }
    return status;
}
