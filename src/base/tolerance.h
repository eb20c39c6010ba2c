// The tolerances of the core. All are relative, so that no unit is built in.
#ifndef ABUT_BASE_TOLERANCE_H
#define ABUT_BASE_TOLERANCE_H

#include "base/vec.h"

// How far rounding can shift a surface: a little more than storing a position at `magnitude`
// does, and a few dozen roundings of the lengths that a query multiplies.
#define AB_ROUNDING_ERROR(magnitude, size) (DBL_EPSILON * (1.25 * (magnitude) + 32 * (size)))

AB_INLINE double rounding_error(double magnitude, double size) {
    return AB_ROUNDING_ERROR(magnitude, size);
}

// An overlap that is no deeper than this is touching, in every query. So a box of 0.1 fits a shaft
// of 0.1. It is a few roundings of where the two shapes are, and a share of the smaller one, which
// covers what a game's own sums gather over a few hundred frames.
#define AB_TOUCH_ROUNDINGS 2.5
#define AB_TOUCH_SHARE 0x1p-40

AB_INLINE double touch_tolerance(double magnitude, double size_a, double size_b) {
    return AB_TOUCH_ROUNDINGS * rounding_error(magnitude, size_a + size_b) +
           AB_TOUCH_SHARE * lesser(size_a, size_b);
}

// More than that, from rounding_error() and the sum of the sizes. Quick routes leave an overlap
// that is this shallow to the route that decides.
#define AB_TOUCH_BOUND(rounding, sizes)                                                            \
    (2 * AB_TOUCH_ROUNDINGS * (rounding) + AB_TOUCH_SHARE * (sizes))

// Bounds are grown by this before they rule anything out. Too much only costs time.
#define AB_PADDING 0x1p-44

AB_INLINE abut_bounds bounds_padded(abut_bounds bounds) {
    return bounds_grown(bounds, AB_PADDING * bounds_magnitude(bounds));
}

// What 32-bit lanes can be off by, as a share of a pair's reach: some twenty roundings, and a turn
// that is AB_TURN_SLACK off unit length. Anything closer than this is decided in doubles.
#define AB_LANE_ERROR 4e-6

// Lanes are trusted for pairs of these sizes, which are far from a float's own limits.
#define AB_LANE_SMALLEST 1e-15

// Two edges whose sine is below this are parallel but for rounding. Edges between multiples of
// 1/256 that are not parallel have a larger one.
#define AB_PARALLEL_SINE 0x1p-50

// Directions that were worked out from rounded positions count as one within this many radians.
#define AB_ANGLE_NOISE 1e-9

// Coordinates below this are taken as zero, so that the fourth power of an edge cannot underflow.
#define AB_TINY_COORDINATE 1e-50

// How far a push-out may stray from the shortest to get clear of rounding, as a share of the
// shape's size. A tenth of the accuracy that is promised.
#define AB_SETTLE_SHARE 1e-6

// Turning shapes that are within this share of the smaller one's size, and closing, have met.
#define AB_MEETING_SHARE 0x1p-24

// Shapes that are this near each other rest against each other: see resting_band_at().
#define AB_RESTING_SHARE 0x1p-22

// How near a body of this size is to what it counts as touching, in a move's flags and a world's
// resting contacts. It is far above rounding, and far below anything that can be seen.
AB_INLINE double resting_band_at(double size, double magnitude) {
    return AB_RESTING_SHARE * size + 16 * rounding_error(magnitude, size);
}

#endif
