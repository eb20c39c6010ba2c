// Making the core library's shapes from outlines, in a buffer of abut_shape.
#ifndef ABUT_LOAD_BUILD_SHAPES_H
#define ABUT_LOAD_BUILD_SHAPES_H

#include "load/model.h"

// Appends a shape for each outline in the list. An outline that makes no valid shape, such as a
// polygon that crosses itself, adds a warning instead.
void ab_add_shapes(load_state *load, const model_outline *outlines, load_buffer *shapes);

static inline size_t shape_count_of(const load_buffer *shapes) {
    return shapes->size / sizeof(abut_shape);
}

static inline abut_shape *shapes_in(const load_buffer *shapes) {
    return (abut_shape *)(void *)shapes->data;
}

// Releases the shapes and empties the buffer, which keeps its memory.
void ab_release_shapes(load_buffer *shapes);

#endif
