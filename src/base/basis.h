// The mirroring and turning of a pose, as a matrix.
#ifndef ABUT_BASE_BASIS_H
#define ABUT_BASE_BASIS_H

#include "base/vec.h"

// Where the two unit vectors go.
typedef struct ab_frame {
    abut_vec x, y;
} ab_frame;

AB_INLINE ab_frame frame_plain(void) { return (ab_frame){{1, 0}, {0, 1}}; }

AB_INLINE bool pose_is_plain(const abut_pose *pose) {
    return pose->turn.y == 0 && (pose->turn.x == 0 || pose->turn.x == 1) && !pose->mirror;
}

// Whether the pose takes an axis-aligned box to an axis-aligned box.
AB_INLINE bool pose_keeps_axes(const abut_pose *pose) { return vec_on_axis(pose->turn); }

AB_INLINE ab_frame frame_of(const abut_pose *pose) {
    abut_vec turn = pose->turn;
    turn.x = vec_dot(turn, turn) > 0 ? turn.x : 1;
    return (ab_frame){pose->mirror ? vec(-turn.x, -turn.y) : turn, {-turn.y, turn.x}};
}

AB_INLINE abut_vec frame_apply(const ab_frame *frame, abut_vec v) {
    return vec(frame->x.x * v.x + frame->y.x * v.y, frame->x.y * v.x + frame->y.y * v.y);
}

// A turn or a mirroring is undone by its transpose.
AB_INLINE ab_frame frame_inverse(const ab_frame *frame) {
    return (ab_frame){{frame->x.x, frame->y.x}, {frame->x.y, frame->y.y}};
}

// The bounds of a box's image under any matrix.
AB_INLINE abut_bounds frame_bounds(const ab_frame *frame, abut_bounds box) {
    abut_bounds x = bounds_join(bounds_at(vec_scale(frame->x, box.min.x)),
                                bounds_at(vec_scale(frame->x, box.max.x)));
    abut_bounds y = bounds_join(bounds_at(vec_scale(frame->y, box.min.y)),
                                bounds_at(vec_scale(frame->y, box.max.y)));
    return (abut_bounds){vec_add(x.min, y.min), vec_add(x.max, y.max)};
}

#endif
