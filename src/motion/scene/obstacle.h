// A solid, grown by the shape that moves: their Minkowski difference. The shape overlaps the solid
// just when its position lies inside this, so a move is the path of a point among obstacles.
//
//      .-----------.
//      |   #####   |     # a tile
//      |   #####   |     . its obstacle for a circle: the tile is the core, and the circle gives
//      '-----------'       the radius. For a box, the core grows and there is no radius
#ifndef ABUT_MOTION_SCENE_OBSTACLE_H
#define ABUT_MOTION_SCENE_OBSTACLE_H

#include "base/hints.h"
#include "base/simd/duo.h"
#include "narrow/union/solids.h"

// Enough for two shapes of ABUT_INLINE_VERTICES. A larger obstacle comes as several wedges.
enum { AB_MOST_FACES = 2 * ABUT_INLINE_VERTICES };

// A point inside a core, without the core's position.
AB_INLINE abut_vec mean_vertex(const ab_convex *convex) {
    abut_vec sum = {0};
    for (uint32_t i = 0; i < convex->count; i++) {
        sum = vec_add(sum, convex_vertex(convex, i));
    }
    return vec_scale(sum, 1.0 / convex->count);
}

// One edge of an obstacle's core. Edges run clockwise on screen, along vec_tangent(normal).
typedef struct ab_face {
    abut_vec from, normal;
    double length;
    double body_length; // The part of `length` that the body gives. The solid gives the rest.
    abut_vec on_body;   // The vertex of the body's core that makes `from`.
} ab_face;

typedef struct ab_obstacle {
    abut_bounds core; // The bounds of the core, which is just this box if there are no `faces`.
    double radius;
    double slack; // A point no deeper than this only touches.
    const ab_face *faces;
    uint32_t face_count;
    uint32_t cell_count;   // More than 1 for a run of full cells. `source` names the first.
    abut_bounds body_core; // Of the piece of the body that it is grown by.
    double body_radius;
    ab_source source;
    uint32_t open_count; // As in ab_solid.
    abut_vec open[3];
} ab_obstacle;

// A surface that is within this many slacks is in firm touch. A sweep ends within that of what it
// hits, on whichever side rounding puts it.
enum { AB_FIRM_SLACKS = 3 };

// A surface that the body touches.
typedef struct ab_touch {
    abut_vec normal; // Towards the body.
    abut_vec flush;  // The nearest position at which the gap is zero.
    abut_vec point;  // Where the body and the solid meet.
    // How far the face goes on: against vec_tangent(normal), and along it.
    double room[2];
    double gap;           // From the surface to the body. Below zero if it has sunk in.
    double length;        // Of the stretch on which they lie flat against each other.
    double radius, slack; // The obstacle's, as are the next two.
    ab_source source;
    uint32_t cell_count;
    bool one_way;
    bool curved;    // It is on an arc.
    bool at_vertex; // It is at a sharp corner of the obstacle. The other face has `next_normal`.
    bool on_corner; // What the body touches of the solid is a sharp corner.
    bool covered;   // It is an internal edge, which lies inside another obstacle.
    // It is the end of a one-way solid, and is too far round from the open side to be a floor.
    bool glancing;
    bool merged; // It stands for several faces in line. Its own is `extent` long.
    double extent;
    abut_vec next_normal;
} ab_touch;

AB_INLINE bool touch_is_firm(const ab_touch *touch) {
    return touch->gap <= AB_FIRM_SLACKS * touch->slack;
}

AB_INLINE double touch_extent(const ab_touch *touch) {
    return touch->merged ? touch->extent : touch->room[0] + touch->room[1];
}

double ab_precedence_of_bodies(const ab_touch *a, const ab_touch *b);

// Of two surfaces in line, above zero if `a` is the one to name: more of the body lies on it. If it
// lies as much on both, that is the map, or else the longer body, so a floor goes before a ferry.
AB_INLINE double touch_precedence(const ab_touch *a, const ab_touch *b) {
    return AB_RARELY(source_is_body(&a->source) || source_is_body(&b->source))
               ? ab_precedence_of_bodies(a, b)
               : a->length - b->length;
}

