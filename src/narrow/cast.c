// Casting one shape at another.
#include "narrow/impact.h"
#include "narrow/pair.h"
#include "narrow/quick.h"
#include "narrow/solids.h"

AB_INLINE abut_hit hit_of(const ab_impact *impact, const abut_shape *a, const abut_pose *pose_a,
                          abut_vec delta) {
    return (abut_hit){.hit = true,
                      .t = impact->t,
                      .normal = impact->normal,
                      .point = impact_point(impact, pose_a->at, a->radius, delta)};
}

static AB_NOINLINE abut_hit cast_in_doubles(const ab_kernels *kernels, const abut_shape *a,
                                            const abut_pose *pose_a, abut_vec delta,
                                            const abut_shape *b, const abut_pose *pose_b) {
    if (!shape_is_convex(a) || !shape_is_convex(b)) {
        ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
        ab_source source;
        return ab_solids_cast(&posed_a, delta, &posed_b.solids, INFINITY, &source);
    }
    abut_contact start;
    ab_collide(kernels, a, pose_a, b, pose_b, &start);
    if (start.hit) {
        return hit_from_inside(&start);
    }
    ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
    ab_impact impact;
    if (is_standstill(delta) || !ab_find_impact(&convex_a, delta, &convex_b, &impact)) {
        return (abut_hit){.t = 1};
    }
    return hit_of(&impact, a, pose_a, delta);
}

// The lanes only suggest the edge. It is the true one if its ends lie either side of the move.
AB_INLINE bool enters_through(const ab_rim_edge *edge, abut_vec forward, const ab_quick *quick) {
    double from = vec_cross(forward, edge->from), to = vec_cross(forward, edge->to);
    double shift = 0;
    if (quick->radius > 0) {
        shift = quick->radius * vec_cross(forward, vec_unit(vec_outward(edge->edge)));
    }
    double noise = quick->rounding + rounding_error(0, quick->reach);
    return from + shift > noise && to + shift < -noise;
}

void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out) {
    ab_quick quick;
    double length = vec_length(delta);
    if (length > AB_LANE_SMALLEST && quick_begin(&quick, a, pose_a, b, pose_b, 0)) {
        abut_vec forward = vec_scale(delta, 1 / length);
        const float move[] = {(float)forward.x, (float)forward.y, (float)length};
        ab_choice choice = kernels->entry(&quick.lanes, move);
        if (choice.finding == FOUND_APART) {
            *out = (abut_hit){.t = 1};
            return;
        }
        if (choice.finding == FOUND_NEAR) {
            ab_rim_edge edge = quick_edge(&quick, choice);
            ab_impact impact = {.t = 1};
            if (enters_through(&edge, forward, &quick)) {
                impact_at_edge(&edge, delta, quick.radius, &impact);
            }
            if (impact.t > 0 && impact.t < 1) {
                *out = hit_of(&impact, a, pose_a, delta);
                return;
            }
        }
    }
    *out = cast_in_doubles(kernels, a, pose_a, delta, b, pose_b);
}

abut_hit abut_cast(const abut_shape *a, abut_pose pose_a, abut_vec delta, const abut_shape *b,
                   abut_pose pose_b) {
    abut_status status = first_failure(check_pair(a, &pose_a, b, &pose_b), check_vec(delta));
    if (status != ABUT_OK) {
        return (abut_hit){.status = status};
    }
    abut_hit hit;
    ab_cast(kernels_of(simd_best()), a, &pose_a, delta, b, &pose_b, &hit);
    return hit;
}
