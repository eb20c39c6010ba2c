// The tolerances that the parts of the core share. No unit is built in: each tolerance is an angle
// or is relative to the shapes, except two that guard against underflow.
// docs/reference/guarantees.md states the accuracy that they must keep.
//
// "Magnitude" is the largest absolute coordinate involved. "Size" is the longer side of a shape's
// bounds. One "rounding" is the length that rounding_error() returns.
#ifndef ABUT_BASE_TOLERANCE_H
#define ABUT_BASE_TOLERANCE_H

#include "base/vec.h"

// How far rounding can shift one surface against another. Storing a position moves it by up to half
// of DBL_EPSILON times its magnitude, so 1.25 covers two positions with a little to spare. The 32
// covers the few dozen operations that a query does on lengths within the shapes. This is a macro
// so that SIMD code can apply it to vectors.
#define AB_ROUNDING_ERROR(magnitude, size) (DBL_EPSILON * (1.25 * (magnitude) + 32 * (size)))

AB_INLINE double rounding_error(double magnitude, double size) {
    return AB_ROUNDING_ERROR(magnitude, size);
}

// The part of touch_tolerance() that grows with the distance from the origin, in roundings. A
// position that was computed to be flush with a surface has been rounded more than once, so one
// rounding is too little. At 1e9 from the origin, 2.5 roundings are still under 1e-6.
#define AB_TOUCH_ROUNDINGS 2.5
// The part of touch_tolerance() that is a fraction of the smaller shape's size. It is 4,096 times
// DBL_EPSILON, which covers the error that a game's own sums gather over a few hundred frames.
#define AB_TOUCH_FRACTION 0x1p-40

// Every query counts an overlap that is no deeper than this as a touch. So a box of width 0.1 fits
// a shaft of width 0.1, although a double holds neither exactly.
AB_INLINE double touch_tolerance(double magnitude, double size_a, double size_b) {
    return AB_TOUCH_ROUNDINGS * rounding_error(magnitude, size_a + size_b) +
           AB_TOUCH_FRACTION * lesser(size_a, size_b);
}

// A cheap upper bound on touch_tolerance(), from a rounding and the sum of the two sizes. The
// factor 2 allows for a rounding that is only estimated. The SIMD kernels leave any overlap that is
// shallower than this bound to the general code, which applies the real tolerance.
#define AB_TOUCH_BOUND(rounding, sizes)                                                            \
    (2 * AB_TOUCH_ROUNDINGS * (rounding) + AB_TOUCH_FRACTION * (sizes))

// Bounds are grown by this fraction of their magnitude before they are used to rule anything out.
// It is 256 times DBL_EPSILON, about four times the largest rounding_error() of such bounds. The
// value can be generous because too much padding only costs time.
#define AB_PADDING 0x1p-44

AB_INLINE abut_bounds bounds_padded(abut_bounds bounds) {
    return bounds_grown(bounds, AB_PADDING * bounds_magnitude(bounds));
}

// The error of the kernels' 32-bit SIMD lanes, as a fraction of the two shapes' extents and radii
// plus the distance between them. It covers some twenty float roundings of 6e-8 each, and a pose's
// `turn` that is AB_TURN_SLACK off unit length. A closer call than this is decided in doubles.
#define AB_LANE_ERROR 4e-6

// Shapes and moves that are smaller than this are not computed in floats. The square of this
// length, 1e-30, is still far above the point where a float underflows, 1e-38.
#define AB_LANE_SMALLEST 1e-15

// Two edges count as parallel if the sine of their angle is below this value, which is 4 times
// DBL_EPSILON and covers the rounding of a cross product. Edges up to 65,536 long between multiples
// of 1/256 have a larger sine unless they are truly parallel, so their results stay exact.
#define AB_PARALLEL_SINE 0x1p-50

// Two directions that were computed from rounded positions count as equal within this many radians.
// Rounding turns an edge by about 1e-10 when the edge is a million times its own length from the
// origin. The value is above that, and far below any angle that can be seen.
#define AB_ANGLE_NOISE 1e-9

// Vertex coordinates and moves that are smaller than this count as zero. Queries raise the length
// of an edge to the fourth power, and with this limit the result stays far from underflow.
#define AB_TINY_COORDINATE 1e-50

// How far a push-out may be moved from the shortest one to get clear of an overlap that rounding
// left, as a fraction of the shape's size. It is a tenth of the promised accuracy of 1e-5.
#define AB_SETTLE_FRACTION 1e-6

// A turning sweep approaches a hit in ever smaller advances. It reports the hit once the shapes are
// closing and within this fraction of the smaller one's size. The value, 6e-8, is the largest power
// of two within the promised distance of 1e-7.
#define AB_TURNING_HIT_FRACTION 0x1p-24

// The part of contact_tolerance_at() that is a fraction of the body's size. It is four times the
// distance at which a turning sweep stops, and far below anything that can be seen.
#define AB_CONTACT_FRACTION 0x1p-22

// The contact tolerance: a body within this distance of a surface rests on it, for a move's flags
// (such as `on_ground`) and a world's resting contacts. Its 16 roundings keep it well above
// touch_tolerance(), so that rounding cannot make a resting contact come and go.
AB_INLINE double contact_tolerance_at(double size, double magnitude) {
    return AB_CONTACT_FRACTION * size + 16 * rounding_error(magnitude, size);
}

#endif
