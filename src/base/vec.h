// Arithmetic on 2D vectors and on axis-aligned bounds. The y axis points down the screen.
#ifndef ABUT_BASE_VEC_H
#define ABUT_BASE_VEC_H

#include "base/strict.h"

#include <abut/base.h>
#include <math.h>

// Use lesser() and greater() in place of fmin() and fmax(), which differ between machines in the
// sign of a zero result.
AB_INLINE double lesser(double a, double b) { return a < b ? a : b; }
AB_INLINE double greater(double a, double b) { return a > b ? a : b; }
AB_INLINE double clamp(double x, double low, double high) { return lesser(greater(x, low), high); }

AB_INLINE abut_vec vec(double x, double y) { return (abut_vec){x, y}; }
AB_INLINE abut_vec vec_add(abut_vec a, abut_vec b) { return vec(a.x + b.x, a.y + b.y); }
AB_INLINE abut_vec vec_sub(abut_vec a, abut_vec b) { return vec(a.x - b.x, a.y - b.y); }
AB_INLINE abut_vec vec_scale(abut_vec a, double s) { return vec(a.x * s, a.y * s); }
// Subtracts from zero, because unary minus would turn a zero into a negative zero.
AB_INLINE abut_vec vec_neg(abut_vec a) { return vec(0 - a.x, 0 - a.y); }
AB_INLINE abut_vec vec_along(abut_vec from, abut_vec step, double times) {
    return vec(from.x + step.x * times, from.y + step.y * times);
}
AB_INLINE abut_vec vec_middle(abut_vec a, abut_vec b) { return vec_scale(vec_add(a, b), 0.5); }
AB_INLINE double vec_dot(abut_vec a, abut_vec b) { return a.x * b.x + a.y * b.y; }
// Positive when b points clockwise from a on screen.
AB_INLINE double vec_cross(abut_vec a, abut_vec b) { return a.x * b.y - a.y * b.x; }
AB_INLINE double vec_length(abut_vec a) { return sqrt(vec_dot(a, a)); }
// The larger absolute coordinate (the maximum norm): a cheap stand-in for the length.
AB_INLINE double vec_largest(abut_vec a) { return greater(fabs(a.x), fabs(a.y)); }
AB_INLINE bool vec_equal(abut_vec a, abut_vec b) { return a.x == b.x && a.y == b.y; }
AB_INLINE bool vec_is_zero(abut_vec a) { return a.x == 0 && a.y == 0; }
AB_INLINE bool vec_on_axis(abut_vec a) { return a.x == 0 || a.y == 0; }

// Divides by the length, and does not multiply by its reciprocal, so that an axis-aligned vector
// gives an exact result.
AB_INLINE abut_vec vec_unit(abut_vec a) {
    double length = vec_length(a);
    return vec(a.x / length, a.y / length);
}

// The outward normal of an edge of a polygon that runs clockwise on screen, with the edge's length.
// Adding zero turns a negative zero into a positive one.
AB_INLINE abut_vec vec_outward(abut_vec edge) { return vec(edge.y + 0, 0 - edge.x); }

// Rotates a vector a quarter turn clockwise on screen. This takes an outward normal to the
// direction of its edge.
AB_INLINE abut_vec vec_tangent(abut_vec normal) { return vec(0 - normal.y, normal.x + 0); }

AB_INLINE abut_bounds bounds_at(abut_vec point) { return (abut_bounds){point, point}; }
AB_INLINE abut_bounds bounds_empty(void) {
    return (abut_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}
AB_INLINE abut_bounds bounds_join(abut_bounds a, abut_bounds b) {
    return (abut_bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                         {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}
// The intersection of two bounds. If they do not meet, `min` is above `max` on some axis.
AB_INLINE abut_bounds bounds_common(abut_bounds a, abut_bounds b) {
    return (abut_bounds){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                         {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}
AB_INLINE abut_bounds bounds_moved(abut_bounds a, abut_vec by) {
    return (abut_bounds){vec_add(a.min, by), vec_add(a.max, by)};
}
AB_INLINE abut_bounds bounds_grown(abut_bounds a, double by) {
    return (abut_bounds){{a.min.x - by, a.min.y - by}, {a.max.x + by, a.max.y + by}};
}
AB_INLINE abut_bounds bounds_swept(abut_bounds a, abut_vec delta) {
    return bounds_join(a, bounds_moved(a, delta));
}
// Whether two bounds overlap or touch.
AB_INLINE bool bounds_meet(abut_bounds a, abut_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
AB_INLINE abut_vec bounds_center(abut_bounds a) { return vec_middle(a.min, a.max); }
// The length of the longer side.
AB_INLINE double bounds_size(abut_bounds a) {
    return greater(a.max.x - a.min.x, a.max.y - a.min.y);
}
// The largest absolute coordinate, which sets the size of rounding errors.
AB_INLINE double bounds_magnitude(abut_bounds a) {
    return greater(greater(-a.min.x, a.max.x), greater(-a.min.y, a.max.y));
}
AB_INLINE abut_bounds bounds_of(const abut_vec *points, size_t count) {
    abut_bounds all = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        all = bounds_join(all, bounds_at(points[i]));
    }
    return all;
}

#endif
