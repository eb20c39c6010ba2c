// The public functions that make, apply and interpolate poses.
#include "base/pose_path.h"

abut_pose abut_at(double x, double y) { return (abut_pose){.at = {x, y}}; }

abut_pose abut_at_angle(double x, double y, double angle) {
    return (abut_pose){.at = {x, y}, .turn = abut_turn(angle)};
}

abut_vec abut_pose_apply(abut_pose pose, abut_vec point) {
    ab_basis basis = basis_of(&pose);
    return vec_add(basis_apply(&basis, point), pose.at);
}

abut_pose abut_pose_between(abut_pose from, abut_pose to, double t) {
    ab_travel travel = travel_between(&from, &to);
    return t == 1 ? to : pose_after(&from, &travel, t);
}
