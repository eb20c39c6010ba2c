// An obstacle is a solid grown by the shape that moves: their Minkowski difference. The shape
// overlaps the solid exactly when its position lies inside the obstacle. So a move is the path of a
// point among obstacles, and this file finds a point's contacts with one obstacle and sweeps a
// point against one.
//
// An obstacle is a convex polygon, its "core", grown by a radius. Its outline has a straight face
// for each edge of the core and, if there is a radius, an arc round each vertex.
//
//      .-----------.
//      |   #####   |     # a tile
//      |   #####   |     The outline is the tile's obstacle for a circle: the tile is the core,
//      '-----------'     and the circle gives the radius. A box enlarges the core instead.
#ifndef ABUT_MOTION_SCENE_OBSTACLE_H
#define ABUT_MOTION_SCENE_OBSTACLE_H

#include "base/hints.h"
#include "base/simd/duo.h"
#include "motion/scene/move_contact.h"
#include "narrow/union/solids.h"

// Enough faces for two shapes of ABUT_INLINE_VERTICES each. grow_solid.c cuts a larger obstacle
// into several.
enum { AB_MOST_FACES = 2 * ABUT_INLINE_VERTICES };

// The average of a core's vertices, which is a point inside it. `convex->at` is not added.
AB_INLINE abut_vec mean_vertex(const ab_convex *convex) {
    abut_vec sum = {0};
    for (uint32_t i = 0; i < convex->count; i++) {
        sum = vec_add(sum, convex_vertex(convex, i));
    }
    return vec_scale(sum, 1.0 / convex->count);
}

// One edge of an obstacle's core. Edges run clockwise on screen, along vec_tangent(normal).
typedef struct ab_obstacle_face {
    abut_vec from, normal;
    double length;
    double body_length; // The part of `length` that comes from the body, and not the solid.
    abut_vec on_body;   // The vertex of the body's core that touches the solid at `from`.
} ab_obstacle_face;

typedef struct ab_obstacle {
    abut_bounds core; // The core's bounds. If `faces` is null, the core is this box.
    double radius;
    double slack; // A point that is no deeper inside than this only touches the obstacle.
    const ab_obstacle_face *faces;
    uint32_t face_count;
    // Above 1 for a run of full cells, of which `source` names the first.
    uint32_t cell_count;
    // The core's bounds for the piece of the body that grew the solid.
    abut_bounds body_core;
    double body_radius;
    ab_source source;
    // The number of directions in `open`. Zero unless the solid is one-way.
    uint32_t open_count;
    abut_vec open[3]; // The sides from which a one-way solid stops a body.
} ab_obstacle;

// The distance on each axis from the box `min`, `max` to the bounds of the obstacle's core. It is
// negative on an axis where they overlap.
AB_INLINE duo distance_to_core(const ab_obstacle *obstacle, duo min, duo max) {
    return duo_max(duo_sub(duo_load(&obstacle->core.min), max),
                   duo_sub(min, duo_load(&obstacle->core.max)));
}

// Whether the box `min`, `max` lies outside the obstacle's bounds, grown by `margin`. This early
// out settles most tests.
AB_INLINE bool clear_of_obstacle(const ab_obstacle *obstacle, duo min, duo max, double margin) {
    return duo_at_most(distance_to_core(obstacle, min, max), duo_all(obstacle->radius + margin)) !=
           DUO_BOTH;
}

// Whether the box `min`, `max` is more than `margin` from a rounded obstacle. Unlike
// clear_of_obstacle(), this rules out a box that lies off one of the arcs.
AB_INLINE bool clear_of_arcs(const ab_obstacle *obstacle, duo min, duo max, double margin) {
    duo apart = duo_max(distance_to_core(obstacle, min, max), duo_all(0));
    return duo_x(duo_dot(apart, apart)) > (obstacle->radius + margin) * (obstacle->radius + margin);
}

// Sets the fields that every kind of contact fills alike. The caller sets the rest of the geometry.
AB_INLINE void begin_move_contact(const ab_obstacle *obstacle, abut_vec normal, double distance,
                                  ab_move_contact *contact) {
    contact->normal = normal;
    contact->distance = distance;
    contact->radius = obstacle->radius;
    contact->slack = obstacle->slack;
    contact->source = obstacle->source;
    contact->cell_count = obstacle->cell_count;
    contact->one_way = obstacle->open_count > 0;
    contact->curved = contact->at_vertex = contact->on_corner = contact->covered =
        contact->glancing = contact->merged = false;
}

// Swaps x and y, so that one piece of code serves both axes.
AB_INLINE abut_vec swap_axes_if(bool swap, abut_vec v) { return swap ? vec(v.y, v.x) : v; }

// Measures the contact of a point with the top or bottom face of a box obstacle, away from its
// vertices. With `swap`, the face is the left or right one. `height` is the point's distance
// outside the core.
AB_INLINE void measure_box_obstacle_side(const ab_obstacle *box, abut_vec at, double height,
                                         bool swap, ab_move_contact *contact) {
    abut_vec low = swap_axes_if(swap, box->core.min), high = swap_axes_if(swap, box->core.max);
    abut_vec body_low = swap_axes_if(swap, box->body_core.min),
             body_high = swap_axes_if(swap, box->body_core.max);
    at = swap_axes_if(swap, at);
    bool at_high_side = at.y - low.y > high.y - at.y;
    double before = at.x - low.x, after = high.x - at.x;
    double flush = at_high_side ? high.y + box->radius : low.y - box->radius;
    double facing = at_high_side ? body_low.y - box->body_radius : body_high.y + box->body_radius;
    // The stretch of the body's core that lies opposite the solid's core.
    double first = greater(body_low.x, body_high.x - before),
           last = lesser(body_high.x, body_low.x + after);
    begin_move_contact(box, swap_axes_if(swap, vec(0, at_high_side ? 1 : -1)), height - box->radius,
                       contact);
    contact->flush = swap_axes_if(swap, vec(at.x, flush));
    contact->point = swap_axes_if(swap, vec(at.x + (first + last) / 2, flush + facing));
    contact->to_end[at_high_side != swap] = before;
    contact->to_end[at_high_side == swap] = after;
    contact->length = last - first;
    contact->on_corner =
        before + after - (body_high.x - body_low.x) <= AB_FIRM_SLACKS * box->slack &&
        box->radius == box->body_radius;
}

