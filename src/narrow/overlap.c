// Whether two shapes overlap.
#include "narrow/convex/signed_distance.h"
#include "narrow/pair.h"
#include "narrow/union/solids.h"

const ab_kernels *ab_kernels_for(abut_simd simd) {
    if (!abut_simd_available(simd)) {
        return NULL;
    }
    return kernels_of(simd == ABUT_SIMD_AUTO ? simd_best() : simd);
}

AB_NOINLINE abut_status ab_check_pair_closely(AB_PAIR) {
    return first_failure(check_posed(a, pose_a), check_posed(b, pose_b));
}

abut_verdict ab_overlap_in_doubles(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return (abut_verdict){.hit = ab_convex_overlap(&convex_a, &convex_b)};
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    return ab_solids_overlap(&posed_a, &posed_b.solids);
}

AB_INLINE abut_verdict overlap(const ab_kernels *kernels, const abut_shape *a,
                               const abut_pose *pose_a, const abut_shape *b,
                               const abut_pose *pose_b) {
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        return kernels->overlap_boxes(a, pose_a, b, pose_b);
    }
    return (suits_lanes(a, b) ? kernels->overlap : ab_overlap_in_doubles)(a, pose_a, b, pose_b);
}

abut_verdict ab_overlap(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
                        const abut_shape *b, const abut_pose *pose_b) {
    return overlap(kernels, a, pose_a, b, pose_b);
}

abut_verdict abut_overlap(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    return overlap(kernels_of(simd_best()), a, &pose_a, b, &pose_b);
}
