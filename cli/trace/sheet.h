// A sheet: an image that is cut into frames, and the shape that was traced from each.
#ifndef CLI_TRACE_SHEET_H
#define CLI_TRACE_SHEET_H

#include <abut/pixels.h>
#include <cairo.h>

typedef struct traced_frame {
    abut_vec corner;     // The top-left corner, in the image.
    abut_tile_form form; // Only for tiles.
    abut_shape shape;    // From the corner. It has no pieces if the frame is empty.
} traced_frame;

typedef struct sheet {
    // What the user asked for.
    const char *path;
    abut_vec frame_size; // Whole pixels. Zero means the whole image.
    uint64_t margin, spacing, threshold;
    bool tiles, no_slopes;
    abut_trace_desc fit;

    cairo_surface_t *image;
    int width, height;
    size_t columns, count;
    traced_frame *frames;
} sheet;

// Reads the image and traces each frame. Call sheet_release() whether or not this succeeds.
bool sheet_trace(sheet *self);
void sheet_release(sheet *self);

#endif
