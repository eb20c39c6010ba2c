// The time of impact of two convex shapes that turn, by conservative advancement.
//
// Take a separating axis, and let it turn with one of the shapes, its owner. The height of each
// vertex of the other shape above the owner then has a known rate, and a bound on how fast that
// rate can change. So it stays above a parabola, and time can safely go on to the first root of
// those parabolas. There the axis is chosen again. No overlap can lie between two steps, however
// brief, and near a hit the steps converge as Newton's method does.
//
//      height |`.
//             |  `.`-.__      the vertex
//             |    \    `-.
//             +-----\------`---- time
//                    the parabola, and the step
#include "narrow/convex/turning_impact.h"

#include "narrow/convex/signed_distance.h"

// Shapes that pass so closely for so long that they need this many steps count as meeting. After
// the first few, every step looks for a better axis.
enum { MOST_STEPS = 4096, PLAIN_STEPS = 8 };

// One of the two shapes, at the time that the search has reached.
typedef struct side {
    const ab_convex *convex;
    ab_frame frame;
    abut_vec at; // From a's position.
    double spin; // Radians in the whole time.
} side;

typedef struct search {
    side sides[2];  // a, then b.
    abut_vec drift; // Of a, as b sees it.
    double radius;  // Of both.
    double floor;   // The gap below which they overlap. It is a little under zero.
    double near;    // The gap within which they may have met.
    double left;    // Of the time.
} search;

typedef struct axis {
    abut_vec normal; // From b towards a.
    size_t owner;    // The side that it turns with.
} axis;

// What an axis shows.
typedef struct outlook {
    double gap;
    double safe;  // They do not overlap for this long.
    double touch; // If a near vertex is sure to go below the floor: when it gets to a gap of zero.
    abut_vec point; // That vertex, from a's position.
    uint32_t near_count;
} outlook;

// The corner of the Minkowski difference that is nearest the origin, or ends the nearest edge.
typedef struct nearest {
    uint32_t vertices[2];
    bool on_face; // The nearest point is well inside that edge.
} nearest;

AB_INLINE abut_vec vertex_of(const side *shape, uint32_t i) {
    return frame_apply(&shape->frame, convex_unturned(shape->convex, i));
}

AB_INLINE uint32_t support_of(const side *shape, abut_vec direction) {
    const ab_convex *convex = shape->convex;
    abut_vec local = vec(vec_dot(shape->frame.x, direction), vec_dot(shape->frame.y, direction));
    uint32_t best = 0;
    double farthest = vec_dot(convex->vertices[0], local);
    for (uint32_t i = 1; i < convex->count; i++) {
        double reach = vec_dot(convex->vertices[i], local);
        best = reach > farthest ? i : best;
        farthest = greater(reach, farthest);
    }
    return convex->mirror ? convex->count - 1 - best : best;
}

// The vertex after this one, clockwise or not.
AB_INLINE uint32_t neighbor_of(const side *shape, uint32_t i, bool clockwise) {
    return clockwise ? convex_next(shape->convex, i) : (i > 0 ? i : shape->convex->count) - 1;
}

AB_INLINE abut_vec edge_between(const side *shape, uint32_t from, uint32_t to) {
    return frame_apply(&shape->frame, vec_sub(convex_unturned(shape->convex, to),
                                              convex_unturned(shape->convex, from)));
}

// At least a vector's length, without a square root.
AB_INLINE double length_bound(abut_vec v) {
    return vec_largest(v) + 0.415 * lesser(fabs(v.x), fabs(v.y));
}

// When height + rate t - bend t^2 / 2 first falls below zero, if that is before `most`.
AB_INLINE double time_to_fall(double height, double rate, double bend, double most) {
    if (height + most * (rate - bend * most / 2) >= 0) {
        return most;
    }
    double root = sqrt(rate * rate + 2 * bend * height);
    return rate < 0 ? 2 * height / (root - rate) : (root + rate) / bend;
}

