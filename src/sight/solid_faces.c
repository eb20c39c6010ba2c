// Back-face culling of one convex solid. A round corner becomes chords between the two points at
// which lines of sight are tangent to it, so its shadow is exact and only its lit side is not. A
// solid that the eye touches blocks, at no distance, the directions that lead into it.
#include "sight/solid_faces.h"

#include "base/trig.h"
#include "sight/span_buffer.h"

typedef struct lit_solid {
    ab_look *look;
    const ab_solid *solid;
    abut_vec eye;     // Measured from the solid's `at`.
    double tolerance; // The eye is on a surface that is this near.
} lit_solid;

// Whether a solid's bounds are outside the current slopes, or behind what is already known.
static bool is_solid_hidden(const lit_solid *lit) {
    const ab_look *look = lit->look;
    abut_bounds world = bounds_grown(convex_bounds(&lit->solid->convex), 2 * lit->tolerance);
    abut_bounds box = bounds_join(bounds_at(seen_from_eye(look, world.min)),
                                  bounds_at(seen_from_eye(look, world.max)));
    if (box.max.x <= 0) {
        return true;
    }
    ab_slopes slopes = slopes_common(slopes_of_box(box), look->clip);
    return !(slopes.low < slopes.high) || box.min.x > ab_deepest_seen(look, slopes);
}

static abut_vec lit_edge_normal(const ab_convex *convex, uint32_t i) {
    return vec_unit(vec_outward(convex_edge(convex, i)));
}

// Narrows `slopes` to the directions that go against a normal.
static ab_slopes slopes_against(const ab_look *look, ab_slopes slopes, abut_vec normal) {
    abut_vec local = into_sector(look->sector, normal);
    if (local.y == 0) {
        return local.x < 0 ? slopes : (ab_slopes){0, 0};
    }
    double along = (0 - local.x) / local.y;
    return slopes_common(slopes, local.y > 0 ? (ab_slopes){-INFINITY, along}
                                             : (ab_slopes){along, INFINITY});
}

// Handles a polygon or a segment if the eye is on it or in it, and returns whether it was.
static bool block_if_on_polygon(const lit_solid *lit) {
    const ab_convex *convex = &lit->solid->convex;
    ab_slopes inwards = {-INFINITY, INFINITY};
    bool stops = !solid_is_one_way(lit->solid);
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec normal = lit_edge_normal(convex, i);
        double height = vec_dot(normal, vec_sub(lit->eye, convex_vertex(convex, i)));
        if (height > lit->tolerance) {
            return false;
        }
        if (height >= -lit->tolerance) {
            inwards = slopes_against(lit->look, inwards, normal);
            stops |= solid_stops(lit->solid, normal);
        }
    }
    if (stops) {
        ab_block_at_eye(lit->look, inwards, &lit->solid->source);
    }
    return true;
}

// As block_if_on_polygon(), for a solid with a radius.
static bool block_if_on_round(const lit_solid *lit) {
    const ab_convex *convex = &lit->solid->convex;
    abut_vec away = vec_sub(lit->eye, convex_vertex(convex, 0));
    bool in_core = convex->count > 2;
    for (uint32_t i = 0; convex->count > 1 && i < convex->count; i++) {
        abut_vec edge = convex_edge(convex, i), to = vec_sub(lit->eye, convex_vertex(convex, i));
        double along = vec_dot(to, edge) / vec_dot(edge, edge);
        abut_vec normal = lit_edge_normal(convex, i);
        in_core &= vec_dot(to, normal) < 0;
        to = along > 0 && along < 1 ? vec_scale(normal, vec_dot(to, normal)) : to;
        away = vec_dot(to, to) < vec_dot(away, away) ? to : away;
    }
    double height = in_core ? -INFINITY : vec_length(away) - convex->radius;
    if (fabs(height) <= lit->tolerance && !vec_is_zero(away) &&
        solid_stops(lit->solid, vec_unit(away))) {
        ab_block_at_eye(lit->look, slopes_against(lit->look, lit->look->clip, away),
                        &lit->solid->source);
    }
    return height <= lit->tolerance;
}

// The point of the surface, in the world, that lies along `normal` from a vertex of the core.
static abut_vec lit_surface_point(const lit_solid *lit, abut_vec vertex, abut_vec normal) {
    const ab_convex *convex = &lit->solid->convex;
    return vec_add(convex->at, vec_along(vertex, normal, convex->radius));
}

