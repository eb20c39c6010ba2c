// The time of impact of two convex shapes that turn as they move, by conservative advancement.
//
// Each iteration of the conservative advancement improves the separating axis, bounds the height of
// every vertex along it by a parabola, and advances to the first root. Positions are measured from
// a's, to keep their accuracy far from the origin.
#include "narrow/convex/turning_impact.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/convex/time_of_impact.h"

// Shapes that pass so closely for so long that they need MOST_ADVANCES iterations count as hitting.
// After the first PLAIN_ADVANCES, the search also tries other axes while the shapes are still
// apart.
enum { MOST_ADVANCES = 4096, PLAIN_ADVANCES = 8 };

// One of the two shapes, at the time that the search has reached.
typedef struct turning_shape {
    const ab_convex *convex;
    ab_basis basis;
    abut_vec at; // Its position, measured from a's.
    double spin; // The radians that it turns between the times 0 and 1.
} turning_shape;

typedef struct advancement {
    turning_shape shapes[2]; // a, then b.
    abut_vec drift;          // a's displacement less b's.
    double radius;           // The sum of the two radii.
    double overlap_below;    // The signed distance below which they overlap: a little under zero.
    double near_within; // The signed distance within which a vertex is "near", and may have hit.
    double time_left;   // The time that is left to search.
} advancement;

typedef struct turning_axis {
    abut_vec normal; // From b towards a.
    size_t owner;    // The index of the shape that the axis turns with.
} turning_axis;

// What the parabolas along one axis show.
typedef struct axis_bound {
    double separation; // The least height of any vertex.
    double safe;       // The shapes do not overlap for this long.
    // If a near vertex is heading below `overlap_below`, the time until its height is zero.
    // Otherwise it is infinite.
    double time_to_hit;
    abut_vec point;      // The vertex that hits first, measured from a's position.
    uint32_t near_count; // How many vertices are near.
} axis_bound;

// The corner of the Minkowski difference that is nearest the origin, or ends the nearest edge.
typedef struct nearest_corner_pair {
    uint32_t vertices[2]; // The vertex of `a` and the vertex of `b` that make the corner.
    bool on_face;         // The nearest point is on an edge, well away from both of its ends.
} nearest_corner_pair;

AB_INLINE abut_vec turned_vertex(const turning_shape *shape, uint32_t i) {
    return basis_apply(&shape->basis, convex_unturned(shape->convex, i));
}

// The index of the vertex that lies farthest along a direction.
AB_INLINE uint32_t turned_support(const turning_shape *shape, abut_vec direction) {
    const ab_convex *convex = shape->convex;
    abut_vec local = vec(vec_dot(shape->basis.x, direction), vec_dot(shape->basis.y, direction));
    uint32_t best = 0;
    double farthest = vec_dot(convex->vertices[0], local);
    for (uint32_t i = 1; i < convex->count; i++) {
        double reach = vec_dot(convex->vertices[i], local);
        best = reach > farthest ? i : best;
        farthest = greater(reach, farthest);
    }
    return convex->mirror ? convex->count - 1 - best : best;
}

// The index of the vertex next to vertex `i`, clockwise or anticlockwise.
AB_INLINE uint32_t neighbor_vertex(const turning_shape *shape, uint32_t i, bool clockwise) {
    return clockwise ? convex_next(shape->convex, i) : (i > 0 ? i : shape->convex->count) - 1;
}

AB_INLINE abut_vec turned_edge(const turning_shape *shape, uint32_t from, uint32_t to) {
    return basis_apply(&shape->basis, vec_sub(convex_unturned(shape->convex, to),
                                              convex_unturned(shape->convex, from)));
}

// An upper bound on a vector's length, without a square root. 0.415 is just above sqrt(2) - 1.
AB_INLINE double length_upper_bound(abut_vec v) {
    return vec_largest(v) + 0.415 * lesser(fabs(v.x), fabs(v.y));
}

// The time t at which height + rate t - bend t^2 / 2 first falls below zero, or `most` if that is
// sooner.
AB_INLINE double time_to_fall(double height, double rate, double bend, double most) {
    if (height + most * (rate - bend * most / 2) >= 0) {
        return most;
    }
    double root = sqrt(rate * rate + 2 * bend * height);
    return rate < 0 ? 2 * height / (root - rate) : (root + rate) / bend;
}

