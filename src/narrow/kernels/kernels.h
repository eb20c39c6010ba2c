// The quick routes for two inline shapes of which at most one is a point, once for each lane width.
// The lanes only choose: they name a face and a vertex, or pass a close call to the routes in
// doubles. Every number that a user sees is worked out in doubles.
#ifndef ABUT_NARROW_KERNELS_KERNELS_H
#define ABUT_NARROW_KERNELS_KERNELS_H

#include "base/bits.h"
#include "base/hints.h"
#include "base/simd/duo.h"
#include "base/simd/widths.h"
#include "shape/shape.h"

#include <abut/narrow.h>

// Good shapes under good poses.
#define AB_PAIR                                                                                    \
    const abut_shape *a, const abut_pose *pose_a, const abut_shape *b, const abut_pose *pose_b

typedef struct ab_pair {
    const abut_shape *a, *b;
    const abut_pose *pose_a, *pose_b;
} ab_pair;

// See batch.h.
struct ab_batch;
struct ab_batch_results;
struct ab_route_rows;

typedef struct ab_kernels {
    abut_verdict (*overlap)(AB_PAIR);
    abut_contact (*collide)(AB_PAIR);
    // Fills the results of the pairs that take one of a batch's routes.
    void (*collide_route)(const struct ab_batch *batch, const struct ab_route_rows *list,
                          struct ab_batch_results *results);
    abut_gap (*distance)(AB_PAIR);
    // The move comes as two numbers: compilers pass a vector on through memory, and stall on it.
    abut_hit (*cast)(AB_PAIR, double delta_x, double delta_y);
    // For two axis-aligned cores, which may both be points.
    abut_verdict (*overlap_boxes)(AB_PAIR);
    abut_contact (*collide_boxes)(AB_PAIR);
} ab_kernels;

extern const ab_kernels ab_kernels_scalar, ab_kernels_sse2, ab_kernels_avx2, ab_kernels_neon,
    ab_kernels_wasm;

AB_INLINE const ab_kernels *kernels_of(abut_simd simd) {
    switch (simd) {
#if AB_HAS_X86
    case ABUT_SIMD_AVX2:
        return &ab_kernels_avx2;
    case ABUT_SIMD_SSE2:
        return &ab_kernels_sse2;
#elif AB_HAS_NEON
    case ABUT_SIMD_NEON:
        return &ab_kernels_neon;
#elif AB_HAS_WASM
    case ABUT_SIMD_WASM:
        return &ab_kernels_wasm;
#endif
    default:
        return &ab_kernels_scalar;
    }
}

AB_INLINE bool suits_lanes(const abut_shape *a, const abut_shape *b) {
    return shape_is_inline(a) && shape_is_inline(b) && a->count + b->count > 2;
}

AB_INLINE bool either_is_point(const abut_shape *a, const abut_shape *b) {
    return (a->count - 1) * (b->count - 1) == 0;
}

// The routes that answer for any two shapes.
abut_verdict ab_overlap_in_doubles(AB_PAIR);
abut_contact ab_collide_in_doubles(AB_PAIR);
abut_gap ab_distance_in_doubles(AB_PAIR);
abut_hit ab_cast_in_doubles(const ab_kernels *kernels, AB_PAIR, double delta_x, double delta_y);

// Field by field: compilers clear a struct of this size with a slow string instruction.
AB_INLINE void set_contact(abut_contact *out, bool hit, abut_vec normal, double depth, double push,
                           abut_vec point) {
    out->status = ABUT_OK;
    out->hit = hit;
    out->buried = false;
    out->point_count = hit;
    out->normal = normal;
    out->depth = depth;
    out->push = vec_scale(normal, push);
    out->points[0] = point;
    out->points[1] = vec(0, 0);
    out->part_a = out->part_b = 0;
    out->reserved = 0;
}

AB_INLINE void clear_contact(abut_contact *out) {
    set_contact(out, false, vec(0, 0), 0, 0, vec(0, 0));
}

// For returning. Every field is given, so that each is stored once, straight into the caller's
// result: a copy of what was just written piecemeal stalls the processor.
AB_INLINE abut_contact make_contact(uint8_t point_count, duo normal, double depth, duo push,
                                    duo first, duo second) {
    return (abut_contact){.status = ABUT_OK,
                          .hit = point_count > 0,
                          .buried = false,
                          .point_count = point_count,
                          .normal = duo_vec(normal),
                          .depth = depth,
                          .push = duo_vec(push),
                          .points = {duo_vec(first), duo_vec(second)},
                          .part_a = 0,
                          .part_b = 0,
                          .reserved = 0};
}

AB_INLINE abut_contact no_contact(void) {
    duo zero = duo_all(0);
    return make_contact(0, zero, 0, zero, zero, zero);
}

AB_INLINE abut_hit make_hit(bool hit, double t, abut_vec normal, abut_vec point) {
    abut_hit made;
    made.status = ABUT_OK;
    made.hit = hit;
    made.inside = false;
    made.t = t;
    made.normal = normal;
    made.point = point;
    made.part_a = made.part_b = 0;
    made.reserved = 0;
    return made;
}

AB_INLINE abut_hit make_miss(void) { return make_hit(false, 1, vec(0, 0), vec(0, 0)); }

AB_INLINE duo offset_between(const abut_pose *from, const abut_pose *to) {
    return duo_sub(duo_load(&to->at), duo_load(&from->at));
}

// As pair_rounding(), for two inline shapes.
AB_INLINE double inline_rounding(AB_PAIR) {
    double magnitude =
        duo_x(duo_largest(duo_max(duo_abs(duo_load(&pose_a->at)), duo_abs(duo_load(&pose_b->at)))));
    if (AB_RARELY(a->off_center | b->off_center)) {
        magnitude = greater(vec_largest(pose_a->at) + vec_length(lanes_origin(a)),
                            vec_largest(pose_b->at) + vec_length(lanes_origin(b)));
    }
    return rounding_error(magnitude, 2 * (a->extent + b->extent) + (a->radius + b->radius));
}

// Two inline shapes that are deeper than this in each other surely overlap.
AB_INLINE double sure_depth(const abut_shape *a, const abut_shape *b, double rounding) {
    return AB_TOUCH_BOUND(rounding, 2 * (a->extent + b->extent) + (a->radius + b->radius));
}

#endif