// Whether a direction leads into the obstacle, by more than rounding.
AB_INLINE bool touch_blocks(const ab_touch *touch, abut_vec way, double noise) {
    return vec_dot(touch->normal, way) < -noise &&
           (!touch->at_vertex || vec_dot(touch->next_normal, way) < -noise);
}

// Two boxes that meet only corner to corner touch, but neither holds the other.
AB_INLINE bool touch_holds(const ab_touch *touch) {
    return !touch->covered && touch_blocks(touch, vec_neg(touch->normal), AB_ANGLE_NOISE);
}

// Where to set out from to move along a surface: on it, if rounding has let the body sink in.
AB_INLINE abut_vec touch_start(const ab_touch *touch, abut_vec at) {
    return touch->gap < -touch->slack / 4 ? touch->flush : at;
}

// How far a box is outside the bounds of the core, on each axis.
AB_INLINE duo apart_from(const ab_obstacle *obstacle, duo min, duo max) {
    return duo_max(duo_sub(duo_load(&obstacle->core.min), max),
                   duo_sub(min, duo_load(&obstacle->core.max)));
}

// Whether a box keeps out of an obstacle's bounds, grown by `margin`. Most tests end with this.
AB_INLINE bool clear_of_obstacle(const ab_obstacle *obstacle, duo min, duo max, double margin) {
    return duo_at_most(apart_from(obstacle, min, max), duo_all(obstacle->radius + margin)) !=
           DUO_BOTH;
}

AB_INLINE void begin_touch(const ab_obstacle *obstacle, abut_vec normal, double gap,
                           ab_touch *touch) {
    touch->normal = normal;
    touch->gap = gap;
    touch->radius = obstacle->radius;
    touch->slack = obstacle->slack;
    touch->source = obstacle->source;
    touch->cell_count = obstacle->cell_count;
    touch->one_way = obstacle->open_count > 0;
    touch->curved = touch->at_vertex = touch->on_corner = touch->covered = touch->glancing =
        touch->merged = false;
}

// Swaps x and y, so that one piece of code serves both axes.
AB_INLINE abut_vec swapped_if(bool swap, abut_vec v) { return swap ? vec(v.y, v.x) : v; }

// A point beside the top or the bottom of a box, away from its corners. With `swap`, beside its
// left or its right.
AB_INLINE void touch_side(const ab_obstacle *box, abut_vec at, double height, bool swap,
                          ab_touch *touch) {
    abut_vec low = swapped_if(swap, box->core.min), high = swapped_if(swap, box->core.max);
    abut_vec body_low = swapped_if(swap, box->body_core.min),
             body_high = swapped_if(swap, box->body_core.max);
    at = swapped_if(swap, at);
    bool beyond = at.y - low.y > high.y - at.y;
    double before = at.x - low.x, after = high.x - at.x;
    double flush = beyond ? high.y + box->radius : low.y - box->radius;
    double facing = beyond ? body_low.y - box->body_radius : body_high.y + box->body_radius;
    // The stretch of the body's core that faces the solid's.
    double first = greater(body_low.x, body_high.x - before),
           last = lesser(body_high.x, body_low.x + after);
    begin_touch(box, swapped_if(swap, vec(0, beyond ? 1 : -1)), height - box->radius, touch);
    touch->flush = swapped_if(swap, vec(at.x, flush));
    touch->point = swapped_if(swap, vec(at.x + (first + last) / 2, flush + facing));
    touch->room[beyond != swap] = before;
    touch->room[beyond == swap] = after;
    touch->length = last - first;
    touch->on_corner = before + after - (body_high.x - body_low.x) <= AB_FIRM_SLACKS * box->slack &&
                       box->radius == box->body_radius;
}

