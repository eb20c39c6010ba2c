// What the queries on two posed shapes share: telling which route a pair can take, and bounding
// its rounding error.
//
// A convex shape is a "core" (a point, a segment or a polygon) grown by a radius. An "inline" shape
// is a convex one with at most eight vertices, which abut_shape holds itself. A query takes the
// first of these routes that suits its pair:
//
//   1. Two axis-aligned cores: a closed form (kernels/box_contact.h).
//   2. Two inline shapes: the separating axis test in SIMD floats (kernels/pair_queries.h).
//   3. Any two shapes: the general route, in doubles (general/).
//
// The first two routes pass a pair to the third when the answer is too close to call. Overlap has
// one more such route, for two pixel-exact shapes (pixel_overlap.h).
#ifndef ABUT_NARROW_PAIR_H
#define ABUT_NARROW_PAIR_H

#include "base/hints.h"
#include "base/simd/duo.h"
#include "shape/shape.h"

// The parameters of a query on two shapes. Unless a function's job is to check them, the shapes and
// the poses are valid.
#define AB_PAIR                                                                                    \
    const abut_shape *a, const abut_pose *pose_a, const abut_shape *b, const abut_pose *pose_b

typedef struct ab_pair {
    const abut_shape *a, *b;
    const abut_pose *pose_a, *pose_b;
} ab_pair;

// Whether a shape is a circle or a point at its own origin, which no turn or mirroring changes.
AB_INLINE bool is_centered_circle(const abut_shape *shape) { return shape->kind == SHAPE_CIRCLE; }

// Whether both cores are axis-aligned boxes that their poses neither turn nor mirror. The core of a
// circle, or of an upright or lying capsule, is a box with no width or no height.
AB_INLINE bool both_unturned_boxes(AB_PAIR) {
    return (a->form | b->form) == FORM_BOX &&
           (pose_is_translation(pose_a) || is_centered_circle(a)) &&
           (pose_is_translation(pose_b) || is_centered_circle(b));
}

// Whether the separating axis kernels can take the pair. They need at least one face to test.
AB_INLINE bool suits_separating_axis(const abut_shape *a, const abut_shape *b) {
    return shape_is_inline(a) && shape_is_inline(b) && a->count + b->count > 2;
}

// Whether the core of either inline shape is a single vertex, as that of a circle is.
AB_INLINE bool either_is_point(const abut_shape *a, const abut_shape *b) {
    return (a->count - 1) * (b->count - 1) == 0;
}

AB_INLINE duo offset_between(const abut_pose *from, const abut_pose *to) {
    return duo_sub(duo_load(&to->at), duo_load(&from->at));
}

// How far rounding can shift one inline shape against the other. It does the job of pair_rounding()
// without needing an ab_convex.
AB_INLINE double inline_rounding(AB_PAIR) {
    double magnitude =
        duo_x(duo_largest(duo_max(duo_abs(duo_load(&pose_a->at)), duo_abs(duo_load(&pose_b->at)))));
    if (AB_RARELY(a->off_center | b->off_center)) {
        magnitude = greater(vec_largest(pose_a->at) + vec_length(lanes_origin(a)),
                            vec_largest(pose_b->at) + vec_length(lanes_origin(b)));
    }
    return rounding_error(magnitude, 2 * (a->extent + b->extent) + (a->radius + b->radius));
}

// The penetration depth above which two inline shapes surely overlap by more than the touch
// tolerance. `rounding` comes from inline_rounding().
AB_INLINE double sure_overlap_depth(const abut_shape *a, const abut_shape *b, double rounding) {
    return AB_TOUCH_BOUND(rounding, 2 * (a->extent + b->extent) + (a->radius + b->radius));
}

#endif
