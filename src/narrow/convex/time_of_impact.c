#include "narrow/convex/time_of_impact.h"

#include "base/simd/duo.h"
#include "narrow/convex/signed_distance.h"

// A call that is closer than these shares of a pair's place and size is left to the walk round its
// rim. Both are far above pair_tolerance().
#define CLOSE_BY_PLACE 0x1p-44
#define CLOSE_BY_SIZE 0x1p-30

// The line of a move, and what it has met of a rim so far.
typedef struct ray {
    abut_vec delta, heading;
    double heading_length, radius;
    double noise;               // Of a sideways measure.
    double leftmost, rightmost; // The rim's extent across the line, times heading_length.
    double exit;
    ab_impact entry, curved_entry;
} ray;

// Of two faces that meet at the point of impact, the one that turns the move less leads.
static void offer_face(ray *line, const ab_impact *face, bool at_end) {
    ab_impact *entry = &line->entry;
    if (at_end && entry->corner) {
        bool leads = vec_dot(face->normal, line->delta) > vec_dot(entry->normal, line->delta);
        entry->other_normal = leads ? entry->normal : face->normal;
        entry->normal = leads ? face->normal : entry->normal;
    } else if (face->t < entry->t) {
        *entry = *face;
        entry->corner = at_end;
    }
}

static void meet_edge(ray *line, const ab_rim_edge *edge) {
    double from = vec_cross(line->heading, edge->from), to = vec_cross(line->heading, edge->to);
    double facing = vec_cross(exact_direction(edge->edge), line->delta);
    if (facing == 0) {
        return;
    }
    double shift = 0;
    if (line->radius > 0) {
        shift = line->radius * vec_cross(line->heading, vec_unit(vec_outward(edge->edge)));
    }
    double low = lesser(from, to) + shift, high = greater(from, to) + shift;
    if (low > line->noise || high < -line->noise) {
        return;
    }
    ab_impact face;
    impact_at_edge(edge, line->delta, line->radius, &face);
    // A line that all but lies in the edge's own could cross that anywhere.
    double square = vec_dot(line->delta, line->delta);
    double out = line->radius * vec_dot(face.normal, line->delta);
    double first = (vec_dot(edge->from, line->delta) + out) / square;
    double last = (vec_dot(edge->to, line->delta) + out) / square;
    if (!vec_on_axis(edge->edge) || low > 0 || high < 0) {
        face.t = clamp(face.t, lesser(first, last), greater(first, last));
    }
    line->exit = greater(line->exit, face.t);
    if (facing > 0) {
        offer_face(line, &face, line->radius == 0 && (low >= -line->noise || high <= line->noise));
    }
}

// Where a move of this length enters the circle about a corner that is `aside` of its line, but for
// `on_a`; and when it leaves.
AB_INLINE void impact_at_circle(abut_vec forward, double aside, double radius, abut_vec corner,
                                double length, double *exit, ab_impact *impact) {
    double half_chord = sqrt((radius - aside) * (radius + aside)), ahead = vec_dot(forward, corner);
    duo normal = duo_from(vec_along(vec_scale(vec_outward(forward), aside), forward, -half_chord));
    normal = duo_add(duo_div(normal, duo_all(sqrt(duo_x(duo_dot(normal, normal))))), duo_all(0));
    *exit = (ahead + half_chord) / length;
    impact->t = (ahead - half_chord) / length;
    duo_store(&impact->normal, normal);
    duo_store(&impact->other_normal, normal);
    impact->corner = impact->graze = false;
    impact->curved = true;
}

static void meet_round_corner(ray *line, abut_vec corner, abut_vec on_a) {
    double aside = vec_cross(line->heading, corner) / line->heading_length, exit = 0;
    if (!(fabs(aside) < line->radius)) {
        return;
    }
    ab_impact curve;
    curve.on_a = on_a;
    impact_at_circle(vec_unit(line->heading), aside, line->radius, corner, vec_length(line->delta),
                     &exit, &curve);
    line->exit = greater(line->exit, exit);
    if (curve.t < line->curved_entry.t) {
        line->curved_entry = curve;
    }
}

static void meet_corner(ray *line, abut_vec corner, abut_vec on_a) {
    double aside = vec_cross(line->heading, corner);
    line->leftmost = lesser(line->leftmost, aside);
    line->rightmost = greater(line->rightmost, aside);
    if (line->radius > 0) {
        meet_round_corner(line, corner, on_a);
    }
}

// A normal that is square to the move can round to one that points along it.
static abut_vec never_along(abut_vec normal, abut_vec delta) {
    return vec_dot(normal, delta) > 0 ? vec_along(normal, vec_unit(delta), -AB_PARALLEL_SINE)
                                      : normal;
}