// The normal between two others at which a one-way solid begins or ceases to block.
static abut_vec one_way_limit(const ab_solid *solid, abut_vec stopping, abut_vec passing) {
    abut_vec open = solid->open[0];
    for (uint32_t i = 1; i < solid->open_count; i++) {
        open = vec_dot(solid->open[i], stopping) > vec_dot(open, stopping) ? solid->open[i] : open;
    }
    abut_vec limit = vec_tangent(open);
    return vec_dot(limit, passing) > 0 ? limit : vec_neg(limit);
}

// Adds the chord between two normals of a round corner, or the part of it that blocks.
static void add_lit_chord(const lit_solid *lit, abut_vec vertex, abut_vec from, abut_vec to) {
    bool from_stops = solid_stops(lit->solid, from), to_stops = solid_stops(lit->solid, to);
    if (from_stops || to_stops) {
        abut_vec start = from_stops ? from : one_way_limit(lit->solid, to, from);
        abut_vec end = to_stops ? to : one_way_limit(lit->solid, from, to);
        ab_add_blocker(lit->look, lit_surface_point(lit, vertex, end),
                       lit_surface_point(lit, vertex, start), &lit->solid->source);
    }
}

// Adds chords for the part of a round corner from the normal `from` clockwise to the normal `to`,
// which must be at most half a turn.
static void add_lit_chords(const lit_solid *lit, abut_vec vertex, abut_vec from, abut_vec to) {
    double angle = abut_angle(vec(vec_dot(from, to), fabs(vec_cross(from, to))));
    int chords = (int)ceil(angle / lit->look->chord_angle);
    abut_vec last = from;
    for (int i = 1; i <= chords; i++) {
        abut_vec next = i == chords ? to : vec_turned(from, turn_of(angle * i / chords));
        add_lit_chord(lit, vertex, last, next);
        last = next;
    }
}

// Adds the lit part of the round corner between two normals that are at most half a turn apart.
static void add_lit_corner(const lit_solid *lit, abut_vec vertex, abut_vec from, abut_vec to) {
    abut_vec toward = vec_sub(lit->eye, vertex);
    double radius = lit->solid->convex.radius, distance = vec_length(toward);
    abut_vec tangent = vec(radius / distance,
                           sqrt(greater((distance - radius) * (distance + radius), 0)) / distance);
    abut_vec first = vec_turned(vec_unit(toward), vec(tangent.x, -tangent.y));
    abut_vec last = vec_turned(vec_unit(toward), tangent);
    bool from_is_lit = vec_dot(from, toward) > radius, to_is_lit = vec_dot(to, toward) > radius;
    if (lit->solid->convex.count == 1) {
        add_lit_chords(lit, vertex, first, last);
    } else if (from_is_lit || to_is_lit ||
               (vec_cross(from, toward) > 0 && vec_cross(toward, to) > 0)) {
        add_lit_chords(lit, vertex, from_is_lit ? from : first, to_is_lit ? to : last);
    }
}

static void add_lit_faces(const lit_solid *lit) {
    const ab_convex *convex = &lit->solid->convex;
    if (convex->count == 1) {
        add_lit_corner(lit, convex_vertex(convex, 0), vec(0, 0), vec(0, 0));
        return;
    }
    abut_vec before = lit_edge_normal(convex, convex->count - 1);
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec vertex = convex_vertex(convex, i), normal = lit_edge_normal(convex, i);
        if (convex->radius > 0) {
            add_lit_corner(lit, vertex, before, normal);
        }
        if (vec_dot(normal, vec_sub(lit->eye, vertex)) > convex->radius &&
            solid_stops(lit->solid, normal)) {
            abut_vec next = convex_vertex(convex, convex_next(convex, i));
            ab_add_blocker(lit->look, lit_surface_point(lit, next, normal),
                           lit_surface_point(lit, vertex, normal), &lit->solid->source);
        }
        before = normal;
    }
}

bool ab_block_with_solid(void *context, const ab_solid *solid) {
    ab_look *look = context;
    const ab_convex *convex = &solid->convex;
    double rounding = rounding_error(convex_magnitude(convex), convex_size(convex));
    lit_solid lit = {look, solid, vec_sub(look->sight->eye, convex->at),
                     greater(look->sight->rounding, SIGHT_ROUNDINGS * rounding)};
    if ((convex->count == 1 && convex->radius == 0) || is_solid_hidden(&lit)) {
        return true;
    }
    bool is_at_eye = bounds_meet(bounds_grown(convex->core, convex->radius + lit.tolerance),
                                 bounds_at(lit.eye)) &&
                     (convex->radius > 0 ? block_if_on_round(&lit) : block_if_on_polygon(&lit));
    if (!is_at_eye) {
        add_lit_faces(&lit);
    }
    return !look->out_of_memory;
}