AB_INLINE outlook look_along(const search *state, axis line) {
    const side *owner = &state->sides[line.owner], *other = &state->sides[1 - line.owner];
    double sign = line.owner == 1 ? 1 : -1;
    abut_vec normal = vec_scale(line.normal, sign), drift = vec_scale(state->drift, sign);
    abut_vec offset = vec_sub(other->at, owner->at);
    double base = vec_dot(normal, vec_sub(offset, vertex_of(owner, support_of(owner, normal)))) -
                  state->radius;
    double base_rate = vec_dot(normal, drift) + owner->spin * vec_cross(normal, offset);
    double spin = other->spin - owner->spin, own = fabs(owner->spin);
    // A shape that does not turn may as well pivot on the owner, which keeps the bound tight.
    abut_vec pivot = other->spin == 0 ? offset : vec(0, 0);
    double base_bend = own * (own * length_bound(vec_sub(offset, pivot)) +
                              (2 + own * state->left) * length_bound(drift));
    outlook seen = {.gap = INFINITY, .safe = state->left, .touch = INFINITY};
    for (uint32_t i = 0; i < other->convex->count; i++) {
        abut_vec vertex = frame_apply(&other->frame, other->convex->vertices[i]);
        double height = base + vec_dot(normal, vertex);
        double rate = base_rate + spin * vec_cross(vertex, normal);
        double bend = base_bend + spin * spin * length_bound(vec_add(vertex, pivot));
        seen.gap = lesser(seen.gap, height);
        if (height > state->near) {
            seen.safe = time_to_fall(height, rate, bend, seen.safe);
            continue;
        }
        double room = greater(height - state->floor, 0);
        double sinks = time_to_fall(room, rate, bend, state->left);
        seen.near_count++;
        seen.safe = lesser(seen.safe, sinks);
        if (sinks < state->left && rate <= 0 && rate * rate >= 2 * bend * room) {
            double touch = height > 0 ? time_to_fall(height, rate, bend, sinks) : 0;
            seen.point = touch < seen.touch ? vec_add(other->at, vertex) : seen.point;
            seen.touch = lesser(seen.touch, touch);
        }
    }
    return seen;
}

// Of two edges of the Minkowski difference that could come next, whether a's does.
AB_INLINE bool comes_first(abut_vec of_a, abut_vec of_b, abut_vec heading, double sign) {
    if (vec_is_zero(of_a) || vec_is_zero(of_b)) {
        return vec_is_zero(of_b);
    }
    return vec_dot(of_a, of_b) < 0 ? vec_dot(of_a, heading) > vec_dot(of_b, heading)
                                   : sign * vec_cross(of_a, of_b) > 0;
}

// Turns a separating axis into the best one. It starts at the corner of the Minkowski difference
// that the axis touches, and walks along the boundary for as long as that nears the origin.
AB_INLINE nearest improve_axis(const search *state, axis *line) {
    const side *a = &state->sides[0], *b = &state->sides[1];
    uint32_t i = support_of(a, vec_neg(line->normal)), j = support_of(b, line->normal);
    abut_vec to_origin = vec_sub(vertex_of(a, i), vec_add(b->at, vertex_of(b, j)));
    bool clockwise = vec_cross(line->normal, to_origin) > 0;
    double sign = clockwise ? 1 : -1;
    abut_vec heading = vec_scale(vec_tangent(line->normal), sign);
    for (uint32_t left = a->convex->count + b->convex->count; left > 0; left--) {
        uint32_t next_i = neighbor_of(a, i, clockwise), next_j = neighbor_of(b, j, clockwise);
        abut_vec of_a = edge_between(a, next_i, i), of_b = edge_between(b, j, next_j);
        bool takes_a = comes_first(of_a, of_b, heading, sign);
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
            *line = (axis){vec_scale(vec_outward(heading), sign / length), takes_a ? 0 : 1};
            return (nearest){{i, j}, lesser(along, square - along) > 2 * state->near * length};
        }
        to_origin = vec_sub(to_origin, heading);
    }
    // Two corners that all but touch have no direction between them.
    if (vec_dot(to_origin, line->normal) > state->near) {
        *line = (axis){vec_scale(to_origin, 1 / vec_length(to_origin)),
                       fabs(a->spin) < fabs(b->spin) ? 0 : 1};
    }
    return (nearest){{i, j}, false};
}

AB_INLINE bool is_closing(const outlook *seen) { return seen->touch < INFINITY; }

// Takes another axis, if that separates the shapes too, and for longer. Returns whether it does
// separate them.
static bool try_axis(const search *state, axis other, axis *line, outlook *seen) {
    outlook next = look_along(state, other);
    bool separates = next.gap >= state->floor;
    if (separates && !is_closing(&next) && (is_closing(seen) || next.safe > seen->safe)) {
        *line = other;
        *seen = next;
    }
    return separates;
}

