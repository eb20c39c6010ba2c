// Tries a push-out at the start, and sweeps the shape only if it is free there.
#include "narrow/union/cast.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/push_out.h"
#include "narrow/union/sweep.h"
#include "narrow/union/turning_sweep.h"

abut_hit ab_solids_cast(const ab_posed *a, const ab_travel *travel, const ab_solids *b,
                        double max_depth, ab_source *source) {
    abut_vec delta = travel->delta;
    abut_contact start = ab_solids_push_out(a, b, max_depth, source);
    if (start.status != ABUT_OK) {
        return (abut_hit){.status = start.status};
    }
    if (start.buried) {
        // No push was found, so the normal opposes the move.
        start.normal = is_standstill(delta) ? AB_ANY_NORMAL : vec_neg(vec_unit(delta));
        start.points[0] = bounds_center(a->solids.bounds);
    }
    if (start.hit) {
        return hit_from_inside(&start);
    }
    ab_solids_hit hit = ab_solids_sweep_turning(a, travel, b);
    if (hit.status != ABUT_OK || !hit.hit) {
        return (abut_hit){.status = hit.status, .t = hit.status == ABUT_OK};
    }
    *source = hit.source;
    return (abut_hit){.hit = true,
                      .t = hit.impact.t,
                      .normal = hit.impact.normal,
                      .point = hit.point,
                      .part_a = hit.part_a,
                      .part_b = hit.source.part};
}
