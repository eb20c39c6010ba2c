// abut_cast(), abut_ray() and the casts of moving or turning shapes: each checks its pair, and
// sends it down the quickest route (see pair.h).
#include "narrow/cast.h"

#include "narrow/check_pair.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/general/cast.h"
#include "narrow/overlap.h"
#include "narrow/results.h"
#include "narrow/union/turning_sweep.h"

AB_INLINE abut_hit route_cast(const ab_kernels *kernels, AB_PAIR, abut_vec delta) {
    return suits_separating_axis(a, b)
               ? kernels->cast(a, pose_a, b, pose_b, delta.x, delta.y)
               : ab_cast_general(kernels, a, pose_a, b, pose_b, delta.x, delta.y);
}

void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out) {
    *out = route_cast(kernels, a, pose_a, b, pose_b, delta);
}

abut_hit abut_cast(const abut_shape *a, abut_pose pose_a, abut_vec delta, const abut_shape *b,
                   abut_pose pose_b) {
    abut_status status = first_failure(check_pair(a, &pose_a, b, &pose_b), check_vec(delta));
    if (status != ABUT_OK) {
        return (abut_hit){.status = status};
    }
    return route_cast(kernels_of(simd_best()), a, &pose_a, b, &pose_b, delta);
}

abut_hit abut_cast_moving(const abut_shape *a, abut_pose pose_a, abut_vec delta_a,
                          const abut_shape *b, abut_pose pose_b, abut_vec delta_b) {
    abut_status status = first_failure(check_vec(delta_a), check_vec(delta_b));
    if (status != ABUT_OK) {
        return (abut_hit){.status = status};
    }
    abut_hit hit = abut_cast(a, pose_a, vec_sub(delta_a, delta_b), b, pose_b);
    hit.point = hit.hit ? vec_along(hit.point, delta_b, hit.t) : hit.point;
    return hit;
}

abut_hit ab_cast_turning(const ab_kernels *kernels, AB_PAIR, const ab_travel *travel_a,
                         const ab_travel *travel_b) {
    if (!turn_matters(a, travel_a) && !turn_matters(b, travel_b)) {
        abut_hit hit =
            route_cast(kernels, a, pose_a, b, pose_b, vec_sub(travel_a->delta, travel_b->delta));
        hit.point = hit.hit ? vec_along(hit.point, travel_b->delta, hit.t) : hit.point;
        return hit;
    }
    abut_verdict inside = ab_overlap(kernels, a, pose_a, b, pose_b);
    if (inside.hit || inside.status != ABUT_OK) {
        // A cast that goes nowhere reports the start in overlap, or the failure.
        return route_cast(kernels, a, pose_a, b, pose_b, vec(0, 0));
    }
    if (!shape_is_convex(a) || !shape_is_convex(b)) {
        ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
        return ab_cast_turning_pieces(&posed_a, travel_a, &posed_b, travel_b);
    }
    ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
    ab_turning_impact impact;
    return ab_find_turning_impact(&(ab_moving_convex){&convex_a, *travel_a},
                                  &(ab_moving_convex){&convex_b, *travel_b}, 0, &impact)
               ? make_hit(true, impact.t, impact.normal, impact.point)
               : make_miss();
}

abut_hit abut_cast_turning(const abut_shape *a, abut_pose from_a, abut_pose to_a,
                           const abut_shape *b, abut_pose from_b, abut_pose to_b) {
    abut_status status = first_failure(
        check_pair(a, &from_a, b, &from_b),
        first_failure(check_destination(&from_a, &to_a), check_destination(&from_b, &to_b)));
    if (status != ABUT_OK) {
        return (abut_hit){.status = status};
    }
    ab_travel travel_a = travel_between(&from_a, &to_a), travel_b = travel_between(&from_b, &to_b);
    return ab_cast_turning(kernels_of(simd_best()), a, &from_a, b, &from_b, &travel_a, &travel_b);
}

abut_hit abut_ray(abut_vec from, abut_vec delta, const abut_shape *shape, abut_pose pose) {
    return abut_cast(&ab_point_shape, (abut_pose){.at = from}, delta, shape, pose);
}
