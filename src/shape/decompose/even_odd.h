// Fills rings that may cross by the even-odd rule: a point is inside if a ray from it crosses an
// odd number of edges.
#ifndef ABUT_SHAPE_DECOMPOSE_EVEN_ODD_H
#define ABUT_SHAPE_DECOMPOSE_EVEN_ODD_H

#include "shape/decompose/sweep_line.h"

// Adds the filled area to the builder as convex pieces that do not overlap. Fails the builder if
// there is no area, or if the rings are too tangled to fill quickly.
void ab_fill_even_odd(ab_builder *builder, const ab_outline *outline);

#endif
