// The way from one pose to another. The position and the angle both change at a steady rate.
#ifndef ABUT_BASE_POSE_PATH_H
#define ABUT_BASE_POSE_PATH_H

#include "base/basis.h"
#include "base/trig.h"

typedef struct ab_travel {
    abut_vec delta;
    double angle; // About the pose's position.
} ab_travel;

// A pose's cosine and sine, which it may leave at zero.
AB_INLINE abut_vec pose_turn(const abut_pose *pose) {
    return vec_is_zero(pose->turn) ? vec(1, 0) : pose->turn;
}

// The short way round. Half a turn goes clockwise on screen.
AB_INLINE double angle_between(abut_vec from, abut_vec to) {
    return vec_equal(from, to) ? 0 : abut_angle(vec(vec_dot(from, to), vec_cross(from, to)));
}

AB_INLINE ab_travel travel_between(const abut_pose *from, const abut_pose *to) {
    return (ab_travel){vec_sub(to->at, from->at), angle_between(pose_turn(from), pose_turn(to))};
}

// Where a pose is after the share `t` of its travel.
AB_INLINE abut_pose pose_after(const abut_pose *from, const ab_travel *travel, double t) {
    double angle = travel->angle * t;
    return (abut_pose){vec_along(from->at, travel->delta, t),
                       angle == 0 ? from->turn : vec_turned(pose_turn(from), turn_of(angle)),
                       from->mirror};
}

// How far a turn can take a point that is `lever` from the pivot.
AB_INLINE double swing_of(double lever, double angle) { return lever * lesser(fabs(angle), 2); }

// At least how far the arc of that turn bulges beyond its chord.
AB_INLINE double sagitta_of(double lever, double angle) { return lever * angle * angle / 8; }

// How far from its origin a point within these bounds can be.
AB_INLINE double lever_of(abut_bounds bounds) {
    return vec_length(
        vec(greater(-bounds.min.x, bounds.max.x), greater(-bounds.min.y, bounds.max.y)));
}

#endif
