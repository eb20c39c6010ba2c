// Making the core library's shapes from outlines, in a buffer of abut_shape.
#ifndef ABUT_LOAD_BUILD_SHAPES_H
#define ABUT_LOAD_BUILD_SHAPES_H

#include "load/model.h"

// Appends the shape of one outline, and returns true. An outline that makes no valid shape adds a
// warning instead. A polygon that crosses itself is filled as Tiled draws it.
bool ab_add_shape(load_state *load, const model_outline *outline, load_buffer *shapes);

// Appends a shape, which the buffer then owns.
void ab_keep_shape(load_state *load, abut_shape shape, load_buffer *shapes);

static inline size_t shape_count_of(const load_buffer *shapes) {
    return shapes->size / sizeof(abut_shape);
}

static inline abut_shape *shapes_in(const load_buffer *shapes) {
    return (abut_shape *)(void *)shapes->data;
}

// Releases the shapes from index `first` on, and drops them. The buffer keeps its memory.
void ab_release_shapes_from(load_buffer *shapes, size_t first);

#endif
