// The contact of two shapes.
#include "narrow/pair.h"
#include "narrow/quick.h"
#include "narrow/solids.h"

// `extra` lengthens the push, so that rounding it into a position cannot leave the shapes
// overlapping.
AB_INLINE void fill_contact(const ab_gap *gap, abut_vec at, double radius_a, double radius_b,
                            double extra, abut_contact *out) {
    double depth = greater(radius_a + radius_b - gap->distance, DBL_MIN);
    double midway = (radius_b - radius_a - gap->distance) / 2;
    *out = (abut_contact){.hit = true,
                          .point_count = 1,
                          .normal = gap->normal,
                          .depth = depth,
                          .push = vec_scale(gap->normal, depth + extra),
                          .points = {vec_add(at, vec_along(gap->on_a[0], gap->normal, midway))}};
    if (gap->flat) {
        out->point_count = 2;
        out->points[1] = vec_add(at, vec_along(gap->on_a[1], gap->normal, midway));
    }
}

// Tries the push before it is given out. One along an axis is tried exact first.
static void convex_contact(ab_convex *a, const ab_convex *b, abut_contact *out) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    *out = (abut_contact){0};
    abut_vec start = a->at;
    double rounding = pair_rounding(a, b), extra = vec_on_axis(gap.normal) ? 0 : rounding;
    while (gap.overlap) {
        fill_contact(&gap, start, a->radius, b->radius, extra, out);
        a->at = vec_add(start, out->push);
        gap.overlap = ab_convex_overlap(a, b);
        extra = greater(2 * extra, rounding);
    }
}

static AB_NOINLINE void contact_in_doubles(const abut_shape *a, const abut_pose *pose_a,
                                           const abut_shape *b, const abut_pose *pose_b,
                                           abut_contact *out) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        convex_contact(&convex_a, &convex_b, out);
        return;
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    ab_source source;
    *out = ab_solids_push_out(&posed_a, &posed_b.solids, INFINITY, &source);
}

AB_INLINE void boxes_contact(const abut_shape *a, abut_vec at_a, const abut_shape *b, abut_vec at_b,
                             abut_contact *out) {
    abut_vec offset = vec_sub(at_b, at_a);
    double radius = a->radius + b->radius;
    if (!boxes_overlap(rim_bounds(a->core, b->core, offset), radius)) {
        *out = (abut_contact){0};
        return;
    }
    ab_gap gap;
    gap_of_boxes(a->core, b->core, offset, radius, &gap);
    if (vec_on_axis(gap.normal)) {
        fill_contact(&gap, at_a, a->radius, b->radius, 0, out);
        offset = vec_sub(at_b, vec_add(at_a, out->push));
        if (!boxes_overlap(rim_bounds(a->core, b->core, offset), radius)) {
            return;
        }
    }
    double magnitude = greater(vec_largest(at_a) + bounds_magnitude(a->core),
                               vec_largest(at_b) + bounds_magnitude(b->core));
    double size = 2 * (a->extent + b->extent) + radius;
    fill_contact(&gap, at_a, a->radius, b->radius, rounding_error(magnitude, size), out);
}

// Returns false if the lanes cannot settle it.
AB_INLINE bool lanes_contact(const ab_kernels *kernels, const abut_shape *a,
                             const abut_pose *pose_a, const abut_shape *b, const abut_pose *pose_b,
                             abut_contact *out) {
    ab_quick quick;
    if (!quick_begin(&quick, a, pose_a, b, pose_b, 0)) {
        return false;
    }
    ab_choice choice =
        quick.out_of_reach ? (ab_choice){.finding = FOUND_APART} : kernels->closest(&quick.lanes);
    if (choice.finding == FOUND_APART) {
        *out = (abut_contact){0};
        return true;
    }
    if (choice.finding == FOUND_UNSURE) {
        return false;
    }
    ab_gap gap;
    quick_gap(&quick, choice, &gap);
    if (fabs(gap.distance - quick.radius) <= quick.rounding) {
        return false;
    }
    if (!gap.overlap) {
        *out = (abut_contact){0};
        return true;
    }
    fill_contact(&gap, pose_a->at, a->radius, b->radius, quick.rounding, out);
    return !vec_on_axis(gap.normal);
}

void ab_collide(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
                const abut_shape *b, const abut_pose *pose_b, abut_contact *out) {
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        boxes_contact(a, pose_a->at, b, pose_b->at, out);
    } else if (!lanes_contact(kernels, a, pose_a, b, pose_b, out)) {
        contact_in_doubles(a, pose_a, b, pose_b, out);
    }
}

abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_contact){.status = status};
    }
    abut_contact contact;
    ab_collide(kernels_of(simd_best()), a, &pose_a, b, &pose_b, &contact);
    return contact;
}
