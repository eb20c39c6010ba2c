// The smallest enclosing circle of a shape, by the Elzinga-Hearn method. A circle is defined by up
// to three vertices on its edge. Each round finds the vertex that is farthest from the centre, and
// grows the circle to the smallest one that holds that vertex and the defining ones.
#include "shape/shape.h"

// A safety limit. The circle grows in every round, and a handful of rounds is usual.
enum { MOST_CIRCLE_ROUNDS = 200 };

// Returns the vertex that is farthest from `center`. Sets `*radius` to the radius of the circle
// about `center` that holds the whole shape, including the pieces' own radii.
static abut_vec farthest_vertex(const abut_shape *shape, abut_vec center, double *radius) {
    abut_vec best = center;
    double most = -1;
    *radius = 0;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            double distance = vec_length(vec_sub(piece.vertices[k], center));
            best = distance > most ? piece.vertices[k] : best;
            most = greater(most, distance);
            *radius = greater(*radius, distance + piece.radius);
        }
    }
    return best;
}

// The centre of the circle through three points. If the points are collinear, as when `c` repeats
// one of the others, the result is the midpoint of `a` and `b`.
static abut_vec circle_center(abut_vec a, abut_vec b, abut_vec c) {
    abut_vec u = vec_sub(b, a), v = vec_sub(c, a);
    double twice_area = 2 * vec_cross(u, v);
    if (twice_area == 0) {
        return vec_middle(a, b);
    }
    abut_vec sum = vec_sub(vec_scale(u, vec_dot(v, v)), vec_scale(v, vec_dot(u, u)));
    return vec_add(a, vec_scale(vec_tangent(sum), 1 / twice_area));
}

// Returns the smallest circle that holds the three `defining` points and `point`, which is outside
// their circle. The new circle passes through `point` and one or two of the others, so every such
// choice is tried. `defining` is updated to the chosen points.
static abut_disc grow_circle_to_point(abut_vec defining[3], abut_vec point) {
    abut_disc best = {point, INFINITY};
    abut_vec kept[2] = {point, point};
    for (size_t i = 0; i < 3; i++) {
        for (size_t k = i; k < 3; k++) {
            abut_disc disc = {circle_center(point, defining[i], defining[k]), 0};
            disc.radius = vec_length(vec_sub(point, disc.center));
            for (size_t n = 0; n < 3; n++) {
                disc.radius = greater(vec_length(vec_sub(defining[n], disc.center)), disc.radius);
            }
            if (disc.radius < best.radius) {
                best = disc;
                kept[0] = defining[i];
                kept[1] = defining[k];
            }
        }
    }
    defining[0] = point;
    defining[1] = kept[0];
    defining[2] = kept[1];
    return best;
}

abut_disc abut_shape_bounding_circle(const abut_shape *shape, abut_pose pose) {
    if (check_posed(shape, &pose) != ABUT_OK) {
        return (abut_disc){{NAN, NAN}, NAN};
    }
    abut_vec first = abut_shape_piece(shape, 0).vertices[0], defining[] = {first, first, first};
    abut_disc disc = {first, 0};
    double radius = 0;
    abut_vec outside = farthest_vertex(shape, disc.center, &radius);
    for (int i = 0;
         i < MOST_CIRCLE_ROUNDS && vec_length(vec_sub(outside, disc.center)) > disc.radius; i++) {
        abut_disc larger = grow_circle_to_point(defining, outside);
        if (!(larger.radius > disc.radius)) {
            break;
        }
        disc = larger;
        outside = farthest_vertex(shape, disc.center, &radius);
    }
    return (abut_disc){abut_pose_apply(pose, disc.center), radius};
}
