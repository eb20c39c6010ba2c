// Queries on two good shapes under good poses. Each takes the quickest route that is sure: boxes
// by their bounds, inline shapes through the lanes, and the rest in doubles.
#ifndef ABUT_NARROW_PAIR_H
#define ABUT_NARROW_PAIR_H

#include "narrow/kernels/kernels.h"

// Null if this machine cannot run them.
const ab_kernels *ab_kernels_for(abut_simd simd);

abut_verdict ab_overlap(const ab_kernels *kernels, AB_PAIR);
void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out);

void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out);

// One test for both poses, which rarely fails. A NaN fails each comparison.
AB_INLINE bool are_plainly_good(const abut_pose *pose_a, const abut_pose *pose_b) {
    duo far = duo_add(duo_abs(duo_load(&pose_a->at)), duo_abs(duo_load(&pose_b->at)));
    duo turn_a = duo_load(&pose_a->turn), turn_b = duo_load(&pose_b->turn);
    duo x = duo_xs(turn_a, turn_b), y = duo_ys(turn_a, turn_b), square = duo_blend(x, x, y, y);
    // Near zero for a turn of unit length or none.
    duo error = duo_min(duo_scale(square, DBL_MAX), duo_abs(duo_sub(square, duo_all(1))));
    return (duo_at_most(far, duo_all(AB_MAX_COORDINATE)) &
            duo_at_most(error, duo_all(AB_TURN_SLACK))) == DUO_BOTH;
}

abut_status ab_check_pair_closely(AB_PAIR);

AB_INLINE abut_status check_pair(AB_PAIR) {
    if (AB_RARELY(!a || !b || a->form == FORM_NONE || b->form == FORM_NONE ||
                  !are_plainly_good(pose_a, pose_b))) {
        return ab_check_pair_closely(a, pose_a, b, pose_b);
    }
    return ABUT_OK;
}

// A circle about its own origin is the same under every pose.
AB_INLINE bool is_centered_circle(const abut_shape *shape) {
    return shape->count == 1 && !shape->off_center;
}

AB_INLINE bool both_plain_boxes(AB_PAIR) {
    return (a->form | b->form) == FORM_BOX && (pose_is_plain(pose_a) || is_centered_circle(a)) &&
           (pose_is_plain(pose_b) || is_centered_circle(b));
}

#endif