// Bounds the height of each vertex along an axis by a parabola. `rate` is the height's derivative,
// and `bend` bounds its second derivative.
AB_INLINE axis_bound bound_along_axis(const advancement *state, turning_axis line) {
    const turning_shape *owner = &state->shapes[line.owner],
                        *other = &state->shapes[1 - line.owner];
    double sign = line.owner == 1 ? 1 : -1;
    abut_vec normal = vec_scale(line.normal, sign), drift = vec_scale(state->drift, sign);
    abut_vec offset = vec_sub(other->at, owner->at);
    double base =
        vec_dot(normal, vec_sub(offset, turned_vertex(owner, turned_support(owner, normal)))) -
        state->radius;
    double base_rate = vec_dot(normal, drift) + owner->spin * vec_cross(normal, offset);
    double spin = other->spin - owner->spin, own = fabs(owner->spin);
    // If the other shape does not turn, its vertices are measured from the owner's position, which
    // gives a tighter bound.
    abut_vec pivot = other->spin == 0 ? offset : vec(0, 0);
    double base_bend = own * (own * length_upper_bound(vec_sub(offset, pivot)) +
                              (2 + own * state->time_left) * length_upper_bound(drift));
    axis_bound bound = {.separation = INFINITY, .safe = state->time_left, .time_to_hit = INFINITY};
    for (uint32_t i = 0; i < other->convex->count; i++) {
        abut_vec vertex = basis_apply(&other->basis, other->convex->vertices[i]);
        double height = base + vec_dot(normal, vertex);
        double rate = base_rate + spin * vec_cross(vertex, normal);
        double bend = base_bend + spin * spin * length_upper_bound(vec_add(vertex, pivot));
        bound.separation = lesser(bound.separation, height);
        if (height > state->near_within) {
            bound.safe = time_to_fall(height, rate, bend, bound.safe);
            continue;
        }
        double room = greater(height - state->overlap_below, 0);
        double sinks = time_to_fall(room, rate, bend, state->time_left);
        bound.near_count++;
        bound.safe = lesser(bound.safe, sinks);
        if (sinks < state->time_left && rate <= 0 && rate * rate >= 2 * bend * room) {
            double time_to_hit = height > 0 ? time_to_fall(height, rate, bend, sinks) : 0;
            bound.point =
                time_to_hit < bound.time_to_hit ? vec_add(other->at, vertex) : bound.point;
            bound.time_to_hit = lesser(bound.time_to_hit, time_to_hit);
        }
    }
    return bound;
}

// Whether a's edge is the next along the Minkowski boundary, rather than b's. `heading` is the last
// edge, and `sign` is 1 for clockwise and -1 for anticlockwise.
AB_INLINE bool edge_of_a_is_next(abut_vec of_a, abut_vec of_b, abut_vec heading, double sign) {
    if (vec_is_zero(of_a) || vec_is_zero(of_b)) {
        return vec_is_zero(of_b);
    }
    return vec_dot(of_a, of_b) < 0 ? vec_dot(of_a, heading) > vec_dot(of_b, heading)
                                   : sign * vec_cross(of_a, of_b) > 0;
}

// Replaces a separating axis with the one along which the shapes are farthest apart. It starts at
// the Minkowski difference's support point for the axis, and follows the boundary for as long as
// that nears the origin.
AB_INLINE nearest_corner_pair improve_axis(const advancement *state, turning_axis *line) {
    const turning_shape *a = &state->shapes[0], *b = &state->shapes[1];
    uint32_t i = turned_support(a, vec_neg(line->normal)), j = turned_support(b, line->normal);
    abut_vec to_origin = vec_sub(turned_vertex(a, i), vec_add(b->at, turned_vertex(b, j)));
    bool clockwise = vec_cross(line->normal, to_origin) > 0;
    double sign = clockwise ? 1 : -1;
    abut_vec heading = vec_scale(vec_tangent(line->normal), sign);
    for (uint32_t left = a->convex->count + b->convex->count; left > 0; left--) {
        uint32_t next_i = neighbor_vertex(a, i, clockwise),
                 next_j = neighbor_vertex(b, j, clockwise);
        abut_vec of_a = turned_edge(a, next_i, i), of_b = turned_edge(b, j, next_j);
        bool takes_a = edge_of_a_is_next(of_a, of_b, heading, sign);
        heading = takes_a ? of_a : of_b;
        double along = vec_dot(to_origin, heading), square = vec_dot(heading, heading);
        if (along <= 0) {
            break;
        }
        if (2 * along > square) {
            i = takes_a ? next_i : i;
            j = takes_a ? j : next_j;
        }
        if (along < square) {
            double length = sqrt(square);
            *line = (turning_axis){vec_scale(vec_outward(heading), sign / length), takes_a ? 0 : 1};
            return (nearest_corner_pair){
                {i, j}, lesser(along, square - along) > 2 * state->near_within * length};
        }
        to_origin = vec_sub(to_origin, heading);
    }
    // Between two corners the axis is the line that joins them, unless they are too near to give a
    // direction.
    if (vec_dot(to_origin, line->normal) > state->near_within) {
        *line = (turning_axis){vec_scale(to_origin, 1 / vec_length(to_origin)),
                               fabs(a->spin) < fabs(b->spin) ? 0 : 1};
    }
    return (nearest_corner_pair){{i, j}, false};
}

