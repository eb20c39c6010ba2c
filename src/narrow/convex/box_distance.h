// The signed distance between two axis-aligned cores, in closed form. The core of a circle, or of
// an upright or lying capsule, counts as a box with no width or no height.
//
// The cores meet corner to corner if there is a gap between them on both axes. Otherwise they meet
// side to side, across the axis with the greater gap.
//
//    +-----+                       +-----+
//    |  a  |                       |  a  |   +-----+
//    +-----+                       |     |<->|  b  |
//           \                      +-----+   |     |
//            +-----+                         +-----+
//            |  b  |
//            +-----+
//
// Both axes are worked on together, as the halves of a duo. The general route (signed_distance.h)
// and the box kernel (kernels/box_contact.h) are built from these functions. wide_box_contact() in
// kernels/batch_boxes.h repeats them for several pairs at once, and must be changed with them.
#ifndef ABUT_NARROW_CONVEX_BOX_DISTANCE_H
#define ABUT_NARROW_CONVEX_BOX_DISTANCE_H

#include "base/simd/duo.h"

// On each axis, `beyond` is b's low side less a's high side, and `before` is a's low side less b's
// high side. At most one of the two is above zero, and both are below zero if the cores overlap on
// that axis.
typedef struct box_gaps {
    duo beyond, before;
} box_gaps;

// `offset` is b's position less a's.
AB_INLINE box_gaps box_gaps_between(const abut_bounds *a, const abut_bounds *b, duo offset) {
    return (box_gaps){duo_add(duo_sub(duo_load(&b->min), duo_load(&a->max)), offset),
                      duo_sub(duo_sub(duo_load(&a->min), duo_load(&b->max)), offset)};
}

// The signed gap on each axis.
AB_INLINE duo box_axis_gaps(box_gaps gaps) { return duo_max(gaps.beyond, gaps.before); }

// Whether the cores are less than `radius` apart, with no tolerance. If there is a gap on both
// axes, it compares squares, to spare a square root.
AB_INLINE bool boxes_within_radius(box_gaps gaps, duo radius) {
    duo apart = box_axis_gaps(gaps), least = duo_smallest(apart), zero = duo_all(0);
    duo distance = duo_if_above(least, zero, duo_dot(apart, apart), duo_largest(apart));
    return duo_x(distance) < duo_x(duo_if_above(least, zero, duo_mul(radius, radius), radius));
}

// On each axis, the direction from `b` towards `a`: 1 or -1.
AB_INLINE duo box_sides(box_gaps gaps) {
    return duo_if_above(gaps.before, gaps.beyond, duo_all(1), duo_all(-1));
}

// Above zero in both halves if corner meets corner, far enough apart to give a direction.
AB_INLINE duo box_corner_test(box_gaps gaps) {
    duo apart = box_axis_gaps(gaps);
    return duo_if_above(duo_all(DBL_MIN), duo_dot(apart, apart), duo_all(0), duo_smallest(apart));
}

typedef struct box_distance {
    duo distance; // Signed, and the same in both halves.
    duo normal;   // From `b` towards `a`.
    duo across;   // Above zero on each axis on which the normal is not zero.
} box_distance;

// The answer if side meets side. A tie between the axes goes to y.
AB_INLINE box_distance box_side_distance(box_gaps gaps) {
    duo apart = box_axis_gaps(gaps), zero = duo_all(0);
    duo axis = duo_if_above(duo_xs(apart, apart), duo_ys(apart, apart), duo_of(1, 0), duo_of(0, 1));
    return (box_distance){duo_add(duo_largest(apart), zero),
                          duo_if_above(axis, zero, box_sides(gaps), zero), axis};
}

// The answer if corner meets corner. It never divides by zero, so it is safe to work out and drop.
AB_INLINE box_distance box_corner_distance(box_gaps gaps) {
    duo apart = box_axis_gaps(gaps);
    duo length = duo_all(sqrt(greater(duo_x(duo_dot(apart, apart)), DBL_MIN)));
    return (box_distance){length, duo_div(duo_mul(box_sides(gaps), apart), length), duo_all(1)};
}

// The ends of the part of a's core that faces b's, measured from a's position. They are equal
// unless two sides lie flat against each other.
typedef struct box_facing_part {
    duo low, high;
} box_facing_part;

// `across` is that of the pair's box_distance.
AB_INLINE box_facing_part find_box_facing_part(const abut_bounds *a, const abut_bounds *b,
                                               duo offset, box_gaps gaps, duo across) {
    duo low = duo_load(&a->min), high = duo_load(&a->max), zero = duo_all(0);
    duo facing = duo_if_above(box_sides(gaps), zero, low, high);
    low = duo_max(low, duo_add(duo_load(&b->min), offset));
    high = duo_min(high, duo_add(duo_load(&b->max), offset));
    return (box_facing_part){duo_if_above(across, zero, facing, low),
                             duo_if_above(across, zero, facing, high)};
}

#endif
