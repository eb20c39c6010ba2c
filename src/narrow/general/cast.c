// The general route for casting one shape at another.
//
// Two convex shapes are cast by their time of impact, and any others piece by piece.
#include "narrow/general/cast.h"

#include "narrow/contact.h"
#include "narrow/convex/time_of_impact.h"
#include "narrow/results.h"
#include "narrow/union/cast.h"

abut_hit ab_cast_general(const ab_kernels *kernels, AB_PAIR, double delta_x, double delta_y) {
    abut_vec delta = vec(delta_x, delta_y);
    if (!shape_is_convex(a) || !shape_is_convex(b)) {
        ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
        ab_source source;
        return ab_solids_cast(&posed_a, &(ab_travel){delta, 0}, &posed_b.solids, INFINITY, &source);
    }
    abut_contact start;
    ab_collide(kernels, a, pose_a, b, pose_b, &start);
    if (start.hit) {
        return hit_from_inside(&start);
    }
    ab_convex convex_a, convex_b;
    set_to_convex_shape(&convex_a, a, pose_a);
    set_to_convex_shape(&convex_b, b, pose_b);
    ab_impact impact;
    if (is_standstill(delta) || !ab_find_impact(&convex_a, delta, &convex_b, &impact)) {
        return make_miss();
    }
    return make_hit(true, impact.t, impact.normal,
                    impact_point(&impact, pose_a->at, a->radius, delta));
}
