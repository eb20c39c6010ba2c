// The pixel-exact shape of a bitmap.
#ifndef ABUT_SHAPE_TRACE_BOXES_H
#define ABUT_SHAPE_TRACE_BOXES_H

#include "shape/builder.h"
#include "shape/trace/bitmap.h"

// Adds boxes that cover the filled pixels and do not overlap. Fails the builder if they have more
// than `max_vertices` corners.
void ab_add_pixel_boxes(ab_builder *builder, const ab_bitmap *bitmap, size_t max_vertices);

#endif
