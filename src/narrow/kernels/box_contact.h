// The contact of two axis-aligned cores, as gap_of_boxes() finds it. Part of kernels_body.h.
//
// Which sides meet, and whether at a corner, is as good as random. So both axes are worked on
// together, and the only branch that is hard to foresee is on whether they overlap.
#ifndef ABUT_NARROW_KERNELS_BOX_CONTACT_H
#define ABUT_NARROW_KERNELS_BOX_CONTACT_H

#include "base/simd/lanes.h"
#include "narrow/kernels/kernels.h"

// How far b's core is beyond a's on each axis, and how far before it.
typedef struct box_gaps {
    duo beyond, before;
} box_gaps;

LANES_INLINE box_gaps gaps_between(const abut_shape *a, const abut_shape *b, duo offset) {
    return (box_gaps){duo_add(duo_sub(duo_load(&b->core.min), duo_load(&a->core.max)), offset),
                      duo_sub(duo_sub(duo_load(&a->core.min), duo_load(&b->core.max)), offset)};
}

// As boxes_overlap().
LANES_INLINE bool within_radius(box_gaps gaps, duo radius) {
    duo apart = duo_max(gaps.beyond, gaps.before), least = duo_smallest(apart), zero = duo_all(0);
    duo gap = duo_if_above(least, zero, duo_dot(apart, apart), duo_largest(apart));
    return duo_x(gap) < duo_x(duo_if_above(least, zero, duo_mul(radius, radius), radius));
}

static LANES_FUNCTION abut_verdict overlap_boxes(AB_PAIR) {
    box_gaps gaps = gaps_between(a, b, offset_between(pose_a, pose_b));
    duo radius = duo_all(a->radius + b->radius);
    duo margin = duo_all(sure_depth(a, b, inline_rounding(a, pose_a, b, pose_b)));
    bool hit = within_radius(gaps, radius);
    box_gaps wider = {duo_add(gaps.beyond, margin), duo_add(gaps.before, margin)};
    return hit == within_radius(wider, radius) ? (abut_verdict){.hit = hit}
                                               : ab_overlap_in_doubles(a, pose_a, b, pose_b);
}

static LANES_FUNCTION abut_contact collide_boxes(AB_PAIR) {
    duo at = duo_load(&pose_a->at), offset = offset_between(pose_a, pose_b);
    duo zero = duo_all(0), one = duo_all(1), radius = duo_all(a->radius + b->radius);
    box_gaps gaps = gaps_between(a, b, offset);
    if (!within_radius(gaps, radius)) {
        return no_contact();
    }
    duo apart = duo_max(gaps.beyond, gaps.before), square = duo_dot(apart, apart);
    duo side = duo_if_above(gaps.before, gaps.beyond, one, duo_all(-1));
    // Above zero if corner meets corner, far enough apart to give a direction.
    duo corner = duo_if_above(duo_all(DBL_MIN), square, zero, duo_smallest(apart));

    // Side against side. The push is exact if that frees a.
    duo axis = duo_if_above(duo_xs(apart, apart), duo_ys(apart, apart), duo_of(1, 0), duo_of(0, 1));
    duo normal = duo_if_above(axis, zero, side, zero), distance = duo_add(duo_largest(apart), zero);
    duo pushed = duo_add(at, duo_mul(normal, duo_sub(radius, distance)));
    bool stuck = within_radius(gaps_between(a, b, duo_sub(duo_load(&pose_b->at), pushed)), radius);
    double rounding = inline_rounding(a, pose_a, b, pose_b);
    duo extra = duo_if_above(corner, zero, duo_all(rounding), duo_all(rounding * stuck));

    duo length = duo_all(sqrt(greater(duo_x(square), DBL_MIN)));
    normal = duo_if_above(corner, zero, duo_div(duo_mul(side, apart), length), normal);
    distance = duo_if_above(corner, zero, length, distance);
    if (AB_RARELY(duo_x(radius) - duo_x(distance) <= sure_depth(a, b, rounding))) {
        return ab_collide_in_doubles(a, pose_a, b, pose_b);
    }

    // The ends of the stretch of a's core that faces b's.
    duo low = duo_load(&a->core.min), high = duo_load(&a->core.max);
    duo facing = duo_if_above(side, zero, low, high), across = duo_max(axis, corner);
    low = duo_max(low, duo_add(duo_load(&b->core.min), offset));
    high = duo_min(high, duo_add(duo_load(&b->core.max), offset));
    low = duo_if_above(across, zero, facing, low);
    high = duo_if_above(across, zero, facing, high);

    duo depth = duo_max(duo_sub(radius, distance), duo_all(DBL_MIN));
    duo midway = duo_mul(normal, duo_scale(duo_sub(duo_all(b->radius - a->radius), distance), 0.5));
    // Taking a zero away keeps the sign of another, as circles in a batch do.
    duo first = duo_add(at, duo_sub(midway, duo_neg(low)));
    duo second = duo_add(at, duo_add(midway, high)), stretch = duo_largest(duo_sub(high, low));
    return make_contact((uint8_t)(1 + (duo_x(stretch) > 0)), normal, duo_x(depth),
                        duo_mul(normal, duo_add(depth, extra)), first,
                        duo_if_above(stretch, zero, second, zero));
}

#endif
