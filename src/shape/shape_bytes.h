// Serializing a shape. Only its convex pieces are stored, and the rest is rebuilt from them.
#ifndef ABUT_SHAPE_SHAPE_BYTES_H
#define ABUT_SHAPE_SHAPE_BYTES_H

#include "base/bytes/bytes.h"

#include <abut/shape.h>

void ab_put_shape(ab_writer *out, const abut_shape *shape);

// Reads a shape, which is valid if the reader has not failed. The caller must release it either
// way.
abut_shape ab_get_shape(ab_reader *in, const abut_allocator *allocator);

#endif
