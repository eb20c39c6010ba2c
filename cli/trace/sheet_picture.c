// Enlarges the art by a whole factor with sharp pixels, and draws each piece in a colour that the
// art shows through.
#include "cli/trace/sheet_picture.h"

#include "cli/picture/panel.h"
#include "cli/picture/picture.h"

#include <math.h>

enum { USUAL_SIDE = 1536, LONGEST_SIDE = 4096, MOST_ZOOM = 16, BORDER = 16 }; // In pixels.
enum { FRAME_COLOR = 0x2A3040, SHAPE_COLOR = 0x2BF0FF };

static void draw_frame_backs(const sheet *self, cairo_t *cairo) {
    for (size_t i = 0; i < self->count; i++) {
        abut_vec corner = self->frames[i].corner;
        set_color(cairo, FRAME_COLOR, (i % self->columns + i / self->columns) % 2 ? 0.6 : 1);
        cairo_rectangle(cairo, corner.x, corner.y, self->frame_size.x, self->frame_size.y);
        cairo_fill(cairo);
    }
}

static void draw_frame_shape(const traced_frame *frame, cairo_t *cairo, double scale) {
    panel area = {.corner = {frame->corner.x * scale, frame->corner.y * scale},
                  .scale = scale,
                  .cairo = cairo};
    for (size_t i = 0; i < abut_shape_piece_count(&frame->shape); i++) {
        abut_piece piece = abut_shape_piece(&frame->shape, i);
        panel_trace(&area, &piece);
        set_color(cairo, SHAPE_COLOR, 0.2);
        cairo_fill_preserve(cairo);
        set_color(cairo, SHAPE_COLOR, 1);
        cairo_stroke(cairo);
    }
}

bool draw_sheet_picture(const sheet *self, const char *path) {
    double side = fmax(self->width, self->height);
    double scale = fmin(fmax(floor(USUAL_SIDE / side), 1), fmin(MOST_ZOOM, LONGEST_SIDE / side));
    picture page;
    if (!picture_open(&page, path, (int)ceil(self->width * scale) + 2 * BORDER,
                      (int)ceil(self->height * scale) + 2 * BORDER)) {
        return false;
    }
    cairo_t *cairo = page.cairo;
    set_color(cairo, PAGE_COLOR, 1);
    cairo_paint(cairo);
    cairo_translate(cairo, BORDER, BORDER);
    cairo_save(cairo);
    cairo_scale(cairo, scale, scale);
    draw_frame_backs(self, cairo);
    cairo_set_source_surface(cairo, self->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             scale >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_set_line_width(cairo, fmin(1.5, scale / 2));
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (size_t i = 0; i < self->count; i++) {
        draw_frame_shape(&self->frames[i], cairo, scale);
    }
    return picture_close(&page, true);
}
