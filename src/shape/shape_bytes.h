// A shape as bytes: its convex pieces, from which all else is built again.
#ifndef ABUT_SHAPE_SHAPE_BYTES_H
#define ABUT_SHAPE_SHAPE_BYTES_H

#include "base/bytes/bytes.h"

#include <abut/shape.h>

void ab_put_shape(ab_writer *out, const abut_shape *shape);

// Release it in any case. It is good if the reader still is.
abut_shape ab_get_shape(ab_reader *in, const abut_allocator *allocator);

#endif
