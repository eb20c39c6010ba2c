// The contact of two shapes.
#include "narrow/convex/signed_distance.h"
#include "narrow/pair.h"
#include "narrow/union/solids.h"

// `extra` lengthens the push, so that rounding it into a position cannot leave an overlap.
AB_INLINE void fill_contact(const ab_gap *gap, abut_vec at, double radius_a, double radius_b,
                            double extra, abut_contact *out) {
    double depth = greater(radius_a + radius_b - gap->distance, DBL_MIN);
    double midway = (radius_b - radius_a - gap->distance) / 2;
    set_contact(out, true, gap->normal, depth, depth + extra,
                vec_add(at, vec_along(gap->on_a[0], gap->normal, midway)));
    if (gap->flat) {
        out->point_count = 2;
        out->points[1] = vec_add(at, vec_along(gap->on_a[1], gap->normal, midway));
    }
}

// Tries the push before it is given out. One along an axis is tried exact first.
static abut_contact convex_contact(ab_convex *a, const ab_convex *b) {
    abut_contact contact;
    clear_contact(&contact);
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    abut_vec start = a->at;
    double rounding = pair_rounding(a, b), extra = vec_on_axis(gap.normal) ? 0 : rounding;
    while (gap.overlap) {
        fill_contact(&gap, start, a->radius, b->radius, extra, &contact);
        a->at = vec_add(start, contact.push);
        gap.overlap = ab_convex_overlap(a, b);
        extra = greater(2 * extra, rounding);
    }
    return contact;
}

abut_contact ab_collide_in_doubles(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return convex_contact(&convex_a, &convex_b);
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    ab_source source;
    return ab_solids_push_out(&posed_a, &posed_b.solids, INFINITY, &source);
}

AB_INLINE abut_contact collide(const ab_kernels *kernels, AB_PAIR) {
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        return kernels->collide_boxes(a, pose_a, b, pose_b);
    }
    return (suits_lanes(a, b) ? kernels->collide : ab_collide_in_doubles)(a, pose_a, b, pose_b);
}

void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out) {
    *out = collide(kernels, a, pose_a, b, pose_b);
}

abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_contact){.status = status};
    }
    return collide(kernels_of(simd_best()), a, &pose_a, b, &pose_b);
}
