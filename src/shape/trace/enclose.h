// Small boxes, circles and capsules that hold a convex shape. The shape must have area and no
// radius. The results are inline.
#ifndef ABUT_SHAPE_TRACE_ENCLOSE_H
#define ABUT_SHAPE_TRACE_ENCLOSE_H

#include "shape/shape.h"

// The box of least area. Of equal ones, it is the upright one.
abut_shape ab_enclosing_box(const abut_shape *hull);

abut_shape ab_enclosing_circle(const abut_shape *hull);

// The capsule of least area that a search finds. It is never larger than the circle.
abut_shape ab_enclosing_capsule(const abut_shape *hull);

#endif
