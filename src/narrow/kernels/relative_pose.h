// The first stage of the separating axis kernels: where two inline shapes are relative to each
// other, and how far floats can be trusted there. Positions are subtracted in doubles before
// anything becomes a float, so that no accuracy is lost far from the origin.
#ifndef ABUT_NARROW_KERNELS_RELATIVE_POSE_H
#define ABUT_NARROW_KERNELS_RELATIVE_POSE_H

#include "narrow/pair.h"
#include "shape/minkowski_boundary.h"

// -1 if the pose mirrors, and otherwise 1. A table needs no branch.
AB_INLINE double pose_mirror_sign(const abut_pose *pose) {
    static const double signs[] = {1, -1};
    return signs[pose->mirror];
}

typedef struct relative_pose {
    const abut_shape *a, *b;
    const abut_pose *pose_a, *pose_b;
    duo cosine, sine, flip; // Each has a's value in x and b's in y. `flip` is pose_mirror_sign().
    duo between;            // From a's lanes_origin() to b's, in the world.
    double error;           // The most by which a length that is worked out in floats is wrong.
} relative_pose;

// Returns false if the pair is too small for floats.
AB_INLINE bool find_relative_pose(relative_pose *pair, AB_PAIR) {
    // pose_mirror_sign() of both poses, in one SIMD load.
    static const abut_vec both_signs[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    duo turn_a = duo_load(&pose_a->turn), turn_b = duo_load(&pose_b->turn);
    duo x = duo_xs(turn_a, turn_b), y = duo_ys(turn_a, turn_b);
    *pair =
        (relative_pose){a,
                        b,
                        pose_a,
                        pose_b,
                        .cosine = duo_if_above(duo_blend(x, x, y, y), duo_all(0), x, duo_all(1)),
                        .sine = y,
                        .flip = duo_load(&both_signs[pose_a->mirror + 2 * pose_b->mirror]),
                        .between = offset_between(pose_a, pose_b)};
    double extent = a->extent + b->extent, radius = a->radius + b->radius;
    bool off_center = a->off_center | b->off_center;
    if (AB_RARELY(off_center)) {
        ab_basis basis_a = basis_of(pose_a), basis_b = basis_of(pose_b);
        abut_vec between =
            boundary_corner(basis_apply(&basis_a, lanes_origin(a)),
                            basis_apply(&basis_b, lanes_origin(b)), duo_vec(pair->between));
        pair->between = duo_load(&between);
    }
    duo span = duo_abs(pair->between);
    pair->error = AB_LANE_ERROR * (extent + duo_x(span) + duo_y(span) + radius);
    if (AB_RARELY(off_center)) {
        pair->error += 4 * inline_rounding(a, pose_a, b, pose_b);
    }
    return extent > AB_LANE_SMALLEST;
}

// A quick rejection by bounding boxes. It asks for twice the distance at which the shapes could
// meet, because between near shapes a mispredicted branch costs more than the test saves.
AB_INLINE bool cores_are_far_apart(const relative_pose *pair, double radius) {
    double reach = pair->a->extent + pair->b->extent + radius + pair->error;
    return duo_at_most(duo_abs(pair->between), duo_all(2 * reach)) != DUO_BOTH;
}

#endif
