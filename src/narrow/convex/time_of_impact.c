// The time of impact of a convex shape that moves in a straight line against another: the moment at
// which they begin to overlap.
//
// The general case intersects the whole line of the move with each edge and rounded corner of the
// boundary, and keeps the first entry and the last exit. Quick rejections and a closed form for
// axis-aligned cores come before it.
#include "narrow/convex/time_of_impact.h"

#include "base/simd/duo.h"
#include "narrow/convex/signed_distance.h"

// The shortcuts of ab_find_impact() trust only a result that is clear by these fractions of the
// pair's coordinates and of its size. Both are far above pair_tolerance(). A closer call goes to
// ab_impact_by_boundary().
#define IMPACT_CLOSE_BY_MAGNITUDE 0x1p-44
#define IMPACT_CLOSE_BY_SIZE 0x1p-30

// The line of a move, and what it has met of the Minkowski boundary so far. A "sideways" measure is
// a cross product with `heading`: a distance from the line, times `heading_length`.
typedef struct impact_line {
    abut_vec delta;
    abut_vec heading; // exact_direction(delta)
    double heading_length, radius;
    double noise;                  // The rounding error of a sideways measure.
    double leftmost, rightmost;    // The least and greatest sideways measure of any corner.
    double exit;                   // The latest time at which the line crosses the boundary.
    ab_impact entry, curved_entry; // The first entry by a face, and by a rounded corner.
} impact_line;

