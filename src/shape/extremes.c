// How far a shape reaches: along a direction, and all round.
#include "shape/shape.h"

// Each round takes in the farthest vertex and the circle grows, so a handful is the rule.
enum { MOST_CIRCLE_ROUNDS = 200 };

// The farthest point along a unit direction, without the pose's position. Ties go to the first.
static abut_vec support(const abut_shape *shape, const abut_pose *pose, abut_vec direction) {
    ab_frame frame = frame_of(pose);
    abut_vec best = {0};
    double most = -INFINITY;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec vertex = frame_apply(&frame, piece.vertices[k]);
            double reach = vec_dot(vertex, direction) + piece.radius;
            if (reach > most) {
                most = reach;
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
    direction = vec_unit(vec(direction.x / largest, direction.y / largest));
    return vec_add(pose.at, support(shape, &pose, direction));
}

abut_interval abut_shape_project(const abut_shape *shape, abut_pose pose, abut_vec axis) {
    if (vec_is_zero(axis) && check_posed(shape, &pose) == ABUT_OK) {
        return (abut_interval){0, 0};
    }
    return (abut_interval){vec_dot(abut_shape_support(shape, pose, vec_neg(axis)), axis),
                           vec_dot(abut_shape_support(shape, pose, axis), axis)};
}

// The vertex that is farthest from `center`. `reach` gets how far the shape goes, radii included.
static abut_vec farthest_vertex(const abut_shape *shape, abut_vec center, double *reach) {
    abut_vec best = center;
    double most = -1;
    *reach = 0;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            double distance = vec_length(vec_sub(piece.vertices[k], center));
            best = distance > most ? piece.vertices[k] : best;
            most = greater(most, distance);
            *reach = greater(*reach, distance + piece.radius);
        }
    }
    return best;
}

// The centre of the circle through three points, or between two if c is one of them.
static abut_vec circle_center(abut_vec a, abut_vec b, abut_vec c) {
    abut_vec u = vec_sub(b, a), v = vec_sub(c, a);
    double twice_area = 2 * vec_cross(u, v);
    if (twice_area == 0) {
        return vec_middle(a, b);
    }
    abut_vec sum = vec_sub(vec_scale(u, vec_dot(v, v)), vec_scale(v, vec_dot(u, u)));
    return vec_add(a, vec_scale(vec_tangent(sum), 1 / twice_area));
}

// The smallest circle round three points and a new one has the new one on its edge. `held` becomes
// the points on that edge.
static abut_disc take_in(abut_vec held[3], abut_vec point) {
    abut_disc best = {point, INFINITY};
    abut_vec kept[2] = {point, point};
    for (size_t i = 0; i < 3; i++) {
        for (size_t k = i; k < 3; k++) {
            abut_disc disc = {circle_center(point, held[i], held[k]), 0};
            disc.radius = vec_length(vec_sub(point, disc.center));
            for (size_t n = 0; n < 3; n++) {
                disc.radius = greater(vec_length(vec_sub(held[n], disc.center)), disc.radius);
            }
            if (disc.radius < best.radius) {
                best = disc;
                kept[0] = held[i];
                kept[1] = held[k];
            }
        }
    }
    held[0] = point;
    held[1] = kept[0];
    held[2] = kept[1];
    return best;
}

abut_disc abut_shape_bounding_circle(const abut_shape *shape, abut_pose pose) {
    if (check_posed(shape, &pose) != ABUT_OK) {
        return (abut_disc){{NAN, NAN}, NAN};
    }
    abut_vec first = abut_shape_piece(shape, 0).vertices[0], held[] = {first, first, first};
    abut_disc disc = {first, 0};
    double reach = 0;
    abut_vec outside = farthest_vertex(shape, disc.center, &reach);
    for (int i = 0;
         i < MOST_CIRCLE_ROUNDS && vec_length(vec_sub(outside, disc.center)) > disc.radius; i++) {
        abut_disc larger = take_in(held, outside);
        if (!(larger.radius > disc.radius)) {
            break;
        }
        disc = larger;
        outside = farthest_vertex(shape, disc.center, &reach);
    }
    return (abut_disc){abut_pose_apply(pose, disc.center), reach};
}
