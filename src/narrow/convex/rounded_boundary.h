// The rim of two convex shapes, grown by their radii, as straight stretches and arcs.
#ifndef ABUT_NARROW_CONVEX_ROUNDED_BOUNDARY_H
#define ABUT_NARROW_CONVEX_ROUNDED_BOUNDARY_H

#include "shape/minkowski_boundary.h"

// A straight stretch is measured by length, so that one along an axis is exact. An arc is at most a
// quarter turn, and is measured from 0 to 1 along its chord.
typedef struct ab_curve {
    abut_vec origin;      // The start of a stretch, or the centre of an arc.
    abut_vec first, last; // Unit vectors: the direction of a stretch, or the normals of an arc.
    double radius;        // Zero for a stretch.
    double end;
} ab_curve;

// A place on a curve, on the way to another. Both are in the curve's measure.
typedef struct ab_walk {
    const ab_curve *curve;
    double at, goal;
} ab_walk;

typedef void (*ab_curve_visitor)(void *context, const ab_curve *curve);

void ab_each_curve(const ab_convex *a, const ab_convex *b, ab_curve_visitor visit, void *context);

AB_INLINE abut_vec curve_normal(const ab_curve *curve, double at) {
    if (curve->radius == 0) {
        return vec_outward(curve->first);
    }
    return vec_unit(vec_along(vec_scale(curve->first, 1 - at), curve->last, at));
}

AB_INLINE abut_vec curve_point(const ab_curve *curve, double at) {
    return curve->radius == 0 ? vec_along(curve->origin, curve->first, at)
                              : vec_along(curve->origin, curve_normal(curve, at), curve->radius);
}

// About how far one unit of the curve's measure goes.
AB_INLINE double curve_pace(const ab_curve *curve) {
    return curve->radius == 0 ? 1 : curve->radius * vec_length(vec_sub(curve->last, curve->first));
}

// The measure of the nearest point on the curve's whole line or circle. It may be outside the
// curve, and is infinite on the far half of a circle.
double ab_curve_measure(const ab_curve *curve, abut_vec point);

// Writes where the whole lines or circles of two curves cross, and returns how many places.
int ab_curve_crossings(const ab_curve *a, const ab_curve *b, abut_vec points[2]);

#endif