// Follows the whole line of a move round the rim. Returns the rounding of a length there.
AB_INLINE double trace(const ab_convex *a, abut_vec delta, const ab_convex *b, abut_bounds bounds,
                       ray *line) {
    *line = (ray){.delta = delta,
                  .heading = exact_direction(delta),
                  .radius = a->radius + b->radius,
                  .leftmost = INFINITY,
                  .rightmost = -INFINITY,
                  .exit = -INFINITY,
                  .entry.t = INFINITY,
                  .curved_entry.t = INFINITY};
    line->heading_length = vec_length(line->heading);
    double noise = rounding_error(bounds_magnitude(bounds), bounds_size(bounds) + line->radius);
    line->noise = noise * line->heading_length;
    ab_rim rim;
    rim_begin(&rim, a, b);
    if (a->count == 1 && b->count == 1) {
        meet_corner(line, rim.current.from, rim.current.on_a);
    }
    while (rim_next(&rim)) {
        meet_edge(line, &rim.current);
        meet_corner(line, rim.current.from, rim.current.on_a);
    }
    return noise;
}

double ab_exit_time(const ab_convex *a, abut_vec delta, const ab_convex *b) {
    ray line;
    trace(a, delta, b, rim_bounds(a->core, b->core, vec_sub(b->at, a->at)), &line);
    return line.exit;
}

// For a move that has an impact. A curve falls away from the normal, so it is never deeper than
// that.
static bool ends_in_touch(const ab_convex *a, abut_vec delta, const ab_convex *b,
                          const ab_impact *impact, double tolerance) {
    ab_convex moved = *a;
    moved.at = vec_add(a->at, delta);
    return (1 - impact->t) * -vec_dot(delta, impact->normal) <= tolerance &&
           !ab_convex_overlap(&moved, b);
}

AB_NOINLINE bool ab_impact_by_rim(const ab_convex *a, abut_vec delta, const ab_convex *b,
                                  ab_impact *impact) {
    abut_bounds bounds = rim_bounds(a->core, b->core, vec_sub(b->at, a->at));
    ray line;
    double noise = trace(a, delta, b, bounds, &line);
    // A line enters a convex rim once, so a face that it crosses is that place.
    if (line.entry.t == INFINITY) {
        line.entry = line.curved_entry;
    }
    double reach = line.radius * line.heading_length, t = line.entry.t;
    if (!(line.leftmost < reach && line.rightmost > -reach)) {
        return false;
    }
    // What has no thickness is hit on arrival, or a bullet could rest on it and leave on the far
    // side.
    bool thin =
        !convex_has_area(a) && !convex_has_area(b) && (line.exit - t) * vec_length(delta) <= noise;
    if (thin ? !(t > 0 && t <= 1) : !(t < 1 && t + line.exit > 0)) {
        // The start is not inside, so the chord is all ahead of it or all behind.
        return false;
    }
    *impact = line.entry;
    impact->t = greater(t, 0);
    // A move along a face that it starts on can seem to have entered far behind the start.
    if (-t * vec_length(delta) > noise) {
        ab_gap gap;
        ab_measure_gap(a, b, &gap);
        if (vec_dot(gap.normal, delta) >= 0) {
            return false;
        }
        impact->normal = impact->other_normal = gap.normal;
        impact->corner = false;
        impact->on_a = gap.on_a[0];
    }
    double cuts_left = reach - line.leftmost, cuts_right = reach + line.rightmost;
    // A shape with area that would go in by no more than the tolerance only ever touches.
    double tolerance = pair_tolerance(a, b);
    if (convex_has_area(a) && (lesser(cuts_left, cuts_right) <= tolerance * line.heading_length ||
                               ends_in_touch(a, delta, b, impact, tolerance))) {
        return false;
    }
    if (lesser(cuts_left, cuts_right) <= line.noise + pair_rounding(a, b) * line.heading_length) {
        abut_vec left = vec_unit(vec_outward(line.heading));
        impact->graze = true;
        impact->other_normal = cuts_left <= cuts_right ? left : vec_neg(left);
    }
    impact->normal = never_along(impact->normal, delta);
    impact->other_normal = never_along(impact->other_normal, delta);
    return true;
}

// The least and the greatest cross product of a move with a core's vertices.
AB_INLINE duo extent_across(const ab_convex *convex, abut_vec delta) {
    abut_vec across = vec(vec_cross(delta, convex->frame.x), vec_cross(delta, convex->frame.y));
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < convex->count; i++) {
        double aside = vec_dot(across, convex->vertices[i]);
        low = lesser(low, aside);
        high = greater(high, aside);
    }
    return duo_of(low, high);
}

// Whether the line of a move has all of the cores' rim on one side, with a cross product above
// `clear`.
static bool passes_beside(const ab_convex *a, abut_vec delta, const ab_convex *b, double clear) {
    duo extent = duo_add(duo_sub(extent_across(b, delta), duo_swap(extent_across(a, delta))),
                         duo_all(vec_cross(delta, vec_sub(b->at, a->at))));
    return duo_x(extent) > clear || duo_y(extent) < -clear;
}

