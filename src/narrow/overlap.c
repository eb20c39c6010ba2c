// abut_overlap(): checks the pair, and sends it down the quickest route (see pair.h).
#include "narrow/overlap.h"

#include "narrow/check_pair.h"
#include "narrow/general/overlap.h"
#include "narrow/pixel_overlap.h"

AB_INLINE abut_verdict route_overlap(const ab_kernels *kernels, AB_PAIR) {
    if (both_unturned_boxes(a, pose_a, b, pose_b)) {
        return kernels->overlap_boxes(a, pose_a, b, pose_b);
    }
    if (suits_separating_axis(a, b)) {
        return kernels->overlap(a, pose_a, b, pose_b);
    }
    bool pixels = has_unturned_pixel_rows(a, pose_a) && has_unturned_pixel_rows(b, pose_b);
    return (pixels ? ab_overlap_pixels : ab_overlap_general)(a, pose_a, b, pose_b);
}

abut_verdict ab_overlap(const ab_kernels *kernels, AB_PAIR) {
    return route_overlap(kernels, a, pose_a, b, pose_b);
}

abut_verdict abut_overlap(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    return route_overlap(kernels_of(simd_best()), a, &pose_a, b, &pose_b);
}
