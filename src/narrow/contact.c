// abut_collide(): checks the pair, and sends it down the quickest route (see pair.h).
#include "narrow/contact.h"

#include "narrow/check_pair.h"
#include "narrow/general/contact.h"

AB_INLINE abut_contact route_contact(const ab_kernels *kernels, AB_PAIR) {
    if (both_unturned_boxes(a, pose_a, b, pose_b)) {
        return kernels->collide_boxes(a, pose_a, b, pose_b);
    }
    return (suits_separating_axis(a, b) ? kernels->collide : ab_collide_general)(a, pose_a, b,
                                                                                 pose_b);
}

void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out) {
    *out = route_contact(kernels, a, pose_a, b, pose_b);
}

abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_contact){.status = status};
    }
    return route_contact(kernels_of(simd_best()), a, &pose_a, b, &pose_b);
}