// Records a face by which the line enters, if it is the earliest. `at_end` says that the line
// enters at one of the face's ends. When two faces share that corner, the one that deflects the
// move less gives `normal`, and the other gives `other_normal`.
static void record_entry_face(impact_line *line, const ab_impact *face, bool at_end) {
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

// Intersects the line with one edge, moved outwards by the radius.
static void cross_boundary_edge(impact_line *line, const ab_boundary_edge *edge) {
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
    // A line that is almost parallel to the edge could seem to cross it anywhere, so the time is
    // clamped to the times at which the line passes the edge's two ends.
    double square = vec_dot(line->delta, line->delta);
    double out = line->radius * vec_dot(face.normal, line->delta);
    double first = (vec_dot(edge->from, line->delta) + out) / square;
    double last = (vec_dot(edge->to, line->delta) + out) / square;
    if (!vec_on_axis(edge->edge) || low > 0 || high < 0) {
        face.t = clamp(face.t, lesser(first, last), greater(first, last));
    }
    line->exit = greater(line->exit, face.t);
    if (facing > 0) {
        record_entry_face(line, &face,
                          line->radius == 0 && (low >= -line->noise || high <= line->noise));
    }
}

// Fills `impact`, but for `on_a`, with where a move enters the circle of `radius` about `corner`,
// and `exit` with the time at which it leaves. The move is `length` long in the unit direction
// `forward`, and `aside` is the corner's signed distance from its line.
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

static void cross_rounded_corner(impact_line *line, abut_vec corner, abut_vec on_a) {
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

static void pass_boundary_corner(impact_line *line, abut_vec corner, abut_vec on_a) {
    double aside = vec_cross(line->heading, corner);
    line->leftmost = lesser(line->leftmost, aside);
    line->rightmost = greater(line->rightmost, aside);
    if (line->radius > 0) {
        cross_rounded_corner(line, corner, on_a);
    }
}

// Rounding can leave a normal that is at right angles to the move pointing slightly along it. This
// tilts such a normal back.
static abut_vec normal_against_move(abut_vec normal, abut_vec delta) {
    return vec_dot(normal, delta) > 0 ? vec_along(normal, vec_unit(delta), -AB_PARALLEL_SINE)
                                      : normal;
}

// Intersects the whole line of a move with every edge and corner of the boundary. Returns the
// rounding error of a length there.
AB_INLINE double intersect_boundary(const ab_convex *a, abut_vec delta, const ab_convex *b,
                                    abut_bounds bounds, impact_line *line) {
    *line = (impact_line){.delta = delta,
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
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    if (a->count == 1 && b->count == 1) {
        pass_boundary_corner(line, boundary.current.from, boundary.current.on_a);
    }
    while (boundary_next(&boundary)) {
        cross_boundary_edge(line, &boundary.current);
        pass_boundary_corner(line, boundary.current.from, boundary.current.on_a);
    }
    return noise;
}

double ab_exit_time(const ab_convex *a, abut_vec delta, const ab_convex *b) {
    impact_line line;
    intersect_boundary(a, delta, b, boundary_bounds(a->core, b->core, vec_sub(b->at, a->at)),
                       &line);
    return line.exit;
}

// Whether a move that has an impact ends so soon after it that the shapes only touch. The first
// test is a cheap one, of the depth behind the tangent at the impact.
static bool cast_ends_in_touch(const ab_convex *a, abut_vec delta, const ab_convex *b,
                               const ab_impact *impact, double tolerance) {
    ab_convex moved = *a;
    moved.at = vec_add(a->at, delta);
    return (1 - impact->t) * -vec_dot(delta, impact->normal) <= tolerance &&
           !ab_convex_overlap(&moved, b);
}

AB_NOINLINE bool ab_impact_by_boundary(const ab_convex *a, abut_vec delta, const ab_convex *b,
                                       ab_impact *impact) {
    abut_bounds bounds = boundary_bounds(a->core, b->core, vec_sub(b->at, a->at));
    impact_line line;
    double noise = intersect_boundary(a, delta, b, bounds, &line);
    // A line enters a convex boundary only once, so the rounded corners count only if it crosses no
    // face.
    if (line.entry.t == INFINITY) {
        line.entry = line.curved_entry;
    }
    double reach = line.radius * line.heading_length, t = line.entry.t;
    if (!(line.leftmost < reach && line.rightmost > -reach)) {
        return false;
    }
    // A target with no thickness is hit even by a move that only arrives at it. Otherwise a bullet
    // could rest on it, and leave on the far side.
    bool thin =
        !convex_has_area(a) && !convex_has_area(b) && (line.exit - t) * vec_length(delta) <= noise;
    if (thin ? !(t > 0 && t <= 1) : !(t < 1 && t + line.exit > 0)) {
        // The start is not inside, so the line's chord through the boundary is all ahead of the
        // start or all behind it. The sign of t + exit, twice the chord's middle, tells which.
        return false;
    }
    *impact = line.entry;
    impact->t = greater(t, 0);
    // A move along a face that it starts on can seem to have entered far behind the start. The
    // normal at the start then decides whether it goes in.
    if (-t * vec_length(delta) > noise) {
        ab_signed_distance measured;
        ab_measure_signed_distance(a, b, &measured);
        if (vec_dot(measured.normal, delta) >= 0) {
            return false;
        }
        impact->normal = impact->other_normal = measured.normal;
        impact->corner = false;
        impact->on_a = measured.on_a[0];
    }
    // How far the line would have to shift to each side to pass the boundary, as sideways measures.
    double cuts_left = reach - line.leftmost, cuts_right = reach + line.rightmost;
    // A shape with area that would go in by no more than the tolerance only ever touches.
    double tolerance = pair_tolerance(a, b);
    if (convex_has_area(a) && (lesser(cuts_left, cuts_right) <= tolerance * line.heading_length ||
                               cast_ends_in_touch(a, delta, b, impact, tolerance))) {
        return false;
    }
    if (lesser(cuts_left, cuts_right) <= line.noise + pair_rounding(a, b) * line.heading_length) {
        abut_vec left = vec_unit(vec_outward(line.heading));
        impact->graze = true;
        impact->other_normal = cuts_left <= cuts_right ? left : vec_neg(left);
    }
    impact->normal = normal_against_move(impact->normal, delta);
    impact->other_normal = normal_against_move(impact->other_normal, delta);
    return true;
}

// The least and the greatest cross product of a move with a core's vertices.
AB_INLINE duo core_extent_across(const ab_convex *convex, abut_vec delta) {
    abut_vec across = vec(vec_cross(delta, convex->basis.x), vec_cross(delta, convex->basis.y));
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < convex->count; i++) {
        double aside = vec_dot(across, convex->vertices[i]);
        low = lesser(low, aside);
        high = greater(high, aside);
    }
    return duo_of(low, high);
}

// Whether the whole Minkowski boundary of the cores lies to one side of the line of a move, with
// cross products of more than `clear` in size.
static bool line_misses_boundary(const ab_convex *a, abut_vec delta, const ab_convex *b,
                                 double clear) {
    duo extent =
        duo_add(duo_sub(core_extent_across(b, delta), duo_swap(core_extent_across(a, delta))),
                duo_all(vec_cross(delta, vec_sub(b->at, a->at))));
    return duo_x(extent) > clear || duo_y(extent) < -clear;
}

// The grown boundary of two axis-aligned cores is a rounded box, and a move can enter by five of
// its parts. For a move that goes right and down, they come in this order across its line. The odd
// ones are corners.
//
//          3  2  1
//           .---.
//         4 |   |
//           '---'
//          5
enum { ENTRY_FAR_X_CORNER = 1, ENTRY_Y_FACE, ENTRY_NEAR_CORNER, ENTRY_X_FACE, ENTRY_FAR_Y_CORNER };

// Gives the impact that ab_impact_by_boundary() would, for a line that clearly enters by `part`.
AB_INLINE void impact_at_box_part(const ab_convex *a, abut_vec delta, const ab_convex *b, int part,
                                  double length, ab_impact *impact) {
    bool right = delta.x < 0, below = delta.y < 0; // Which corner of the box faces the move.
    // Find the corner at which the part starts. An edge runs clockwise from its corner.
    bool flips_x = part == ENTRY_Y_FACE ? right != below : part == ENTRY_FAR_X_CORNER;
    bool flips_y = part == ENTRY_X_FACE ? right == below : part == ENTRY_FAR_Y_CORNER;
    const abut_vec ends_a[] = {a->core.max, a->core.min}, ends_b[] = {b->core.min, b->core.max};
    abut_vec on_a = vec(ends_a[right != flips_x].x, ends_a[below != flips_y].y);
    abut_vec on_b = vec(ends_b[right != flips_x].x, ends_b[below != flips_y].y);
    abut_vec corner = boundary_corner(on_a, on_b, vec_sub(b->at, a->at));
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
    abut_vec along = part == ENTRY_Y_FACE ? vec(1 - 2 * below, 0) : vec(0, 2 * right - 1);
    abut_vec size_a = vec_sub(a->core.max, a->core.min), size_b = vec_sub(b->core.max, b->core.min);
    ab_boundary_edge edge = {.from = corner, .on_a = on_a};
    edge.from_a = vec(along.x * size_a.x, along.y * size_a.y);
    edge.edge = vec_add(edge.from_a, vec(along.x * size_b.x, along.y * size_b.y));
    impact_at_edge(&edge, delta, radius, impact);
}

AB_INLINE duo core_magnitudes(const ab_convex *convex) {
    return duo_add(duo_abs(duo_load(&convex->at)),
                   duo_max(duo_neg(duo_load(&convex->core.min)), duo_load(&convex->core.max)));
}

bool ab_find_impact(const ab_convex *a, abut_vec delta, const ab_convex *b, ab_impact *impact) {
    // Take the bounds of the cores' Minkowski boundary, mirrored so that the move goes right and
    // down. The move misses if its own bounds do not meet them.
    duo zero = duo_all(0), move = duo_from(delta), distances = duo_abs(move);
    duo offset = duo_sub(duo_load(&b->at), duo_load(&a->at));
    duo min = duo_add(duo_sub(duo_load(&b->core.min), duo_load(&a->core.max)), offset);
    duo max = duo_add(duo_sub(duo_load(&b->core.max), duo_load(&a->core.min)), offset);
    duo near_corner = duo_if_above(zero, move, duo_neg(max), min);
    duo far_corner = duo_if_above(zero, move, duo_neg(min), max);
    double radius = a->radius + b->radius;
    if ((duo_at_most(near_corner, duo_add(distances, duo_all(radius))) &
         duo_at_most(duo_all(-radius), far_corner)) != DUO_BOTH) {
        return false;
    }
    double magnitude =
        duo_x(duo_sum(duo_add(duo_add(core_magnitudes(a), core_magnitudes(b)), distances)));
    double close = IMPACT_CLOSE_BY_MAGNITUDE * magnitude +
                   IMPACT_CLOSE_BY_SIZE * (duo_x(duo_sum(duo_sub(max, min))) + 2 * radius);
    double length = vec_length(delta), clear = close * length, reach = radius * length;
    if (!a->box || !b->box || !(convex_has_area(a) || convex_has_area(b))) {
        return !line_misses_boundary(a, delta, b, reach + clear) &&
               ab_impact_by_boundary(a, delta, b, impact);
    }
    // The ends of the five parts, as cross products with the move. The number of ends below zero is
    // the part by which the line enters.
    double x = duo_x(distances), y = duo_y(distances),
           middle = x * duo_y(near_corner) - y * duo_x(near_corner);
    double first = x * duo_y(near_corner) - y * duo_x(far_corner),
           last = x * duo_y(far_corner) - y * duo_x(near_corner);
    if (first - reach > clear || last + reach < -clear ||
        duo_x(duo_dot(distances, far_corner)) + reach < -clear) {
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
        impact_at_box_part(a, delta, b, part, length, impact);
        if (impact->t >= 1) {
            return false;
        }
        if (impact->t > 0 && (1 - impact->t) * -vec_dot(delta, impact->normal) > close) {
            return true;
        }
    }
    return ab_impact_by_boundary(a, delta, b, impact);
}
