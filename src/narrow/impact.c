#include "narrow/impact.h"

#include "narrow/gap.h"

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

static void meet_round_corner(ray *line, abut_vec corner, abut_vec on_a) {
    double aside = vec_cross(line->heading, corner) / line->heading_length;
    if (!(fabs(aside) < line->radius)) {
        return;
    }
    abut_vec forward = vec_unit(line->heading);
    double half_chord = sqrt((line->radius - aside) * (line->radius + aside));
    double ahead = vec_dot(forward, corner), length = vec_length(line->delta);
    line->exit = greater(line->exit, (ahead + half_chord) / length);
    double t = (ahead - half_chord) / length;
    if (t < line->curved_entry.t) {
        abut_vec normal =
            vec_unit(vec_along(vec_scale(vec_outward(forward), aside), forward, -half_chord));
        normal = vec_add(normal, vec(0, 0));
        line->curved_entry = (ab_impact){
            .t = t, .normal = normal, .other_normal = normal, .curved = true, .on_a = on_a};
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

// Whether the move stays beside the rim's bounds on one axis.
static bool passes_by(double low, double high, double delta, double radius) {
    return greater(delta, 0) + radius < low || lesser(delta, 0) - radius > high;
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

bool ab_find_impact(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact) {
    abut_bounds bounds = rim_bounds(a->core, b->core, vec_sub(b->at, a->at));
    if (passes_by(bounds.min.x, bounds.max.x, delta.x, a->radius + b->radius) ||
        passes_by(bounds.min.y, bounds.max.y, delta.y, a->radius + b->radius)) {
        return false;
    }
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
