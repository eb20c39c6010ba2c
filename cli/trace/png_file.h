// Reads a PNG file that is within the limits of an abut_mask.
#ifndef CLI_TRACE_PNG_FILE_H
#define CLI_TRACE_PNG_FILE_H

#include <cairo.h>

// Returns an image surface, which the caller destroys, or null.
cairo_surface_t *read_png_file(const char *path);

#endif
