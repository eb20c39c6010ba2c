// Queries on two good shapes under good poses. Each takes the quickest route that is sure: boxes
// by their bounds, inline shapes through the lanes, and the rest in doubles.
#ifndef ABUT_NARROW_PAIR_H
#define ABUT_NARROW_PAIR_H

#include "narrow/kernels.h"

// Null if this machine cannot run them.
const ab_kernels *ab_kernels_for(abut_simd simd);

abut_verdict ab_overlap(const ab_kernels *kernels, AB_PAIR);
void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out);

// The contacts of up to AB_BATCH pairs. Returns a bit for each pair that overlaps; the other
// contacts are left undefined, but for those that fail. The first failure goes in `failure`, if
// that holds ABUT_OK.
ab_picks ab_collide_batch(const ab_kernels *kernels, const ab_pair *pairs, uint32_t count,
                          abut_contact *out, abut_status *failure);

void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out);

// Near zero for a turn of unit length or none. NaN if the turn is not finite.
AB_INLINE double turn_error(abut_vec turn) {
    double square = vec_dot(turn, turn);
    return lesser(square * DBL_MAX, fabs(square - 1));
}

// One test for both poses, which rarely fails: a sum is NaN or too large if any term is.
AB_INLINE abut_status check_pair(AB_PAIR) {
    double sum =
        (fabs(pose_a->at.x) + fabs(pose_a->at.y)) + (fabs(pose_b->at.x) + fabs(pose_b->at.y));
    if (a && b && a->form != FORM_NONE && b->form != FORM_NONE && sum <= AB_MAX_COORDINATE &&
        turn_error(pose_a->turn) + turn_error(pose_b->turn) <= AB_TURN_SLACK) {
        return ABUT_OK;
    }
    return first_failure(check_posed(a, pose_a), check_posed(b, pose_b));
}

// A circle about its own origin is the same under every pose.
AB_INLINE bool is_centered_circle(const abut_shape *shape) {
    return shape->count == 1 && !shape->off_center;
}

AB_INLINE bool both_plain_boxes(AB_PAIR) {
    return (a->form | b->form) == FORM_BOX && (is_centered_circle(a) || pose_is_plain(pose_a)) &&
           (is_centered_circle(b) || pose_is_plain(pose_b));
}

#endif
