// Decides whether rings make an outline with holes, and says what is wrong if they do not.
#ifndef ABUT_SHAPE_DECOMPOSE_CHECK_RINGS_H
#define ABUT_SHAPE_DECOMPOSE_CHECK_RINGS_H

#include "shape/decompose/sweep_line.h"

// On success the sweep holds the boundary, and a ring with no area has no weight.
abut_status ab_trace_rings(ab_sweep *sweep, abut_error *error);

#endif
