// abut_distance(), abut_touch() and abut_contains(): each checks its pair, and sends it down the
// quickest route (see pair.h).
#include "narrow/general/distance.h"
#include "narrow/check_pair.h"
#include "narrow/kernels/kernels.h"
#include "narrow/union/piece_search.h"

abut_gap abut_distance(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                       abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_gap){.status = status};
    }
    // The general route has a closed form for axis-aligned cores, so they need no kernel.
    bool use_kernel = suits_separating_axis(a, b) && !both_unturned_boxes(a, &pose_a, b, &pose_b);
    return (use_kernel ? kernels_of(simd_best())->distance : ab_distance_general)(a, &pose_a, b,
                                                                                  &pose_b);
}

abut_verdict abut_touch(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                        abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    ab_posed posed_a = ab_pose_shape(a, &pose_a), posed_b = ab_pose_shape(b, &pose_b);
    if (!bounds_meet(bounds_padded(posed_a.solids.bounds), posed_b.solids.bounds)) {
        return (abut_verdict){.hit = false};
    }
    if (shape_is_convex(a) && shape_is_convex(b)) {
        return (abut_verdict){.hit = abut_distance(a, pose_a, b, pose_b).distance == 0};
    }
    return (abut_verdict){.hit = ab_pieces_touch(&posed_a, &posed_b)};
}

abut_verdict abut_contains(const abut_shape *shape, abut_pose pose, abut_vec point) {
    return abut_touch(&ab_point_shape, (abut_pose){.at = point}, shape, pose);
}