// The rim of two axis-aligned cores is a rounded box, and a move can enter by five of its parts.
// For one that goes right and down, they come in this order across its line:
//
//          3  2  1
//           .---.
//         4 |   |
//           '---'
//          5
enum { FAR_X_CORNER = 1, Y_FACE, NEAR_CORNER, X_FACE, FAR_Y_CORNER };

// Gives what the walk round the rim would, for a line that plainly enters by that part.
AB_INLINE void enter_box(const ab_convex *a, abut_vec delta, const ab_convex *b, int part,
                         double length, ab_impact *impact) {
    bool right = delta.x < 0, below = delta.y < 0; // The corner that faces the move.
    // An edge of the rim runs clockwise from its corner.
    bool flips_x = part == Y_FACE ? right != below : part == FAR_X_CORNER;
    bool flips_y = part == X_FACE ? right == below : part == FAR_Y_CORNER;
    const abut_vec ends_a[] = {a->core.max, a->core.min}, ends_b[] = {b->core.min, b->core.max};
    abut_vec on_a = vec(ends_a[right != flips_x].x, ends_a[below != flips_y].y);
    abut_vec on_b = vec(ends_b[right != flips_x].x, ends_b[below != flips_y].y);
    abut_vec corner = rim_corner(on_a, on_b, vec_sub(b->at, a->at));
    double radius = a->radius + b->radius;
    if (part % 2 == 1) {
        abut_vec heading = exact_direction(delta);
        double heading_length = vec_on_axis(delta) ? 1 : length, exit = 0;
        impact_at_circle(duo_vec(duo_div(duo_from(heading), duo_all(heading_length))),
                         vec_cross(heading, corner) / heading_length, radius, corner, length, &exit,
                         impact);
        duo_store(&impact->on_a, duo_from(on_a));
        return;
    }
    abut_vec way = part == Y_FACE ? vec(1 - 2 * below, 0) : vec(0, 2 * right - 1);
    abut_vec size_a = vec_sub(a->core.max, a->core.min), size_b = vec_sub(b->core.max, b->core.min);
    ab_rim_edge edge = {.from = corner, .on_a = on_a};
    edge.from_a = vec(way.x * size_a.x, way.y * size_a.y);
    edge.edge = vec_add(edge.from_a, vec(way.x * size_b.x, way.y * size_b.y));
    impact_at_edge(&edge, delta, radius, impact);
}

AB_INLINE duo core_magnitudes(const ab_convex *convex) {
    return duo_add(duo_abs(duo_load(&convex->at)),
                   duo_max(duo_neg(duo_load(&convex->core.min)), duo_load(&convex->core.max)));
}

bool ab_find_impact(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact) {
    // The bounds of the cores' rim, mirrored so that the move goes right and down.
    duo zero = duo_all(0), move = duo_from(delta), way = duo_abs(move);
    duo offset = duo_sub(duo_load(&b->at), duo_load(&a->at));
    duo min = duo_add(duo_sub(duo_load(&b->core.min), duo_load(&a->core.max)), offset);
    duo max = duo_add(duo_sub(duo_load(&b->core.max), duo_load(&a->core.min)), offset);
    duo near = duo_if_above(zero, move, duo_neg(max), min);
    duo far = duo_if_above(zero, move, duo_neg(min), max);
    double radius = a->radius + b->radius;
    if ((duo_at_most(near, duo_add(way, duo_all(radius))) & duo_at_most(duo_all(-radius), far)) !=
        DUO_BOTH) {
        return false;
    }
    double place = duo_x(duo_sum(duo_add(duo_add(core_magnitudes(a), core_magnitudes(b)), way)));
    double close =
        CLOSE_BY_PLACE * place + CLOSE_BY_SIZE * (duo_x(duo_sum(duo_sub(max, min))) + 2 * radius);
    double length = vec_length(delta), clear = close * length, reach = radius * length;
    if (!a->box || !b->box || !(convex_has_area(a) || convex_has_area(b))) {
        return !passes_beside(a, delta, b, reach + clear) && ab_impact_by_rim(a, delta, b, impact);
    }
    // Where each part ends, as a cross product with the move.
    double x = duo_x(way), y = duo_y(way), middle = x * duo_y(near) - y * duo_x(near);
    double first = x * duo_y(near) - y * duo_x(far), last = x * duo_y(far) - y * duo_x(near);
    if (first - reach > clear || last + reach < -clear ||
        duo_x(duo_dot(way, far)) + reach < -clear) {
        return false;
    }
    const double ends[] = {first - reach,       first - radius * x, middle - radius * x,
                           middle + radius * y, last + radius * y,  last + reach};
    int part = 0;
    double nearest = INFINITY;
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        part += ends[i] < 0;
        nearest = lesser(nearest, fabs(ends[i]));
    }
    if (nearest > clear) {
        enter_box(a, delta, b, part, length, impact);
        if (impact->t >= 1) {
            return false;
        }
        if (impact->t > 0 && (1 - impact->t) * -vec_dot(delta, impact->normal) > close) {
            return true;
        }
    }
    return ab_impact_by_rim(a, delta, b, impact);
}
