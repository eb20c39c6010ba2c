// The distance between two convex shapes and their closest points, read from the signed distance.
#ifndef ABUT_NARROW_CONVEX_CLOSEST_POINTS_H
#define ABUT_NARROW_CONVEX_CLOSEST_POINTS_H

#include "shape/convex.h"

#include <abut/narrow.h>

// The distance is zero if the shapes touch or overlap, and both points are then one that they
// share.
abut_gap ab_convex_closest_points(const ab_convex *a, const ab_convex *b);

#endif