AB_INLINE bool axis_shows_hit(const axis_bound *bound) { return bound->time_to_hit < INFINITY; }

// Switches `line` and `bound` to the axis `other`, if that separates the shapes, shows no hit, and
// either replaces a hit or allows a longer advance. Returns whether `other` separates them.
static bool try_axis(const advancement *state, turning_axis other, turning_axis *line,
                     axis_bound *bound) {
    axis_bound next = bound_along_axis(state, other);
    bool separates = next.separation >= state->overlap_below;
    if (separates && !axis_shows_hit(&next) && (axis_shows_hit(bound) || next.safe > bound->safe)) {
        *line = other;
        *bound = next;
    }
    return separates;
}

// Tries the same axis with the other owner, and the normals of the four faces that meet at
// `corner`. Where corners meet or faces lie flat, one axis may close while another stays open: a
// box that slides along a floor nears the side of the next tile, but stays above its top. Returns
// whether a face with a different normal separates the shapes too.
static AB_NOINLINE bool try_other_axes(const advancement *state, nearest_corner_pair corner,
                                       turning_axis *line, axis_bound *bound) {
    turning_axis first = *line;
    bool several = false;
    try_axis(state, (turning_axis){first.normal, 1 - first.owner}, line, bound);
    for (size_t k = 0; k < 4; k++) {
        const turning_shape *owner = &state->shapes[k / 2];
        uint32_t at = corner.vertices[k / 2], next = neighbor_vertex(owner, at, k % 2);
        if (next != at) {
            abut_vec edge = turned_edge(owner, at, next);
            abut_vec normal = vec_unit(vec_outward(k % 2 == k / 2 ? edge : vec_neg(edge)));
            several |= try_axis(state, (turning_axis){normal, k / 2}, line, bound) &&
                       vec_dot(normal, first.normal) < 1 - AB_TURNING_HIT_FRACTION;
        }
    }
    return several;
}

// The point at which the hitting vertex meets the owner. If the vertex is beyond the end of the
// owner's face, the point is that end.
static abut_vec turning_hit_point(const advancement *state, turning_axis line,
                                  const axis_bound *bound, bool on_face) {
    const turning_shape *owner = &state->shapes[line.owner];
    abut_vec normal = line.owner == 1 ? line.normal : vec_neg(line.normal);
    abut_vec point = vec_along(bound->point, normal, -state->shapes[1 - line.owner].convex->radius);
    if (on_face) {
        return point;
    }
    double top = vec_dot(normal, turned_vertex(owner, turned_support(owner, normal)));
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < owner->convex->count; i++) {
        abut_vec vertex = turned_vertex(owner, i);
        if (vec_dot(normal, vertex) >= top - state->near_within) {
            double along = vec_cross(normal, vec_sub(vec_add(owner->at, vertex), point));
            low = lesser(low, along);
            high = greater(high, along);
        }
    }
    return vec_along(point, vec_tangent(normal), clamp(0, low, high));
}

AB_INLINE ab_basis basis_turned(const ab_basis *basis, abut_vec turn) {
    return (ab_basis){vec_turned(basis->x, turn), vec_turned(basis->y, turn)};
}

