// The box of least area has a side along an edge of the hull (Freeman and Shapira), so each edge is
// tried. The capsule has no such rule. Its direction is sampled and then refined, and for each
// direction a compass search finds its centre line and its radius.
#include "shape/trace/enclose.h"

#include "base/trig.h"
#include "shape/trace/segment_distance.h"

// A capsule replaces a better-aligned one only if it is smaller by this factor, so that rounding
// cannot tilt the capsule of an upright sprite.
#define CAPSULE_GAIN (1 - 1e-6)

enum {
    CAPSULE_DIRECTIONS = 32, // In half a turn.
    CAPSULE_HALVINGS = 10,   // Of each search's step.
    MOST_CAPSULE_MOVES = 64  // A safety limit on one compass search.
};

// The bounds of the hull with x along `axis` and y across it, both times the length of `axis`.
static abut_bounds hull_bounds_along(const abut_piece *hull, abut_vec axis) {
    abut_bounds all = bounds_empty();
    for (const abut_vec *vertex = hull->vertices; vertex < hull->vertices + hull->count; vertex++) {
        all = bounds_join(all, bounds_at(vec(vec_dot(axis, *vertex), vec_cross(axis, *vertex))));
    }
    return all;
}

// The reverse of that change of coordinates.
static abut_vec point_from_axis(abut_vec axis, double along, double across) {
    abut_vec sum = vec_along(vec_scale(axis, along), vec_tangent(axis), across);
    return vec(sum.x / vec_dot(axis, axis), sum.y / vec_dot(axis, axis));
}

static abut_vec least_box_axis(const abut_piece *hull) {
    abut_vec best = vec(1, 0), axis = best;
    double least = INFINITY;
    for (size_t i = 0; i <= hull->count; i++) {
        abut_bounds box = hull_bounds_along(hull, axis);
        double area = (box.max.x - box.min.x) * (box.max.y - box.min.y) / vec_dot(axis, axis);
        best = area < least ? axis : best;
        least = lesser(area, least);
        axis = vec_sub(hull->vertices[(i + 1) % hull->count], hull->vertices[i % hull->count]);
    }
    return best;
}

abut_shape ab_enclosing_box(const abut_shape *hull) {
    abut_piece piece = abut_shape_piece(hull, 0);
    abut_vec axis = least_box_axis(&piece);
    abut_bounds box = hull_bounds_along(&piece, axis);
    const abut_vec corners[] = {
        point_from_axis(axis, box.min.x, box.min.y), point_from_axis(axis, box.max.x, box.min.y),
        point_from_axis(axis, box.max.x, box.max.y), point_from_axis(axis, box.min.x, box.max.y)};
    return abut_hull(corners, 4, NULL, NULL);
}

abut_shape ab_enclosing_circle(const abut_shape *hull) {
    abut_disc disc = abut_shape_bounding_circle(hull, (abut_pose){0});
    return abut_capsule(disc.center, disc.center, disc.radius);
}

typedef struct capsule_fit {
    abut_vec axis;   // Of unit length.
    double from, to; // The ends of the core, along the axis.
    double across;   // From the origin to the centre line.
    double area;
} capsule_fit;

// The shortest capsule that holds the hull, with its centre line `place.x` across the axis from the
// origin, and a radius that is `place.y` more than that line needs. `box` is the hull's bounds.
static capsule_fit shortest_capsule(const abut_piece *hull, abut_vec axis, abut_bounds box,
                                    abut_vec place) {
    double radius = greater(box.max.y - place.x, place.x - box.min.y) + place.y;
    capsule_fit fit = {.axis = axis, .from = INFINITY, .to = -INFINITY, .across = place.x};
    for (const abut_vec *vertex = hull->vertices; vertex < hull->vertices + hull->count; vertex++) {
        double off = vec_cross(axis, *vertex) - place.x, along = vec_dot(axis, *vertex);
        double reach = sqrt(greater(radius * radius - off * off, 0));
        fit.from = lesser(fit.from, along + reach);
        fit.to = greater(fit.to, along - reach);
    }
    fit.to = greater(fit.to, fit.from);
    fit.area = radius * ((2 * AB_QUARTER_TURN) * radius + 2 * (fit.to - fit.from));
    return fit;
}

static capsule_fit least_capsule_along(const abut_piece *hull, abut_vec axis) {
    static const abut_vec compass[] = {{0, 1},  {0, -1},  {1, 0}, {-1, 0},
                                       {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    abut_bounds box = hull_bounds_along(hull, axis);
    abut_vec place = vec(bounds_center(box).y, 0);
    capsule_fit best = shortest_capsule(hull, axis, box, place);
    double step = (box.max.y - box.min.y) / 8;
    for (int moves = 0, halvings = 0; moves < MOST_CAPSULE_MOVES && halvings < CAPSULE_HALVINGS;
         moves++) {
        abut_vec start = place;
        for (size_t i = 0; i < sizeof compass / sizeof *compass; i++) {
            abut_vec next = vec_along(start, compass[i], step);
            capsule_fit fit = next.y < 0 ? best : shortest_capsule(hull, axis, box, next);
            place = fit.area < best.area ? next : place;
            best = fit.area < best.area ? fit : best;
        }
        if (vec_equal(start, place)) {
            step /= 2;
            halvings++;
        }
    }
    return best;
}

static void try_capsule_along(const abut_piece *hull, abut_vec axis, capsule_fit *best) {
    capsule_fit fit = least_capsule_along(hull, axis);
    *best = fit.area < CAPSULE_GAIN * best->area ? fit : *best;
}

abut_shape ab_enclosing_capsule(const abut_shape *hull) {
    abut_piece piece = abut_shape_piece(hull, 0);
    capsule_fit best = least_capsule_along(&piece, vec(0, 1));
    try_capsule_along(&piece, vec(1, 0), &best);
    // A long thin shape needs a direction that the samples would miss.
    abut_vec box_axis = vec_unit(least_box_axis(&piece));
    try_capsule_along(&piece, box_axis, &best);
    try_capsule_along(&piece, vec_tangent(box_axis), &best);
    double step = (2 * AB_QUARTER_TURN) / CAPSULE_DIRECTIONS;
    for (int i = 1; i < CAPSULE_DIRECTIONS; i++) {
        try_capsule_along(&piece, abut_turn(i * step), &best);
    }
    for (int i = 0; i < CAPSULE_HALVINGS; i++) {
        step /= 2;
        double angle = abut_angle(best.axis);
        try_capsule_along(&piece, abut_turn(angle - step), &best);
        try_capsule_along(&piece, abut_turn(angle + step), &best);
    }
    abut_shape circle = ab_enclosing_circle(hull);
    if (CAPSULE_GAIN * (2 * AB_QUARTER_TURN) * circle.radius * circle.radius <= best.area) {
        return circle;
    }
    // The radius is measured again from the rounded ends.
    abut_vec from = point_from_axis(best.axis, best.from, best.across);
    abut_vec to = point_from_axis(best.axis, best.to, best.across);
    double squared = 0;
    for (size_t i = 0; i < piece.count; i++) {
        squared = greater(squared, squared_distance_off_segment(piece.vertices[i], from, to));
    }
    return abut_capsule(from, to, sqrt(squared));
}