// Where corners meet or faces lie flat, one axis may close while another stays open: a box that
// slides along a floor nears the side of the next tile, but stays above its top. Returns whether
// faces that look different ways separate the shapes.
static AB_NOINLINE bool try_other_axes(const search *state, nearest corner, axis *line,
                                       outlook *seen) {
    axis first = *line;
    bool several = false;
    try_axis(state, (axis){first.normal, 1 - first.owner}, line, seen);
    for (size_t k = 0; k < 4; k++) {
        const side *owner = &state->sides[k / 2];
        uint32_t at = corner.vertices[k / 2], next = neighbor_of(owner, at, k % 2);
        if (next != at) {
            abut_vec edge = edge_between(owner, at, next);
            abut_vec normal = vec_unit(vec_outward(k % 2 == k / 2 ? edge : vec_neg(edge)));
            several |= try_axis(state, (axis){normal, k / 2}, line, seen) &&
                       vec_dot(normal, first.normal) < 1 - AB_MEETING_SHARE;
        }
    }
    return several;
}

// Where the vertex that closes meets the owner. If it overhangs a face, that is the face's end.
static abut_vec meeting_point(const search *state, axis line, const outlook *seen, bool on_face) {
    const side *owner = &state->sides[line.owner];
    abut_vec normal = line.owner == 1 ? line.normal : vec_neg(line.normal);
    abut_vec point = vec_along(seen->point, normal, -state->sides[1 - line.owner].convex->radius);
    if (on_face) {
        return point;
    }
    double top = vec_dot(normal, vertex_of(owner, support_of(owner, normal)));
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < owner->convex->count; i++) {
        abut_vec vertex = vertex_of(owner, i);
        if (vec_dot(normal, vertex) >= top - state->near) {
            double along = vec_cross(normal, vec_sub(vec_add(owner->at, vertex), point));
            low = lesser(low, along);
            high = greater(high, along);
        }
    }
    return vec_along(point, vec_tangent(normal), clamp(0, low, high));
}

AB_INLINE ab_frame frame_turned(const ab_frame *frame, abut_vec turn) {
    return (ab_frame){vec_turned(frame->x, turn), vec_turned(frame->y, turn)};
}

ab_convex ab_traveler_at(const ab_traveler *traveler, double t) {
    ab_convex convex = *traveler->convex;
    convex.at = vec_along(convex.at, traveler->travel.delta, t);
    if (traveler->travel.angle * t != 0) {
        convex.frame = frame_turned(&convex.frame, turn_of(traveler->travel.angle * t));
        convex.box = convex.count == 1;
        convex.core = bounds_empty();
        for (uint32_t i = 0; i < convex.count; i++) {
            convex.core = bounds_join(convex.core, bounds_at(convex_vertex(&convex, i)));
        }
    }
    return convex;
}

// A circle that holds a shape all the way. Its centre is measured from the shape's position.
AB_INLINE double circle_around(const ab_traveler *shape, abut_vec *center) {
    const ab_convex *convex = shape->convex;
    *center = shape->travel.angle == 0 ? bounds_center(convex->core) : vec(0, 0);
    abut_vec local = vec(vec_dot(convex->frame.x, *center), vec_dot(convex->frame.y, *center));
    double square = 0;
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec arm = vec_sub(convex->vertices[i], local);
        square = greater(square, vec_dot(arm, arm));
    }
    return (sqrt(square) + vec_largest(local) * 4 * AB_TURN_SLACK) * (1 + AB_TURN_SLACK) +
           convex->radius;
}

