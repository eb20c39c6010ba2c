// From an editor's objects to outlines, and from outlines to shapes.
#ifndef ABUT_LOAD_BUILD_OUTLINES_H
#define ABUT_LOAD_BUILD_OUTLINES_H

#include "load/model.h"

// Where a tile's image lies in its box.
abut_vec ab_image_corner(const model_tile *tile);

// These fill the `tracing`, and an object's `position`. A bad shape is a warning, and has no
// outline.
void ab_trace_tile(load_state *load, model_tile *tile);

// A point, a text or a box with no size has no outline, and is not bad. A tile object has the
// outlines of its tile, and is then `drawn`, or else its box.
void ab_trace_object(load_state *load, model_object *object, const model_layer *layer);

// Appends a shape for each outline to a buffer of abut_shape. A bad one adds a warning instead.
void ab_add_shapes(load_state *load, const model_outline *outlines, load_buffer *shapes);

static inline size_t shape_count_of(const load_buffer *shapes) {
    return shapes->size / sizeof(abut_shape);
}

static inline abut_shape *shapes_in(const load_buffer *shapes) {
    return (abut_shape *)(void *)shapes->data;
}

// Releases the shapes and empties the buffer.
void ab_drop_shapes(load_buffer *shapes);

#endif
