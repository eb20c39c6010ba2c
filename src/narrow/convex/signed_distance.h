// The signed distance between two convex shapes, in doubles: their distance if they are apart, and
// minus their penetration depth if they overlap. The general route reads overlap, contact and
// distance from this one measurement, so they cannot disagree.
//
// It is the distance from the origin to the Minkowski boundary of the two cores
// (shape/minkowski_boundary.h), and the radii are taken off afterwards. Two axis-aligned cores have
// a closed form (box_distance.h).
#ifndef ABUT_NARROW_CONVEX_SIGNED_DISTANCE_H
#define ABUT_NARROW_CONVEX_SIGNED_DISTANCE_H

#include "narrow/convex/box_distance.h"
#include "shape/minkowski_boundary.h"

typedef struct ab_signed_distance {
    bool overlap;     // The shapes, with their radii, overlap by more than pair_tolerance().
    bool touch;       // The shapes, with their radii, touch or overlap.
    bool flat;        // Two faces lie flat against each other, and `on_a` has two distinct ends.
    double distance;  // Between the cores, without the radii. It is below zero if they overlap.
    abut_vec normal;  // Of unit length, from `b` towards `a`.
    abut_vec on_a[2]; // The ends of the nearest or deepest part of a's core, from a's position.
} ab_signed_distance;

// The normal to use when no direction is better than another. It pushes `a` up the screen.
#define AB_ANY_NORMAL ((abut_vec){0, -1})

void ab_measure_signed_distance(const ab_convex *a, const ab_convex *b, ab_signed_distance *out);

// Whether the shapes overlap by more than pair_tolerance().
bool ab_convex_overlap(const ab_convex *a, const ab_convex *b);

// Whether the shapes overlap by any amount, with no tolerance. This is for a point or a segment
// that may lie on an internal edge: the seam between two flush solids.
bool ab_convex_overlap_no_tolerance(const ab_convex *a, const ab_convex *b);

// How deep the measured shapes, with their radii, are in each other. It is minus their distance if
// they are apart.
AB_INLINE double penetration_depth(const ab_signed_distance *measured, const ab_convex *a,
                                   const ab_convex *b) {
    return a->radius + b->radius - measured->distance;
}

// Measures the penetration depth of `a` in `b`. It is minus their distance if they are apart.
AB_INLINE double measure_penetration_depth(const ab_convex *a, const ab_convex *b) {
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    return penetration_depth(&measured, a, b);
}

// The point of a's surface that is nearest to `b`, in the world. Between flat faces it is the
// middle.
AB_INLINE abut_vec nearest_point_on_a(const ab_signed_distance *measured, const ab_convex *a) {
    abut_vec on_core =
        measured->flat ? vec_middle(measured->on_a[0], measured->on_a[1]) : measured->on_a[0];
    return vec_add(a->at, vec_along(on_core, measured->normal, -a->radius));
}

// The signed gap on each axis between two cores, from the bounds of their Minkowski boundary.
AB_INLINE abut_vec axis_gaps_of_boundary(abut_bounds boundary) {
    return vec(greater(boundary.min.x, -boundary.max.x), greater(boundary.min.y, -boundary.max.y));
}

// Whether two boxes that are `apart` on each axis are less than `radius` apart, with no tolerance.
// It repeats boxes_within_radius(), but branches, which lets the general route reject a pair
// sooner. tests/narrow/test_reference.c holds both to the same reference.
AB_INLINE bool axis_gaps_within(abut_vec apart, double radius) {
    if (apart.x > 0 && apart.y > 0) {
        return vec_dot(apart, apart) < radius * radius;
    }
    return greater(apart.x, apart.y) < radius;
}

// The signed distance of two axis-aligned cores, with no tolerance in `overlap`. `offset` is b's
// position less a's, and `radius` is the sum of their radii.
AB_INLINE void signed_distance_of_boxes(abut_bounds a, abut_bounds b, abut_vec offset,
                                        double radius, ab_signed_distance *out) {
    box_gaps gaps = box_gaps_between(&a, &b, duo_from(offset));
    abut_vec apart = duo_vec(box_axis_gaps(gaps));
    bool corner = duo_x(box_corner_test(gaps)) > 0;
    box_distance found = corner ? box_corner_distance(gaps) : box_side_distance(gaps);
    box_facing_part part = find_box_facing_part(&a, &b, duo_from(offset), gaps, found.across);
    out->overlap = axis_gaps_within(apart, radius);
    out->touch =
        corner ? vec_dot(apart, apart) <= radius * radius : duo_x(found.distance) <= radius;
    out->flat = duo_at_most(part.high, part.low) != DUO_BOTH;
    out->distance = duo_x(found.distance);
    duo_store(&out->normal, found.normal);
    duo_store(&out->on_a[0], part.low);
    duo_store(&out->on_a[1], part.high);
}

#endif
