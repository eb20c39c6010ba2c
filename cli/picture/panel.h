// A panel is a rectangle of a picture that shows a part of the world. It provides the abut_canvas
// on which the library's debug drawing paints.
#ifndef CLI_PICTURE_PANEL_H
#define CLI_PICTURE_PANEL_H

#include <abut/draw.h>
#include <cairo.h>

typedef struct panel {
    abut_bounds view; // The part of the world that is shown.
    abut_vec corner;  // The pixel at which view.min is drawn.
    double scale;     // Pixels to one unit of the world.
    double pen;       // The width of lines, in pixels. With zero, shapes are only filled.

    cairo_t *cairo;
    abut_ink pending; // The ink of the path that is not painted yet, or 0.
} panel;

// Converts a point of the world to a pixel of the picture.
abut_vec panel_pixel(const panel *self, abut_vec point);

// The panel's width and height in pixels.
abut_vec panel_size(const panel *self);

// Paints the background and clips to the panel. Draw on the canvas, then call panel_end().
abut_canvas panel_begin(panel *self, cairo_t *cairo);
void panel_end(panel *self);

// Paints what the canvas has gathered. Call it before you draw with cairo itself.
void panel_flush(panel *self);

// Adds a piece's outline to cairo's path.
void panel_trace(const panel *self, const abut_piece *piece);

#endif