// As touch_obstacle(), for every case.
uint32_t ab_touch_anywhere(const ab_obstacle *obstacle, abut_vec at, double reach,
                           ab_touch touches[2]);

// A point touches at most two faces of one obstacle. Writes those that are within `reach`, or that
// it has sunk into, and returns how many. It leaves the one-way rules to the caller.
AB_INLINE uint32_t touch_obstacle(const ab_obstacle *obstacle, duo at, double reach,
                                  ab_touch touches[2]) {
    if (clear_of_obstacle(obstacle, at, at, reach)) {
        return 0;
    }
    abut_vec apart = duo_vec(apart_from(obstacle, at, at));
    double firm = AB_FIRM_SLACKS * obstacle->slack;
    if (!obstacle->faces && apart.x < lesser(apart.y, 0) - firm) {
        touch_side(obstacle, duo_vec(at), apart.y, false, touches);
    } else if (!obstacle->faces && apart.y < lesser(apart.x, 0) - firm) {
        touch_side(obstacle, duo_vec(at), apart.x, true, touches);
    } else {
        return ab_touch_anywhere(obstacle, duo_vec(at), reach, touches);
    }
    return 1;
}

// A path, clipped to the inner side of every face's line (Cyrus-Beck), in shares of its length.
typedef struct ab_clipped {
    double enter; // When it is past them all by the slack. That decides whether it hits.
    // When it is on the last of them. A face that it touches already gives 0, so that pressing on
    // moves nothing.
    double t;
    bool starts_within;
} ab_clipped;

// The lines of two faces meet beyond the arc between them, so a path that gets within those lines
// there may pass the arc, or reach it later. This settles that, and a start inside.
double ab_finish_sweep(const ab_obstacle *obstacle, abut_vec from, abut_vec delta, ab_clipped path);

double ab_sweep_polygon(const ab_obstacle *obstacle, abut_vec from, abut_vec delta);

// The share of `delta` after which a point reaches an obstacle, if it would go on into it by more
// than the slack. Otherwise infinity. A point that starts inside is only kept from going deeper.
AB_INLINE double sweep_obstacle(const ab_obstacle *obstacle, duo from, duo delta) {
    duo to = duo_add(from, delta), zero = duo_all(0), slack = duo_all(obstacle->slack);
    if (clear_of_obstacle(obstacle, duo_min(from, to), duo_max(from, to), -obstacle->slack)) {
        return INFINITY;
    }
    if (obstacle->faces) {
        return ab_sweep_polygon(obstacle, duo_vec(from), duo_vec(delta));
    }
    duo radius = duo_all(obstacle->radius),
        speed = duo_max(duo_abs(delta), duo_all(AB_TINY_COORDINATE));
    duo low = duo_sub(duo_sub(duo_load(&obstacle->core.min), radius), from);
    duo high = duo_sub(from, duo_add(duo_load(&obstacle->core.max), radius));
    duo near = duo_if_above(zero, delta, high, low), far = duo_if_above(zero, delta, low, high);
    double enter = duo_x(duo_largest(duo_div(duo_add(near, slack), speed)));
    double leave = duo_x(duo_smallest(duo_div(duo_neg(duo_add(far, slack)), speed)));
    double t =
        duo_x(duo_largest(duo_if_above(near, duo_add(slack, slack), duo_div(near, speed), zero)));
    if (greater(enter, 0) >= lesser(leave, 1)) {
        return INFINITY;
    }
    duo at = duo_add(from, duo_scale(delta, t));
    if (enter >= 0 &&
        (obstacle->radius == 0 || duo_x(duo_smallest(apart_from(obstacle, at, at))) <= 0)) {
        return t;
    }
    return ab_finish_sweep(obstacle, duo_vec(from), duo_vec(delta),
                           (ab_clipped){greater(enter, 0), t, enter < 0});
}

// The point of the solid that lies farthest along a unit vector, and in `position`, that of the
// obstacle.
abut_vec ab_obstacle_support(const ab_obstacle *obstacle, abut_vec direction, abut_vec *position);

#endif
