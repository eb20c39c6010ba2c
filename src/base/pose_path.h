// The path from one pose to another, along which the position and the angle both change at a steady
// rate, and bounds on how far the rotation can move a point.
#ifndef ABUT_BASE_POSE_PATH_H
#define ABUT_BASE_POSE_PATH_H

#include "base/basis.h"
#include "base/trig.h"

// The change from one pose to another.
typedef struct ab_travel {
    abut_vec delta; // The displacement of the pose's position.
    double angle;   // The rotation about the pose's position, in radians.
} ab_travel;

// The cosine and sine of a pose's angle. A pose may store a zero vector to mean no rotation.
AB_INLINE abut_vec pose_turn(const abut_pose *pose) {
    return vec_is_zero(pose->turn) ? vec(1, 0) : pose->turn;
}

// The signed angle from one direction to another, the short way round. Exactly half a turn counts
// as clockwise on screen.
AB_INLINE double angle_between(abut_vec from, abut_vec to) {
    return vec_equal(from, to) ? 0 : abut_angle(vec(vec_dot(from, to), vec_cross(from, to)));
}

AB_INLINE ab_travel travel_between(const abut_pose *from, const abut_pose *to) {
    return (ab_travel){vec_sub(to->at, from->at), angle_between(pose_turn(from), pose_turn(to))};
}

// The pose after the fraction `t` of `travel`.
AB_INLINE abut_pose pose_after(const abut_pose *from, const ab_travel *travel, double t) {
    double angle = travel->angle * t;
    return (abut_pose){vec_along(from->at, travel->delta, t),
                       angle == 0 ? from->turn : vec_turned(pose_turn(from), turn_of(angle)),
                       from->mirror};
}

// An upper bound on how far a rotation by `angle` moves a point at the distance `lever` from the
// pivot: the length of the arc, but no more than the circle's diameter.
AB_INLINE double swing_of(double lever, double angle) { return lever * lesser(fabs(angle), 2); }

// An upper bound on how far an arc of radius `lever` through `angle` bulges beyond its chord.
AB_INLINE double sagitta_of(double lever, double angle) { return lever * angle * angle / 8; }

// The greatest distance from the origin of any point in `bounds`.
AB_INLINE double lever_of(abut_bounds bounds) {
    return vec_length(
        vec(greater(-bounds.min.x, bounds.max.x), greater(-bounds.min.y, bounds.max.y)));
}

#endif
