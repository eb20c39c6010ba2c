// Builds the library's shapes from their JSON forms in a request.
#ifndef CLI_QUERY_READ_SHAPES_H
#define CLI_QUERY_READ_SHAPES_H

#include "cli/query/field.h"

#include <abut/shape.h>

typedef struct placed_shape {
    abut_shape shape;
    abut_pose pose; // Not built into the vertices, which would lose precision far from the origin.
    bool has_parts; // It is a chain, a mesh or a compound, so answers say which part was met.
} placed_shape;

// Release `result->shape` afterwards, whether or not this succeeds.
bool field_shape(field object, placed_shape *result);

typedef struct shape_list {
    abut_shape *shapes;
    abut_pose *poses;
    size_t count;
} shape_list;

// Release `result` afterwards, whether or not this succeeds.
bool field_shapes(field list, shape_list *result);
void shape_list_release(shape_list *list);

#endif
