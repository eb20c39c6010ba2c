// Implements abut_canvas with cairo. Consecutive tiles or faces of one ink are gathered into one
// path before they are painted, so that antialiasing leaves no seams between them.
#include "cli/picture/panel.h"

#include "cli/picture/picture.h"

#include <math.h>

enum {
    BACKGROUND_COLOR = 0x151821,
    TILE_INKS = ABUT_INK_SOLID | ABUT_INK_ONE_WAY | ABUT_INK_SENSED,
    FACE_INKS = ABUT_INK_FACE | ABUT_INK_ONE_WAY_FACE
};

// Bodies are translucent, so that overlaps show.
static const double body_opacity = 0.42;

// The sizes of a dot and of an arrow's head, in pen widths.
static const double dot_radius = 1.3, arrow_head = 3.5;

abut_vec panel_pixel(const panel *self, abut_vec point) {
    return (abut_vec){self->corner.x + (point.x - self->view.min.x) * self->scale,
                      self->corner.y + (point.y - self->view.min.y) * self->scale};
}

abut_vec panel_size(const panel *self) {
    return (abut_vec){(self->view.max.x - self->view.min.x) * self->scale,
                      (self->view.max.y - self->view.min.y) * self->scale};
}

// Paints the gathered path, unless `next` is the same ink. Then starts gathering for `next`, if
// that is an ink of tiles or faces.
static void switch_ink(panel *self, abut_ink next) {
    if (self->pending && self->pending != next) {
        set_color(self->cairo, abut_ink_color(self->pending), 1);
        if (self->pending & TILE_INKS) {
            cairo_fill(self->cairo);
        } else {
            cairo_stroke(self->cairo);
        }
    }
    self->pending = next & (TILE_INKS | FACE_INKS) ? next : 0;
}

static double outward_angle(abut_vec from, abut_vec to) {
    return atan2(from.x - to.x, to.y - from.y);
}

// A piece with a radius is drawn as an arc round each corner, and cairo joins the arcs with lines.
void panel_trace(const panel *self, const abut_piece *piece) {
    size_t count = piece->count;
    double radius = piece->radius * self->scale;
    cairo_new_sub_path(self->cairo);
    for (size_t i = 0; i < count; i++) {
        abut_vec corner = piece->vertices[i];
        abut_vec at = panel_pixel(self, corner);
        if (count == 1) {
            cairo_arc(self->cairo, at.x, at.y, radius > 0 ? radius : dot_radius * self->pen, 0,
                      2 * M_PI);
        } else if (radius > 0) {
            double from = outward_angle(piece->vertices[(i + count - 1) % count], corner);
            double to = outward_angle(corner, piece->vertices[(i + 1) % count]);
            // A convex corner turns by 0 to pi. Taking the magnitude keeps rounding from making a
            // turn near either limit negative.
            double turn = fabs(remainder(to - from, 2 * M_PI));
            cairo_arc(self->cairo, at.x, at.y, radius, from, from + turn);
        } else {
            cairo_line_to(self->cairo, at.x, at.y);
        }
    }
    cairo_close_path(self->cairo);
}

static void paint_piece(void *context, const abut_piece *piece, abut_ink ink) {
    panel *self = context;
    switch_ink(self, ink);
    panel_trace(self, piece);
    if (self->pending) {
        return;
    }
    if (self->pen > 0 && ink != ABUT_INK_CONTACT) {
        set_color(self->cairo, abut_ink_color(ink), body_opacity);
        cairo_fill_preserve(self->cairo);
        set_color(self->cairo, abut_ink_color(ink), 1);
        cairo_stroke(self->cairo);
    } else {
        set_color(self->cairo, abut_ink_color(ink), 1);
        cairo_fill(self->cairo);
    }
}

static void trace_arrow_head(const panel *self, abut_vec from, abut_vec tip) {
    double back = atan2(from.y - tip.y, from.x - tip.x);
    double length = arrow_head * self->pen;
    for (int side = -1; side <= 1; side += 2) {
        double angle = back + side * M_PI / 6;
        cairo_move_to(self->cairo, tip.x, tip.y);
        cairo_rel_line_to(self->cairo, length * cos(angle), length * sin(angle));
    }
}

static void paint_line(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    panel *self = context;
    switch_ink(self, ink);
    from = panel_pixel(self, from);
    to = panel_pixel(self, to);
    cairo_move_to(self->cairo, from.x, from.y);
    cairo_line_to(self->cairo, to.x, to.y);
    if (ink == ABUT_INK_CONTACT) {
        trace_arrow_head(self, from, to);
    }
    if (!self->pending) {
        set_color(self->cairo, abut_ink_color(ink), 1);
        cairo_stroke(self->cairo);
    }
}

abut_canvas panel_begin(panel *self, cairo_t *cairo) {
    self->cairo = cairo;
    self->pending = 0;
    abut_vec size = panel_size(self);
    double border = ceil(self->pen); // The border leaves room for a face on the view's very edge.
    cairo_save(cairo);
    cairo_rectangle(cairo, self->corner.x - border, self->corner.y - border,
                    ceil(size.x) + 2 * border, ceil(size.y) + 2 * border);
    cairo_clip(cairo);
    set_color(cairo, BACKGROUND_COLOR, 1);
    cairo_paint(cairo);
    cairo_set_line_width(cairo, self->pen > 0 ? self->pen : 0.7);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return (abut_canvas){
        .line = paint_line, .piece = paint_piece, .context = self, .view = &self->view};
}

void panel_flush(panel *self) { switch_ink(self, 0); }

void panel_end(panel *self) {
    panel_flush(self);
    cairo_restore(self->cairo);
}
