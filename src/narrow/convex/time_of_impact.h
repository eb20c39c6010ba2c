// Where one convex shape, moved in a line, begins to overlap another: a ray against their rim.
#ifndef ABUT_NARROW_CONVEX_TIME_OF_IMPACT_H
#define ABUT_NARROW_CONVEX_TIME_OF_IMPACT_H

#include "shape/minkowski_boundary.h"

typedef struct ab_impact {
    double t;
    abut_vec normal;
    // Where corner meets corner, a second normal is as good as the first, and the solids around
    // decide between them. Otherwise it equals `normal`.
    abut_vec other_normal;
    bool corner;
    // The path cuts in by no more than rounding, and `other_normal` is the way past.
    bool graze;
    bool curved;   // On a rounded corner, whose normal is less exact than a face's.
    abut_vec on_a; // Where a's core is nearest b, without a's position.
} ab_impact;

// `v`, or the unit vector if it lies on an axis: a product with either is as exact as can be.
AB_INLINE abut_vec exact_direction(abut_vec v) {
    if (!vec_on_axis(v)) {
        return v;
    }
    return vec((v.x > 0) - (v.x < 0), (v.y > 0) - (v.y < 0));
}

// Whether a move is too short to have a direction.
AB_INLINE bool is_standstill(abut_vec delta) { return vec_largest(delta) < AB_TINY_COORDINATE; }

// The impact of a ray that is known to enter through this edge, pushed out by `radius`.
AB_INLINE void impact_at_edge(const ab_rim_edge *edge, abut_vec delta, double radius,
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
    bool flat = rim_touch_on_a(edge, direction, length, clamp(along, 0, length), ends);
    impact->on_a = flat ? vec_middle(ends[0], ends[1]) : ends[0];
}

// For shapes that do not overlap at the start, and a move that is no standstill. A miss may write
// `impact` too.
bool ab_find_impact(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact);

// Its general route, for shapes whose bounds the move meets. In front of it stand a test of the
// shapes' extents across the move, and a closed form for axis-aligned cores.
bool ab_impact_by_rim(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact);

// When a move that is no standstill leaves `b` for good, if its line passes through it at all.
double ab_exit_time(const ab_convex *a, abut_vec delta, const ab_convex *b);

// The point of contact, in the world.
AB_INLINE abut_vec impact_point(const ab_impact *impact, abut_vec at, double radius,
                                abut_vec delta) {
    abut_vec on_surface = vec_along(impact->on_a, impact->normal, -radius);
    return vec_add(at, vec_along(on_surface, delta, impact->t));
}

#endif
