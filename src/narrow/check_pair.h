// Checks the two shapes and poses that a public query is given, at the least cost to a valid pair.
#ifndef ABUT_NARROW_CHECK_PAIR_H
#define ABUT_NARROW_CHECK_PAIR_H

#include "narrow/pair.h"

// A quick test that both poses are valid. It can fail for valid poses near the limit of the
// coordinates, so a failure only calls for check_pair_closely(). A NaN fails each comparison.
AB_INLINE bool poses_are_surely_valid(const abut_pose *pose_a, const abut_pose *pose_b) {
    duo position_sum = duo_add(duo_abs(duo_load(&pose_a->at)), duo_abs(duo_load(&pose_b->at)));
    duo turn_a = duo_load(&pose_a->turn), turn_b = duo_load(&pose_b->turn);
    duo x = duo_xs(turn_a, turn_b), y = duo_ys(turn_a, turn_b), square = duo_blend(x, x, y, y);
    // A valid turn has unit length or is all zero, and `error` is near zero in both cases.
    duo error = duo_min(duo_scale(square, DBL_MAX), duo_abs(duo_sub(square, duo_all(1))));
    return (duo_at_most(position_sum, duo_all(AB_MAX_COORDINATE)) &
            duo_at_most(error, duo_all(AB_TURN_SLACK))) == DUO_BOTH;
}

// Returns the first fault in a's shape, a's pose, b's shape and b's pose, or ABUT_OK. It is defined
// in the header so that the compiler sees which registers it uses, and callers need not save the
// others.
static AB_NOINLINE abut_status check_pair_closely(AB_PAIR) {
    return first_failure(check_posed(a, pose_a), check_posed(b, pose_b));
}

// Returns what check_pair_closely() does, with no call for an ordinary valid pair.
AB_INLINE abut_status check_pair(AB_PAIR) {
    if (AB_RARELY(!a || !b || a->form == FORM_NONE || b->form == FORM_NONE ||
                  !poses_are_surely_valid(pose_a, pose_b))) {
        return check_pair_closely(a, pose_a, b, pose_b);
    }
    return ABUT_OK;
}

#endif