ab_convex ab_moving_convex_at(const ab_moving_convex *moving, double t) {
    ab_convex convex = *moving->convex;
    convex.at = vec_along(convex.at, moving->travel.delta, t);
    if (moving->travel.angle * t != 0) {
        convex.basis = basis_turned(&convex.basis, turn_of(moving->travel.angle * t));
        convex.box = convex.count == 1;
        convex.core = bounds_empty();
        for (uint32_t i = 0; i < convex.count; i++) {
            convex.core = bounds_join(convex.core, bounds_at(convex_vertex(&convex, i)));
        }
    }
    return convex;
}

// Returns the radius of a circle that holds a shape at every angle of its turn. `center` gets the
// circle's centre, measured from the shape's position.
AB_INLINE double turning_circle(const ab_moving_convex *shape, abut_vec *center) {
    const ab_convex *convex = shape->convex;
    *center = shape->travel.angle == 0 ? bounds_center(convex->core) : vec(0, 0);
    abut_vec local = vec(vec_dot(convex->basis.x, *center), vec_dot(convex->basis.y, *center));
    double square = 0;
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec arm = vec_sub(convex->vertices[i], local);
        square = greater(square, vec_dot(arm, arm));
    }
    return (sqrt(square) + vec_largest(local) * 4 * AB_TURN_SLACK) * (1 + AB_TURN_SLACK) +
           convex->radius;
}

// Narrows the times from `first` to `last` to those at which the shapes' bounding circles meet, and
// returns whether any are left. `between` gets the vector from b's centre to a's at the first of
// those times.
AB_INLINE bool clip_to_circles(const ab_moving_convex *a, const ab_moving_convex *b, double margin,
                               double *first, double *last, abut_vec *between) {
    abut_vec center_a, center_b, drift = vec_sub(a->travel.delta, b->travel.delta);
    double reach = turning_circle(a, &center_a) + turning_circle(b, &center_b) + margin;
    abut_vec start = vec_add(vec_sub(a->convex->at, b->convex->at), vec_sub(center_a, center_b));
    double square = vec_dot(drift, drift), aside = vec_cross(start, drift);
    double inside = reach * reach * square - aside * aside;
    if (is_standstill(drift) ? vec_dot(start, start) > reach * reach : inside < 0) {
        return false;
    }
    if (!is_standstill(drift)) {
        double ahead = -vec_dot(start, drift), half = sqrt(inside);
        *first = greater(*first, (ahead - half) / square);
        *last = lesser(*last, (ahead + half) / square);
    }
    *between = vec_along(start, drift, *first);
    return *first <= *last;
}

AB_INLINE void advance_shapes_to(advancement *state, const ab_moving_convex *a,
                                 const ab_moving_convex *b, double t) {
    state->shapes[1].at = vec_along(vec_sub(b->convex->at, a->convex->at), state->drift, -t);
    for (size_t k = 0; k < 2; k++) {
        turning_shape *shape = &state->shapes[k];
        if (shape->spin != 0) {
            shape->basis = basis_turned(&shape->convex->basis, turn_of(shape->spin * t));
        }
    }
}

// The axis to start from. The line between the centres usually separates the shapes, and otherwise
// the signed distance gives an axis. If the shapes already overlap, the thresholds are lowered by
// that depth, so that only going deeper is a hit.
AB_INLINE turning_axis first_turning_axis(advancement *state, const ab_moving_convex *a,
                                          const ab_moving_convex *b, double t, abut_vec between) {
    const turning_shape *own = &state->shapes[0], *other = &state->shapes[1];
    if (!is_standstill(between)) {
        abut_vec normal = vec_scale(between, 1 / vec_length(between));
        abut_vec apart =
            vec_sub(turned_vertex(own, turned_support(own, vec_neg(normal))),
                    vec_add(other->at, turned_vertex(other, turned_support(other, normal))));
        if (vec_dot(apart, normal) > state->radius) {
            return (turning_axis){normal, 1};
        }
    }
    ab_convex there_a = ab_moving_convex_at(a, t), there_b = ab_moving_convex_at(b, t);
    ab_signed_distance measured;
    ab_measure_signed_distance(&there_a, &there_b, &measured);
    double height = 0 - penetration_depth(&measured, &there_a, &there_b);
    state->overlap_below = lesser(state->overlap_below, height + state->overlap_below / 16);
    state->near_within += lesser(height, 0);
    return (turning_axis){measured.normal, 1};
}

