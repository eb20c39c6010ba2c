// Culls lines and pieces by their bounds. For a canvas with no `piece` callback, a piece is drawn
// as its outline, with arcs flattened into chords. The inks' default colours are here too.
#include "draw/canvas.h"

#include "base/error.h"
#include "base/memory.h"

// A chord spans at most this many radians, which keeps it within 0.5% of the radius from its arc.
#define DRAWN_CHORD_ANGLE 0.2

uint32_t abut_ink_color(abut_ink ink) {
    switch (ink) {
    case ABUT_INK_SHAPE:
        return 0x62B4F5;
    case ABUT_INK_OVERLAP:
        return 0xFF3B3B;
    case ABUT_INK_CONTACT:
        return 0xFFE45C;
    case ABUT_INK_SOLID:
        return 0x414859;
    case ABUT_INK_FACE:
        return 0xD5DAE6;
    case ABUT_INK_ONE_WAY:
        return 0x2B5240;
    case ABUT_INK_ONE_WAY_FACE:
        return 0x6EE7A0;
    case ABUT_INK_SENSED:
        return 0x5B4587;
    case ABUT_INK_LIT:
        return 0xFFA53D;
    case ABUT_INK_SIGHT:
        return 0xA8905A;
    }
    return 0xFFFFFF;
}

abut_status ab_check_canvas(const abut_canvas *canvas) {
    if (!canvas || !canvas->line) {
        return ABUT_BAD_ARGUMENT;
    }
    abut_status status = first_failure(check_size(canvas->normal_length),
                                       ab_check_allocator(&canvas->allocator, NULL));
    const abut_bounds *view = canvas->view;
    if (status != ABUT_OK || !view) {
        return status;
    }
    status = first_failure(check_vec(view->min), check_vec(view->max));
    bool inside_out = view->min.x > view->max.x || view->min.y > view->max.y;
    return first_failure(status, inside_out ? ABUT_NEGATIVE_SIZE : ABUT_OK);
}

void ab_draw_line(const abut_canvas *canvas, abut_vec from, abut_vec to, abut_ink ink) {
    if (canvas_shows(canvas, ink) &&
        canvas_sees(canvas, bounds_join(bounds_at(from), bounds_at(to)))) {
        canvas->line(canvas->context, from, to, ink);
    }
}

// Draws an arc clockwise from the unit direction `from` to the unit direction `to`. The arc must be
// at most half a turn.
static void draw_arc(const abut_canvas *canvas, abut_vec center, double radius, abut_vec from,
                     abut_vec to, abut_ink ink) {
    double angle = abut_angle(vec(vec_dot(from, to), fabs(vec_cross(from, to))));
    int chords = (int)ceil(angle / DRAWN_CHORD_ANGLE);
    abut_vec last = vec_along(center, from, radius);
    for (int i = 1; i <= chords; i++) {
        abut_pose turned = abut_at_angle(0, 0, angle * i / chords);
        abut_vec next = vec_along(center, i == chords ? to : abut_pose_apply(turned, from), radius);
        ab_draw_line(canvas, last, next, ink);
        last = next;
    }
}

// The outward normal of the edge that starts at vertex `index`. A single vertex counts as a
// horizontal segment of no length, so that a circle is drawn as two half turns.
static abut_vec drawn_edge_normal(const abut_piece *piece, size_t index) {
    abut_vec edge =
        vec_sub(piece->vertices[(index + 1) % piece->count], piece->vertices[index % piece->count]);
    return vec_length(edge) > 0 ? vec_unit(vec_outward(edge)) : vec(0, index % 2 ? 1 : -1);
}

// Draws a piece's outline: each edge moved outwards by the radius, and an arc around each vertex.
static void draw_piece_outline(const abut_canvas *canvas, const abut_piece *piece, abut_ink ink) {
    size_t count = piece->count;
    double radius = piece->radius;
    if (radius == 0 && count <= 2) {
        ab_draw_line(canvas, piece->vertices[0], piece->vertices[count - 1], ink);
        return;
    }
    for (size_t i = 0; i < count || i < 2; i++) {
        abut_vec normal = drawn_edge_normal(piece, i);
        abut_vec end = piece->vertices[(i + 1) % count];
        if (count > 1) {
            ab_draw_line(canvas, vec_along(piece->vertices[i], normal, radius),
                         vec_along(end, normal, radius), ink);
        }
        if (radius > 0) {
            draw_arc(canvas, end, radius, normal, drawn_edge_normal(piece, i + 1), ink);
        }
    }
}

void ab_draw_piece(const abut_canvas *canvas, const abut_piece *piece, abut_ink ink) {
    abut_bounds bounds = bounds_grown(bounds_of(piece->vertices, piece->count), piece->radius);
    if (piece->count == 0 || !canvas_shows(canvas, ink) || !canvas_sees(canvas, bounds)) {
        return;
    }
    if (canvas->piece) {
        canvas->piece(canvas->context, piece, ink);
    } else {
        draw_piece_outline(canvas, piece, ink);
    }
}
