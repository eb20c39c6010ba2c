// Internal corners: points where several solids meet. Seen from such a point, each solid covers a
// "wedge" of directions. The wedges show whether the point is enclosed, and which faces are
// exposed.
//
//    +-----+-----+
//    |  A  |  B  |      At *, solids A, B and C cover three quarters of the directions.
//    +-----*-----+      The bottom of B and the right side of C are exposed.
//    |  C  |            The other two edges at * are internal.
//    +-----+
#ifndef ABUT_NARROW_UNION_INTERNAL_CORNERS_H
#define ABUT_NARROW_UNION_INTERNAL_CORNERS_H

#include "narrow/union/posed_shape.h"

// Whether the solids that touch a point cover every direction, so that the point is inside their
// union. One-way and thin solids do not count.
abut_verdict ab_point_enclosed(const ab_convex *point, const ab_solids *solids);

// Finds the exposed face that stops `a`, which has arrived at a corner by moving along `delta`. Set
// `at_start` if `a` began its move at the corner. Solids within `rounding` of `a` count as
// touching.
//
// `*normal`, `*source` and `*part_a` describe the hit, and are changed to describe the exposed
// face. Returns false, and changes nothing, if no exposed face opposes the move.
bool ab_find_exposed_face(const ab_posed *a, abut_vec delta, const ab_solids *b, double rounding,
                          bool at_start, abut_vec *normal, ab_source *source, uint32_t *part_a);

#endif