AB_INLINE void begin_advancement(advancement *state, const ab_moving_convex *a,
                                 const ab_moving_convex *b) {
    const ab_convex *own = a->convex, *other = b->convex;
    state->shapes[0] = (turning_shape){own, own->basis, {0, 0}, a->travel.angle};
    state->shapes[1] = (turning_shape){other, other->basis, {0, 0}, b->travel.angle};
    state->drift = vec_sub(a->travel.delta, b->travel.delta);
    state->radius = own->radius + other->radius;
    double size = lesser(convex_size(own), convex_size(other));
    double lengths = vec_largest(state->drift) + bounds_magnitude(own->core) +
                     (b->travel.angle != 0 ? bounds_magnitude(other->core) : 0);
    double slack = touch_tolerance(greater(convex_magnitude(own), convex_magnitude(other)),
                                   convex_size(own), convex_size(other)) /
                       2 +
                   rounding_error(0, lengths) / 4;
    state->overlap_below = -slack;
    state->near_within = slack + AB_TURNING_HIT_FRACTION * size;
}

// Whether `a` may slide past what it only grazes. A point could slip through an internal edge, and
// a segment through a shape with no area, so those two hit whatever they graze.
AB_INLINE bool may_graze(const ab_convex *a, const ab_convex *b) {
    return convex_has_area(a) || (a->count > 1 && convex_has_area(b));
}

// The impact at which the search ends, at the time `t` or just after it.
AB_INLINE ab_turning_impact turning_impact_after(const advancement *state,
                                                 const ab_moving_convex *a, double t,
                                                 turning_axis line, axis_bound bound,
                                                 bool on_face) {
    const turning_shape *other = &state->shapes[1 - line.owner];
    if (!axis_shows_hit(&bound)) {
        abut_vec towards = line.owner == 0 ? line.normal : vec_neg(line.normal);
        bound.point = vec_add(other->at, turned_vertex(other, turned_support(other, towards)));
    }
    double rest = axis_shows_hit(&bound) ? lesser(bound.time_to_hit, bound.safe) : 0;
    abut_vec point = turning_hit_point(state, line, &bound, on_face);
    return (ab_turning_impact){t + rest, vec_add(line.normal, vec(0, 0)),
                               vec_add(a->convex->at, vec_along(point, a->travel.delta, t)), false};
}

bool ab_find_turning_impact(const ab_moving_convex *a, const ab_moving_convex *b, double first,
                            ab_turning_impact *impact) {
    advancement state;
    abut_vec between;
    double t = first, last = 1;
    begin_advancement(&state, a, b);
    if (!clip_to_circles(a, b, state.near_within, &t, &last, &between)) {
        return false;
    }
    advance_shapes_to(&state, a, b, t);
    turning_axis line = first_turning_axis(&state, a, b, t, between);
    bool began_in_touch = true;
    for (int iteration = 0;; iteration++) {
        state.time_left = last - t;
        turning_axis kept = line;
        nearest_corner_pair corner = improve_axis(&state, &line);
        axis_bound bound = bound_along_axis(&state, line);
        // Under rounding the new axis may not separate the shapes. The last one is known to.
        if (AB_RARELY(bound.separation < state.overlap_below)) {
            line = kept;
            bound = bound_along_axis(&state, line);
            corner.on_face = false;
        }
        began_in_touch &= bound.separation <= state.near_within && (iteration > 0 || t == first);
        bool on_face = corner.on_face && bound.near_count == 1, several = false;
        if (bound.safe < state.time_left &&
            (bound.near_count > 0 ? !on_face : iteration >= PLAIN_ADVANCES) &&
            (bound.near_count == 0 || began_in_touch || may_graze(a->convex, b->convex))) {
            several = try_other_axes(&state, corner, &line, &bound);
        }
        if (bound.safe >= state.time_left) {
            return false;
        }
        double spin = state.shapes[line.owner].spin;
        if (axis_shows_hit(&bound) || iteration == MOST_ADVANCES || t + bound.safe == t) {
            *impact = turning_impact_after(&state, a, t, line, bound, on_face);
            impact->corner = several;
            return true;
        }
        t += bound.safe;
        advance_shapes_to(&state, a, b, t);
        line.normal = spin != 0 ? vec_turned(line.normal, turn_of(spin * bound.safe)) : line.normal;
    }
}
