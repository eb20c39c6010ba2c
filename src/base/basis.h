// A basis: the rotation and mirroring of a pose as a 2 x 2 matrix, without the translation. A basis
// takes vectors from a shape's local space to the axes of the world.
#ifndef ABUT_BASE_BASIS_H
#define ABUT_BASE_BASIS_H

#include "base/vec.h"

// The columns of the matrix, which are the images of the unit vectors (1, 0) and (0, 1).
typedef struct ab_basis {
    abut_vec x, y;
} ab_basis;

AB_INLINE ab_basis basis_identity(void) { return (ab_basis){{1, 0}, {0, 1}}; }

// Whether the pose only translates, with no rotation and no mirroring.
AB_INLINE bool pose_is_translation(const abut_pose *pose) {
    return pose->turn.y == 0 && (pose->turn.x == 0 || pose->turn.x == 1) && !pose->mirror;
}

// Whether the pose turns by whole quarter turns, so that an axis-aligned box stays axis-aligned.
AB_INLINE bool pose_keeps_axes(const abut_pose *pose) { return vec_on_axis(pose->turn); }

AB_INLINE ab_basis basis_of(const abut_pose *pose) {
    abut_vec turn = pose->turn;
    turn.x = vec_dot(turn, turn) > 0 ? turn.x : 1; // A zero `turn` means no rotation.
    return (ab_basis){pose->mirror ? vec(-turn.x, -turn.y) : turn, {-turn.y, turn.x}};
}

AB_INLINE abut_vec basis_apply(const ab_basis *basis, abut_vec v) {
    return vec(basis->x.x * v.x + basis->y.x * v.y, basis->x.y * v.x + basis->y.y * v.y);
}

// The inverse of a pose's basis. The transpose alone would be the inverse only if the pose's `turn`
// had exactly unit length, and `turn` may be off by AB_TURN_SLACK.
AB_INLINE ab_basis basis_inverse(const ab_basis *basis) {
    ab_basis transpose = {{basis->x.x, basis->y.x}, {basis->x.y, basis->y.y}};
    double scale = 1 / vec_dot(basis->x, basis->x);
    return (ab_basis){vec_scale(transpose.x, scale), vec_scale(transpose.y, scale)};
}

// The axis-aligned bounds of a box after the matrix is applied. The matrix may scale and shear too.
AB_INLINE abut_bounds basis_bounds(const ab_basis *basis, abut_bounds box) {
    abut_bounds x = bounds_join(bounds_at(vec_scale(basis->x, box.min.x)),
                                bounds_at(vec_scale(basis->x, box.max.x)));
    abut_bounds y = bounds_join(bounds_at(vec_scale(basis->y, box.min.y)),
                                bounds_at(vec_scale(basis->y, box.max.y)));
    return (abut_bounds){vec_add(x.min, y.min), vec_add(x.max, y.max)};
}

#endif
