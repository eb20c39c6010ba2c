// The time of impact of a convex shape that moves in a straight line against another: the moment at
// which they begin to overlap. It is a ray cast from the origin against their Minkowski boundary
// (shape/minkowski_boundary.h), grown by both radii. Times are fractions of the displacement.
#ifndef ABUT_NARROW_CONVEX_TIME_OF_IMPACT_H
#define ABUT_NARROW_CONVEX_TIME_OF_IMPACT_H

#include "shape/minkowski_boundary.h"

typedef struct ab_impact {
    double t;
    abut_vec normal; // From `b` towards `a`.
    // Where corner meets corner, a second normal is as good as the first, and the neighbouring
    // solids decide between them. Unless `corner` or `graze` is set, it equals `normal`.
    abut_vec other_normal;
    bool corner; // Corner meets corner.
    // The path cuts into `b` by no more than a rounding error, and `other_normal` is the sideways
    // direction that would clear it.
    bool graze;
    bool curved;   // The impact is on a rounded corner, whose normal is less exact than a face's.
    abut_vec on_a; // The point of a's core that is nearest to `b`, from a's position.
} ab_impact;

// A vector in the direction of `v` with no rounding of its own: the unit vector if `v` lies along
// an axis, and otherwise `v` itself.
AB_INLINE abut_vec exact_direction(abut_vec v) {
    if (!vec_on_axis(v)) {
        return v;
    }
    return vec((v.x > 0) - (v.x < 0), (v.y > 0) - (v.y < 0));
}

// Whether a displacement is too short to have a direction.
AB_INLINE bool is_standstill(abut_vec delta) { return vec_largest(delta) < AB_TINY_COORDINATE; }

// The impact of a ray from the origin that is known to enter through `edge`, once that edge has
// been moved outwards by `radius`.
AB_INLINE void impact_at_edge(const ab_boundary_edge *edge, abut_vec delta, double radius,
                              ab_impact *impact) {
    double length = vec_length(edge->edge);
    abut_vec direction = vec(edge->edge.x / length, edge->edge.y / length);
    bool on_axis = vec_on_axis(edge->edge);
    abut_vec exact = on_axis ? direction : edge->edge;
    double ahead = vec_cross(exact, edge->from) - radius * (on_axis ? 1 : length);
    impact->t = ahead / vec_cross(exact, delta);
    impact->normal = impact->other_normal = vec_outward(direction);
    impact->corner = impact->graze = impact->curved = false;
    double along = vec_dot(vec_sub(vec_scale(delta, impact->t), edge->from), direction);
    abut_vec ends[2];
    bool flat = boundary_contact_on_a(edge, direction, length, clamp(along, 0, length), ends);
    impact->on_a = flat ? vec_middle(ends[0], ends[1]) : ends[0];
}

// Returns whether `a` hits `b` when it moves by `delta`. The shapes must not overlap at the start,
// and `delta` must not be a standstill. `impact` may be written on a miss too.
bool ab_find_impact(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact);

// The general case of ab_find_impact(), which tests every edge and corner of the boundary. The
// swept bounds of `a` must meet those of `b`. It is declared here so that a test can compare it
// with the closed form for axis-aligned cores.
bool ab_impact_by_boundary(const ab_convex *a, abut_vec delta, const ab_convex *b,
                           ab_impact *impact);

// The time at which `a`, moving along the whole line of `delta`, leaves `b`. It means something
// only if that line passes through `b`. `delta` must not be a standstill.
double ab_exit_time(const ab_convex *a, abut_vec delta, const ab_convex *b);

// The point of contact, in the world.
AB_INLINE abut_vec impact_point(const ab_impact *impact, abut_vec at, double radius,
                                abut_vec delta) {
    abut_vec on_surface = vec_along(impact->on_a, impact->normal, -radius);
    return vec_add(at, vec_along(on_surface, delta, impact->t));
}

#endif
