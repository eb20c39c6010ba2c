// Paints the image onto a surface of alpha alone, whatever its format, and gives the library each
// frame of that as a mask.
#include "cli/trace/sheet.h"

#include "cli/report.h"
#include "cli/trace/png_file.h"

#include <stdlib.h>

enum { MOST_SHEET_PIECES = 1 << 20 }; // Keeps the JSON to a few hundred megabytes of memory.

// How many whole frames lie along one side of the image.
static size_t frames_along(const sheet *self, int side, double frame) {
    double room = side - (double)self->margin + (double)self->spacing;
    return room > 0 ? (size_t)(room / (frame + (double)self->spacing)) : 0;
}

static bool cut_into_frames(sheet *self) {
    if (self->frame_size.x == 0) {
        self->frame_size = (abut_vec){self->width, self->height};
    }
    self->columns = frames_along(self, self->width, self->frame_size.x);
    size_t count = self->columns * frames_along(self, self->height, self->frame_size.y);
    if (self->columns == 0 || count == 0) {
        report_error("%s: %d x %d pixels hold no whole frame of %g x %g", self->path, self->width,
                     self->height, self->frame_size.x, self->frame_size.y);
        return false;
    }
    if (count > ABUT_MAX_TRACED_TILES) {
        report_error("%s: %zu frames are more than the limit of %d", self->path, count,
                     ABUT_MAX_TRACED_TILES);
        return false;
    }
    self->frames = calloc(count, sizeof *self->frames);
    if (!self->frames) {
        report_out_of_memory();
        return false;
    }
    self->count = count;
    for (size_t i = 0; i < count; i++) {
        size_t column = i % self->columns, row = i / self->columns;
        double margin = (double)self->margin, spacing = (double)self->spacing;
        self->frames[i].corner =
            (abut_vec){margin + (double)column * (self->frame_size.x + spacing),
                       margin + (double)row * (self->frame_size.y + spacing)};
    }
    return true;
}

static bool trace_frame(const sheet *self, cairo_surface_t *alpha, size_t index) {
    traced_frame *frame = &self->frames[index];
    size_t stride = (size_t)cairo_image_surface_get_stride(alpha);
    abut_mask mask = {.alpha = cairo_image_surface_get_data(alpha) +
                               (size_t)frame->corner.y * stride + (size_t)frame->corner.x,
                      .width = (int32_t)self->frame_size.x,
                      .height = (int32_t)self->frame_size.y,
                      .stride = stride,
                      .threshold = (uint8_t)self->threshold};
    abut_error error;
    if (self->tiles) {
        abut_traced_tile tile =
            abut_trace_tile(&mask, &(abut_trace_tile_desc){.no_slopes = self->no_slopes}, &error);
        frame->form = tile.form;
        frame->shape = tile.shape;
    } else {
        frame->shape = abut_trace(&mask, &self->fit, &error);
    }
    bool good = frame->shape.status == ABUT_OK || frame->shape.status == ABUT_NO_AREA;
    if (!good) {
        report_error("%s: frame %zu: %s", self->path, index, error.message);
    }
    return good;
}

static bool trace_frames(const sheet *self, cairo_surface_t *alpha) {
    size_t pieces = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (!trace_frame(self, alpha, i)) {
            return false;
        }
        pieces += abut_shape_piece_count(&self->frames[i].shape);
        if (pieces > MOST_SHEET_PIECES) {
            report_error("%s: the shapes have more than %d pieces in all", self->path,
                         MOST_SHEET_PIECES);
            return false;
        }
    }
    if (pieces == 0) {
        report_warning("%s: no frame has a pixel above the threshold", self->path);
    } else if (cairo_surface_get_content(self->image) == CAIRO_CONTENT_COLOR) {
        report_warning("%s: the image has no alpha, so every pixel is filled", self->path);
    }
    return true;
}

bool sheet_trace(sheet *self) {
    self->image = read_png_file(self->path);
    if (!self->image) {
        return false;
    }
    self->width = cairo_image_surface_get_width(self->image);
    self->height = cairo_image_surface_get_height(self->image);
    if (!cut_into_frames(self)) {
        return false;
    }
    cairo_surface_t *alpha = cairo_image_surface_create(CAIRO_FORMAT_A8, self->width, self->height);
    cairo_t *cairo = cairo_create(alpha);
    cairo_set_source_surface(cairo, self->image, 0, 0);
    cairo_paint(cairo);
    cairo_surface_flush(alpha);
    bool painted = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    if (!painted) {
        report_out_of_memory();
    }
    bool done = painted && trace_frames(self, alpha);
    cairo_destroy(cairo);
    cairo_surface_destroy(alpha);
    return done;
}

void sheet_release(sheet *self) {
    for (size_t i = 0; i < self->count; i++) {
        abut_shape_release(&self->frames[i].shape);
    }
    free(self->frames);
    cairo_surface_destroy(self->image);
}
