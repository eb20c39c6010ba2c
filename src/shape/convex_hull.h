// Convex hulls.
#ifndef ABUT_SHAPE_CONVEX_HULL_H
#define ABUT_SHAPE_CONVEX_HULL_H

#include "base/vec.h"

#define HULL_ROOM(count) (2 * (count))

// Writes the hull of at least one point, clockwise on screen from its top vertex (the left one of
// two), with no repeated or collinear vertex. It sorts `points`. `hull` needs HULL_ROOM(count).
size_t ab_hull(abut_vec *points, size_t count, abut_vec *hull);

// The order in which a line that moves down the screen meets points, ties from left to right.
AB_INLINE bool vec_before(abut_vec a, abut_vec b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

#endif
