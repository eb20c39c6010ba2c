// The signed gap between two convex shapes, in doubles. Overlap, contact and distance are all read
// from it, so they cannot disagree.
#ifndef ABUT_NARROW_CONVEX_SIGNED_DISTANCE_H
#define ABUT_NARROW_CONVEX_SIGNED_DISTANCE_H

#include "base/exact.h"
#include "shape/minkowski_boundary.h"

typedef struct ab_gap {
    bool overlap;     // By more than pair_tolerance(), radii included.
    bool touch;       // They are no distance apart.
    bool flat;        // Two faces lie against each other, and on_a[1] is set.
    double distance;  // Between the cores. Below zero by their depth if they overlap.
    abut_vec normal;  // From b towards a.
    abut_vec on_a[2]; // The nearest or deepest of a's core, without a's position.
} ab_gap;

// Where nothing tells one way out from another, a is pushed up the screen.
#define AB_ANY_NORMAL ((abut_vec){0, -1})

void ab_measure_gap(const ab_convex *a, const ab_convex *b, ab_gap *gap);

bool ab_convex_overlap(const ab_convex *a, const ab_convex *b);

// The same with no tolerance, for a point or a segment that may lie in the seam between two solids.
bool ab_convex_overlap_at_all(const ab_convex *a, const ab_convex *b);

AB_INLINE double gap_depth(const ab_gap *gap, const ab_convex *a, const ab_convex *b) {
    return a->radius + b->radius - gap->distance;
}

// How deep `a` is in `b`. Below zero by their distance if they are apart.
AB_INLINE double depth_in(const ab_convex *a, const ab_convex *b) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    return gap_depth(&gap, a, b);
}

// Nothing pushes a body out of a one-way solid, so being in it by a rounding must not count.
AB_INLINE bool is_partway_in(const ab_convex *a, const ab_convex *b, double depth) {
    return depth > greater(4 * pair_rounding(a, b), pair_tolerance(a, b));
}

// The middle of where a's surface is nearest b, in the world.
AB_INLINE abut_vec gap_point_on_a(const ab_gap *gap, const ab_convex *a) {
    abut_vec on_core = gap->flat ? vec_middle(gap->on_a[0], gap->on_a[1]) : gap->on_a[0];
    return vec_add(a->at, vec_along(on_core, gap->normal, -a->radius));
}

// The gap when `edge` is the part of the rim that is nearest the origin. A corner nearer than
// `noise` has no direction of its own.
AB_INLINE void gap_at_edge(const ab_rim_edge *edge, bool inside, double radius, double noise,
                           ab_gap *gap) {
    double square = vec_dot(edge->edge, edge->edge), length = sqrt(square);
    abut_vec direction = vec(edge->edge.x / length, edge->edge.y / length);
    double along = 0 - vec_dot(edge->from, direction);
    gap->normal = vec_outward(direction);
    if (!inside && (along < 0 || along > length)) {
        abut_vec corner = along < 0 ? edge->from : edge->to;
        double corner_square = vec_dot(corner, corner);
        gap->distance = sqrt(corner_square);
        if (gap->distance > noise) {
            gap->normal = vec(0 - corner.x / gap->distance, 0 - corner.y / gap->distance);
        }
        gap->overlap = corner_square < radius * radius;
        gap->touch = corner_square <= radius * radius;
        gap->flat = false;
        gap->on_a[0] = gap->on_a[1] = along < 0 ? edge->on_a : vec_sub(edge->on_a, edge->from_a);
        return;
    }
    // The cross product is exact on whole pixels, where the unit normal of a slope is not.
    double cross = vec_cross(edge->edge, edge->from);
    bool on_axis = vec_on_axis(edge->edge);
    gap->distance = on_axis ? 0 - vec_dot(edge->from, gap->normal) : cross / length;
    gap->overlap = inside || gap->distance < radius;
    gap->touch = inside || gap->distance <= radius;
    if (!inside && !on_axis && radius > 0 && fabs(gap->distance - radius) <= noise) {
        gap->overlap = ab_product_less(cross, cross, radius * radius, square);
        gap->touch = !ab_product_less(radius * radius, square, cross, cross);
    }
    gap->flat = rim_touch_on_a(edge, direction, length, along, gap->on_a);
}

// How far apart two axis-aligned cores are on each axis, from the bounds of their rim.
AB_INLINE abut_vec boxes_apart(abut_bounds rim) {
    return vec(greater(rim.min.x, -rim.max.x), greater(rim.min.y, -rim.max.y));
}

AB_INLINE bool boxes_overlap(abut_bounds rim, double radius) {
    abut_vec apart = boxes_apart(rim);
    if (apart.x > 0 && apart.y > 0) {
        return vec_dot(apart, apart) < radius * radius;
    }
    return greater(apart.x, apart.y) < radius;
}

// The rim of two axis-aligned cores is a box. This serves circles, pills and rounded boxes too.
AB_INLINE void gap_of_boxes(abut_bounds a, abut_bounds b, abut_vec offset, double radius,
                            ab_gap *gap) {
    abut_bounds rim = rim_bounds(a, b, offset);
    abut_vec apart = boxes_apart(rim);
    abut_vec side = vec(rim.min.x >= -rim.max.x ? -1 : 1, rim.min.y >= -rim.max.y ? -1 : 1);
    abut_vec facing = vec(side.x < 0 ? a.max.x : a.min.x, side.y < 0 ? a.max.y : a.min.y);
    gap->overlap = boxes_overlap(rim, radius);
    gap->on_a[0] = gap->on_a[1] = facing;
    gap->flat = false;
    if (apart.x > 0 && apart.y > 0 && vec_dot(apart, apart) >= DBL_MIN) {
        gap->distance = vec_length(apart);
        gap->touch = vec_dot(apart, apart) <= radius * radius;
        gap->normal = vec(side.x * apart.x / gap->distance, side.y * apart.y / gap->distance);
        return;
    }
    gap->touch = greater(apart.x, apart.y) <= radius;
    abut_bounds shared = bounds_common(a, bounds_moved(b, offset));
    if (apart.x > apart.y) {
        gap->distance = apart.x + 0;
        gap->normal = vec(side.x, 0);
        gap->on_a[0].y = shared.min.y;
        gap->on_a[1].y = shared.max.y;
        gap->flat = shared.min.y < shared.max.y;
    } else {
        gap->distance = apart.y + 0;
        gap->normal = vec(0, side.y);
        gap->on_a[0].x = shared.min.x;
        gap->on_a[1].x = shared.max.x;
        gap->flat = shared.min.x < shared.max.x;
    }
}

#endif
