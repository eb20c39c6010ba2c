// A shape's support point (its farthest point along a direction), and its projection onto an axis.
// Both look at every vertex.
#include "shape/shape.h"

// The farthest point along a unit direction, relative to the pose's position. Of equally far
// points, the first is returned.
static abut_vec find_support_point(const abut_shape *shape, const abut_pose *pose,
                                   abut_vec direction) {
    ab_basis basis = basis_of(pose);
    abut_vec best = {0};
    double most = -INFINITY;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec vertex = basis_apply(&basis, piece.vertices[k]);
            double extent = vec_dot(vertex, direction) + piece.radius;
            if (extent > most) {
                most = extent;
                best = vec_along(vertex, direction, piece.radius);
            }
        }
    }
    return best;
}

abut_vec abut_shape_support(const abut_shape *shape, abut_pose pose, abut_vec direction) {
    double largest = vec_largest(direction);
    if (check_posed(shape, &pose) != ABUT_OK || check_vec(direction) != ABUT_OK || largest == 0) {
        return vec(NAN, NAN);
    }
    // Dividing by the larger coordinate first keeps a tiny direction from underflowing when
    // squared.
    direction = vec_unit(vec(direction.x / largest, direction.y / largest));
    return vec_add(pose.at, find_support_point(shape, &pose, direction));
}

abut_interval abut_shape_project(const abut_shape *shape, abut_pose pose, abut_vec axis) {
    if (vec_is_zero(axis) && check_posed(shape, &pose) == ABUT_OK) {
        return (abut_interval){0, 0};
    }
    return (abut_interval){vec_dot(abut_shape_support(shape, pose, vec_neg(axis)), axis),
                           vec_dot(abut_shape_support(shape, pose, axis), axis)};
}
