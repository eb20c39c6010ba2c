// A picture that is drawn with cairo and saved as a PNG or SVG file.
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include "cli/options.h"

#include <cairo.h>
#include <stdio.h>

enum { PAGE_COLOR = 0x0B0D12, TITLE_COLOR = 0xF2F4F8, LABEL_COLOR = 0xA9B1C3 };

typedef struct picture {
    const char *path;
    cairo_t *cairo; // Draw here, in pixels.
    FILE *stream;   // A memory stream that collects the encoded file in `bytes`.
    char *bytes;
    size_t size;
    FILE *texts; // A memory stream that collects an SVG's <text> elements. Null for a PNG.
    char *text_bytes;
    size_t text_size;
} picture;

// Whether a file's name has this extension, such as ".png", in either case.
bool has_ending(const char *path, const char *ending);

// An option's `read` function. It sets a const char *, if the name ends in .png or .svg.
bool read_picture_path(const option_spec *option, const char *text);

// After success, picture_close() must follow.
bool picture_open(picture *self, const char *path, int width, int height);

// Frees the picture, and first writes its file if `keep`. Returns whether it wrote the file.
bool picture_close(picture *self, bool keep);

// `rgb` is 0xRRGGBB.
void set_color(cairo_t *cairo, uint32_t rgb, double opacity);

// Draws text whose baseline starts at (x, y), and returns the x at which it ends.
double draw_text(cairo_t *cairo, double x, double y, double size, uint32_t rgb, const char *text);

double text_width(cairo_t *cairo, double size, const char *text);

// Like draw_text(), but in an SVG the text stays searchable, and lies on top of everything else.
// `text` must be printable UTF-8.
void picture_write(picture *self, double x, double y, double size, uint32_t rgb, const char *text);

#endif
