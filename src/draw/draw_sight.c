// Draws the results of sight and of the search for a free place.
#include "draw/canvas.h"

#include "base/error.h"

abut_status abut_draw_visible(const abut_canvas *canvas, const abut_visible *visible) {
    if (!visible || (!visible->edges && visible->count > 0)) {
        return ABUT_BAD_ARGUMENT;
    }
    abut_status status = first_failure(ab_check_canvas(canvas), visible->status);
    for (size_t i = 0; status == ABUT_OK && i < visible->count; i++) {
        const abut_sight_edge *edge = &visible->edges[i];
        bool is_lit = edge->kind == ABUT_EDGE_TILE || edge->kind == ABUT_EDGE_BODY;
        ab_draw_line(canvas, edge->from, edge->to, is_lit ? ABUT_INK_LIT : ABUT_INK_SIGHT);
    }
    return status;
}

abut_status abut_draw_place(const abut_canvas *canvas, const abut_shape *shape, abut_pose pose,
                            const abut_place *place) {
    if (!place) {
        return ABUT_BAD_ARGUMENT;
    }
    abut_status status = first_failure(place->status, check_vec(place->at));
    bool fits = place->found && vec_is_zero(place->moved);
    if (status == ABUT_OK) {
        status = abut_draw_shape(canvas, shape, pose, fits ? ABUT_INK_SHAPE : ABUT_INK_OVERLAP);
    }
    if (status != ABUT_OK || fits || !place->found) {
        return status;
    }
    ab_draw_line(canvas, pose.at, place->at, ABUT_INK_CONTACT);
    pose.at = place->at;
    return abut_draw_shape(canvas, shape, pose, ABUT_INK_SHAPE);
}
