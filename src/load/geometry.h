// Turning an editor's objects into shapes.
#ifndef ABUT_LOAD_GEOMETRY_H
#define ABUT_LOAD_GEOMETRY_H

#include "load/model.h"

// Where an object's coordinates land: they are scaled, then moved.
typedef struct object_frame {
    abut_vec scale, origin;
} object_frame;

// Appends the object's shapes to a buffer of abut_shape. A bad object adds a warning instead.
void ab_object_shapes(load_state *load, const model_object *object, object_frame frame,
                      load_buffer *shapes);

// Releases the shapes from the one at byte `from` on, and drops them from the buffer.
void ab_object_shapes_drop(load_buffer *shapes, size_t from);

#endif
