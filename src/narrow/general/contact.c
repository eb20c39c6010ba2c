// The general route for the contact of two shapes.
//
// The contact of two convex shapes is read from their signed distance. For any others,
// union/push_out.c searches for the shortest push.
#include "narrow/general/contact.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/results.h"
#include "narrow/union/push_out.h"

// Writes the contact of `a`, placed at `at`, with `b`. `extra` lengthens the push, so that rounding
// the pushed position cannot leave an overlap.
AB_INLINE void fill_convex_contact(const ab_signed_distance *measured, abut_vec at,
                                   const ab_convex *a, const ab_convex *b, double extra,
                                   abut_contact *out) {
    double depth = greater(penetration_depth(measured, a, b), DBL_MIN);
    double midway = (b->radius - a->radius - measured->distance) / 2;
    set_contact(out, true, measured->normal, depth, depth + extra,
                vec_add(at, vec_along(measured->on_a[0], measured->normal, midway)));
    if (measured->flat) {
        out->point_count = 2;
        out->points[1] = vec_add(at, vec_along(measured->on_a[1], measured->normal, midway));
    }
}

// Tests the push before returning it, and lengthens it until it frees `a`. A push along an axis is
// first tried at its exact length. The tests change a's position.
static abut_contact find_convex_contact(ab_convex *a, const ab_convex *b) {
    abut_contact contact;
    clear_contact(&contact);
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    abut_vec start = a->at;
    double rounding = pair_rounding(a, b), extra = vec_on_axis(measured.normal) ? 0 : rounding;
    while (measured.overlap) {
        fill_convex_contact(&measured, start, a, b, extra, &contact);
        a->at = vec_add(start, contact.push);
        measured.overlap = ab_convex_overlap(a, b);
        extra = greater(2 * extra, rounding);
    }
    return contact;
}

abut_contact ab_collide_general(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return find_convex_contact(&convex_a, &convex_b);
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    ab_source source;
    return ab_solids_push_out(&posed_a, &posed_b.solids, INFINITY, &source);
}
