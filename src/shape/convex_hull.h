// The convex hull of a set of points.
#ifndef ABUT_SHAPE_CONVEX_HULL_H
#define ABUT_SHAPE_CONVEX_HULL_H

#include "base/vec.h"

// How many vertices the output of ab_hull() must have room for, given `count` points.
#define HULL_ROOM(count) (2 * (count))

// Writes the convex hull of one or more points to `hull`, and returns its number of vertices. The
// hull runs clockwise on screen from its top vertex (the leftmost, if several are at the top), and
// has no repeated or collinear vertex. Sorts `points` in place.
size_t ab_hull(abut_vec *points, size_t count, abut_vec *hull);

// Orders points from the top of the screen down, and from left to right where y is equal.
AB_INLINE bool vec_before(abut_vec a, abut_vec b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

#endif
