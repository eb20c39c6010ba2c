// Checks that rings form a valid outline with holes, and explains what is wrong if they do not.
#ifndef ABUT_SHAPE_DECOMPOSE_CHECK_RINGS_H
#define ABUT_SHAPE_DECOMPOSE_CHECK_RINGS_H

#include "shape/decompose/sweep_line.h"

// On success, `sweep_line->area` holds the filled area, and each ring that encloses no area has a
// weight of zero.
abut_status ab_check_rings(ab_sweep_line *sweep_line, abut_error *error);

#endif
