// The Minkowski boundary of two convex shapes, grown by their radii, as a list of "curves":
// straight segments and circular arcs. Its points are the displacements of `a` that make it touch
// `b`.
//
//      .---------.      Each edge of the cores' boundary moves out by the sum of the radii,
//     /  +-----+  \     and an arc fills the gap at each corner.
//     |  |     |  |
//     \  +-----+  /
//      '---------'
#ifndef ABUT_NARROW_CONVEX_ROUNDED_BOUNDARY_H
#define ABUT_NARROW_CONVEX_ROUNDED_BOUNDARY_H

#include "shape/minkowski_boundary.h"

// A place on a curve is named by a parameter from 0 to `end`. On a segment the parameter is the
// length from the start, so that a segment along an axis is exact. An arc is at most a quarter
// turn, and its parameter runs from 0 to 1 along its chord.
typedef struct ab_curve {
    abut_vec origin;      // The start of a segment, or the centre of an arc.
    abut_vec first, last; // Unit vectors: a segment's direction, or an arc's normals at its ends.
    double radius;        // Zero for a segment.
    double end;
} ab_curve;

// The progress of a search along a curve: the parameter that it is at, and the one that it ends at.
typedef struct ab_curve_progress {
    const ab_curve *curve;
    double at, goal;
} ab_curve_progress;

typedef void (*ab_curve_visitor)(void *context, const ab_curve *curve);

// Visits each curve of the rounded boundary, clockwise on screen.
void ab_visit_boundary_curves(const ab_convex *a, const ab_convex *b, ab_curve_visitor visit,
                              void *context);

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

// Roughly the distance that a point moves for each unit of the parameter.
AB_INLINE double curve_speed(const ab_curve *curve) {
    return curve->radius == 0 ? 1 : curve->radius * vec_length(vec_sub(curve->last, curve->first));
}

// The parameter of the nearest point on the curve's whole line or circle. It may be outside the
// curve's range, and is infinite on the half of a circle that faces away from the arc.
double ab_curve_parameter(const ab_curve *curve, abut_vec point);

// Writes the points at which the whole lines or circles of two curves cross, and returns how many
// there are: 0, 1 or 2.
int ab_curve_crossings(const ab_curve *a, const ab_curve *b, abut_vec points[2]);

#endif