// The general case of obstacle_contacts(): polygons, arcs and vertices.
uint32_t ab_general_obstacle_contacts(const ab_obstacle *obstacle, abut_vec at, double reach,
                                      ab_move_contact contacts[2]);

// Writes a point's contacts with one obstacle, and returns how many there are: at most two, at a
// vertex. A surface counts if the point is within `reach` of it or behind it. The rules for one-way
// solids are left to the caller.
AB_INLINE uint32_t obstacle_contacts(const ab_obstacle *obstacle, duo at, double reach,
                                     ab_move_contact contacts[2]) {
    if (clear_of_obstacle(obstacle, at, at, reach)) {
        return 0;
    }
    abut_vec apart = duo_vec(distance_to_core(obstacle, at, at));
    double firm = AB_FIRM_SLACKS * obstacle->slack;
    if (!obstacle->faces && apart.x < lesser(apart.y, 0) - firm) {
        measure_box_obstacle_side(obstacle, duo_vec(at), apart.y, false, contacts);
    } else if (!obstacle->faces && apart.y < lesser(apart.x, 0) - firm) {
        measure_box_obstacle_side(obstacle, duo_vec(at), apart.x, true, contacts);
    } else {
        return ab_general_obstacle_contacts(obstacle, duo_vec(at), reach, contacts);
    }
    return 1;
}

// A path after Cyrus-Beck clipping against the lines of an obstacle's faces. Times are fractions of
// the path.
typedef struct ab_clipped_path {
    // When the path is deeper than the slack behind every face's line. This decides whether it
    // hits.
    double enter;
    // When the path reaches the last of those lines, which is where the body stops. A face that the
    // body already touches gives 0, so that pressing against a wall does not move the body.
    double t;
    bool starts_within; // The path starts deeper than the slack behind every line.
} ab_clipped_path;

// Turns a clipped path into a time of impact, or infinity, in the two cases that clipping cannot
// settle: a start inside the obstacle, and a rounded vertex. The lines of two faces meet outside
// the arc between them, so a path that crosses them there hits the arc later, or misses it.
//
//      ------.- - +
//             `.  :     + where the lines meet
//               \ :
//                |
double ab_finish_obstacle_sweep(const ab_obstacle *obstacle, abut_vec from, abut_vec delta,
                                ab_clipped_path path);

// sweep_obstacle() for an obstacle that has `faces`.
double ab_sweep_polygon_obstacle(const ab_obstacle *obstacle, abut_vec from, abut_vec delta);

// The fraction of `delta` at which a point reaches an obstacle, or infinity if the path never gets
// deeper into it than the slack. A point that starts inside is only kept from going deeper. A box
// obstacle is clipped on both axes at once (the slab method).
AB_INLINE double sweep_obstacle(const ab_obstacle *obstacle, duo from, duo delta) {
    duo to = duo_add(from, delta), zero = duo_all(0), slack = duo_all(obstacle->slack);
    if (clear_of_obstacle(obstacle, duo_min(from, to), duo_max(from, to), -obstacle->slack)) {
        return INFINITY;
    }
    if (obstacle->faces) {
        return ab_sweep_polygon_obstacle(obstacle, duo_vec(from), duo_vec(delta));
    }
    duo radius = duo_all(obstacle->radius),
        speed = duo_max(duo_abs(delta), duo_all(AB_TINY_COORDINATE));
    duo low = duo_sub(duo_sub(duo_load(&obstacle->core.min), radius), from);
    duo high = duo_sub(from, duo_add(duo_load(&obstacle->core.max), radius));
    duo entry_side = duo_if_above(zero, delta, high, low),
        exit_side = duo_if_above(zero, delta, low, high);
    double enter = duo_x(duo_largest(duo_div(duo_add(entry_side, slack), speed)));
    double leave = duo_x(duo_smallest(duo_div(duo_neg(duo_add(exit_side, slack)), speed)));
    double t = duo_x(duo_largest(
        duo_if_above(entry_side, duo_add(slack, slack), duo_div(entry_side, speed), zero)));
    if (greater(enter, 0) >= lesser(leave, 1)) {
        return INFINITY;
    }
    duo at = duo_add(from, duo_scale(delta, t));
    if (enter >= 0 &&
        (obstacle->radius == 0 || duo_x(duo_smallest(distance_to_core(obstacle, at, at))) <= 0)) {
        return t;
    }
    if (clear_of_arcs(obstacle, duo_min(from, to), duo_max(from, to), 0)) {
        return INFINITY;
    }
    return ab_finish_obstacle_sweep(obstacle, duo_vec(from), duo_vec(delta),
                                    (ab_clipped_path){greater(enter, 0), t, enter < 0});
}

// Returns the solid's support point: its farthest point along the unit vector `direction`.
// `position` gets the obstacle's support point, which is a position of the body.
abut_vec ab_obstacle_support(const ab_obstacle *obstacle, abut_vec direction, abut_vec *position);

#endif