// Narrows the times to those at which the circles around the shapes meet. `between` gets the way
// from b's centre to a's, at the first of them.
AB_INLINE bool clip_to_circles(const ab_traveler *a, const ab_traveler *b, double margin,
                               double *first, double *last, abut_vec *between) {
    abut_vec center_a, center_b, drift = vec_sub(a->travel.delta, b->travel.delta);
    double reach = circle_around(a, &center_a) + circle_around(b, &center_b) + margin;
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

AB_INLINE void move_to(search *state, const ab_traveler *a, const ab_traveler *b, double t) {
    state->sides[1].at = vec_along(vec_sub(b->convex->at, a->convex->at), state->drift, -t);
    for (size_t k = 0; k < 2; k++) {
        side *shape = &state->sides[k];
        if (shape->spin != 0) {
            shape->frame = frame_turned(&shape->convex->frame, turn_of(shape->spin * t));
        }
    }
}

// An axis to start from. The line between the centres mostly separates the shapes. If they overlap,
// this lowers the floor to where they are.
AB_INLINE axis first_axis(search *state, const ab_traveler *a, const ab_traveler *b, double t,
                          abut_vec between) {
    const side *own = &state->sides[0], *other = &state->sides[1];
    if (!is_standstill(between)) {
        abut_vec normal = vec_scale(between, 1 / vec_length(between));
        abut_vec apart = vec_sub(vertex_of(own, support_of(own, vec_neg(normal))),
                                 vec_add(other->at, vertex_of(other, support_of(other, normal))));
        if (vec_dot(apart, normal) > state->radius) {
            return (axis){normal, 1};
        }
    }
    ab_convex there_a = ab_traveler_at(a, t), there_b = ab_traveler_at(b, t);
    ab_gap gap;
    ab_measure_gap(&there_a, &there_b, &gap);
    double height = gap.distance - state->radius;
    state->floor = lesser(state->floor, height + state->floor / 16);
    state->near += lesser(height, 0);
    return (axis){gap.normal, 1};
}

AB_INLINE void begin_search(search *state, const ab_traveler *a, const ab_traveler *b) {
    const ab_convex *own = a->convex, *other = b->convex;
    state->sides[0] = (side){own, own->frame, {0, 0}, a->travel.angle};
    state->sides[1] = (side){other, other->frame, {0, 0}, b->travel.angle};
    state->drift = vec_sub(a->travel.delta, b->travel.delta);
    state->radius = own->radius + other->radius;
    double size = lesser(convex_size(own), convex_size(other));
    double lengths = vec_largest(state->drift) + bounds_magnitude(own->core) +
                     (b->travel.angle != 0 ? bounds_magnitude(other->core) : 0);
    double slack = touch_tolerance(greater(convex_magnitude(own), convex_magnitude(other)),
                                   convex_size(own), convex_size(other)) /
                       2 +
                   rounding_error(0, lengths) / 4;
    state->floor = -slack;
    state->near = slack + AB_MEETING_SHARE * size;
}

// A point could slip through a seam, and a segment through another, so these meet what they graze.
AB_INLINE bool may_graze(const ab_convex *a, const ab_convex *b) {
    return convex_has_area(a) || (a->count > 1 && convex_has_area(b));
}

// The impact that the search has come to at the time `t`, or is about to.
AB_INLINE ab_turning_impact impact_after(const search *state, const ab_traveler *a, double t,
                                         axis line, outlook seen, bool on_face) {
    const side *other = &state->sides[1 - line.owner];
    if (!is_closing(&seen)) {
        abut_vec towards = line.owner == 0 ? line.normal : vec_neg(line.normal);
        seen.point = vec_add(other->at, vertex_of(other, support_of(other, towards)));
    }
    double rest = is_closing(&seen) ? lesser(seen.touch, seen.safe) : 0;
    abut_vec point = meeting_point(state, line, &seen, on_face);
    return (ab_turning_impact){t + rest, vec_add(line.normal, vec(0, 0)),
                               vec_add(a->convex->at, vec_along(point, a->travel.delta, t)), false};
}

bool ab_find_turning_impact(const ab_traveler *a, const ab_traveler *b, double first,
                            ab_turning_impact *impact) {
    search state;
    abut_vec between;
    double t = first, last = 1;
    begin_search(&state, a, b);
    if (!clip_to_circles(a, b, state.near, &t, &last, &between)) {
        return false;
    }
    move_to(&state, a, b, t);
    axis line = first_axis(&state, a, b, t, between);
    bool began_in_touch = true;
    for (int step = 0;; step++) {
        state.left = last - t;
        axis kept = line;
        nearest corner = improve_axis(&state, &line);
        outlook seen = look_along(&state, line);
        if (AB_RARELY(seen.gap < state.floor)) {
            line = kept;
            seen = look_along(&state, line);
            corner.on_face = false;
        }
        began_in_touch &= seen.gap <= state.near && (step > 0 || t == first);
        bool on_face = corner.on_face && seen.near_count == 1, several = false;
        if (seen.safe < state.left && (seen.near_count > 0 ? !on_face : step >= PLAIN_STEPS) &&
            (seen.near_count == 0 || began_in_touch || may_graze(a->convex, b->convex))) {
            several = try_other_axes(&state, corner, &line, &seen);
        }
        if (seen.safe >= state.left) {
            return false;
        }
        double spin = state.sides[line.owner].spin;
        if (is_closing(&seen) || step == MOST_STEPS || t + seen.safe == t) {
            *impact = impact_after(&state, a, t, line, seen, on_face);
            impact->corner = several;
            return true;
        }
        t += seen.safe;
        move_to(&state, a, b, t);
        line.normal = spin != 0 ? vec_turned(line.normal, turn_of(spin * seen.safe)) : line.normal;
    }
}
