// Building a shape from any number of islands and holes.
#ifndef ABUT_SHAPE_POLYGON_H
#define ABUT_SHAPE_POLYGON_H

#include "shape/shape.h"

// As abut_outline(), but each ring's direction says what it is, and the order is free: an island
// runs clockwise on screen, and a hole anticlockwise.
abut_shape ab_shape_from_directed_rings(const abut_vec *points, const size_t *ring_sizes,
                                        size_t ring_count, const abut_shape_desc *desc,
                                        abut_error *error);

#endif
