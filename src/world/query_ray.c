// Rays through a world.
//
// The map answers by its own quick route, and then the hitboxes before that hit are tried one by
// one. Seams matter only where the ray grazes a hitbox, passes a corner of one, or meets two things
// at once, and faces only where it meets a one-way one. If any of that happens by the time of the
// first hit, the general cast decides.
#include "world/query.h"

#include "narrow/gap.h"

// How many roundings make a call close. Too many only cost time.
enum { CLOSE_IN_ROUNDINGS = 1024 };

typedef struct ray_search {
    const ab_query *query;
    ab_convex start;
    ab_reach reach;
    ab_region region;
    abut_vec across; // The ray's unit normal.
    double length;
    double close;     // As a distance.
    double t, doubt;  // Of the first hit, and of the first thing that could overrule it.
    ab_strike strike; // If that hit is on a hitbox.
    bool any;
} ray_search;

static void doubt_at(ray_search *search, double t) { search->doubt = lesser(search->doubt, t); }

static void note_impact(ray_search *search, const ab_solid *solid, const ab_impact *impact) {
    doubt_at(search, impact->corner || impact->graze ? impact->t : greater(impact->t, search->t));
    if (impact->t < search->t) {
        search->t = impact->t;
        search->strike.hit = true;
        search->strike.impact = *impact;
        search->strike.source = solid->source;
        search->reach.limit = lesser(impact->t + search->close / search->length, 1);
    }
}

// For a sharp polygon that the ray's line plainly enters by the edge that ends at vertex `end`. It
// gives the bits of ab_find_impact() from that edge alone. False unless the start is well outside.
static bool enter_by_edge(const ray_search *search, const ab_convex *piece, uint32_t end,
                          double close, ab_impact *impact) {
    uint32_t begin = (end > 0 ? end : piece->count) - 1;
    abut_vec delta = search->reach.delta, offset = vec_sub(piece->at, search->start.at);
    abut_vec on_a = convex_vertex(&search->start, 0);
    ab_rim_edge edge = {.from = rim_corner(on_a, convex_vertex(piece, begin), offset),
                        .to = rim_corner(on_a, convex_vertex(piece, end), offset),
                        .edge = vec_add(vec(0, 0), convex_edge(piece, begin)),
                        .on_a = on_a};
    if (!(vec_cross(edge.edge, edge.from) > 2 * close * vec_largest(edge.edge))) {
        return false;
    }
    impact_at_edge(&edge, delta, 0, impact);
    if (!vec_on_axis(edge.edge)) {
        double square = vec_dot(delta, delta);
        double first = vec_dot(edge.from, delta) / square, last = vec_dot(edge.to, delta) / square;
        impact->t = clamp(impact->t, lesser(first, last), greater(first, last));
    }
    return true;
}

static bool try_piece(void *context, const ab_solid *solid) {
    ray_search *search = context;
    const ab_convex *piece = &solid->convex;
    double close = search->close + CLOSE_IN_ROUNDINGS * pair_rounding(&search->start, piece);
    double offset = vec_dot(vec_sub(piece->at, search->start.at), search->across);
    double low = INFINITY, high = -INFINITY, nearest = INFINITY, side = 0;
    uint32_t end = 0; // Of the edge by which the line enters: the one place where `side` turns.
    for (uint32_t i = 0; i < piece->count; i++) {
        double before = side;
        side = offset + vec_dot(convex_vertex(piece, i), search->across);
        low = lesser(low, side - piece->radius);
        high = greater(high, side + piece->radius);
        nearest = lesser(nearest, fabs(side));
        end |= i * (uint32_t)((before > 0) & (side < 0));
    }
    if (low > close || high < -close) {
        return true;
    }
    ab_impact impact;
    if (solid_is_one_way(solid) || low >= -close || high <= close ||
        (piece->radius <= close && nearest <= close)) {
        doubt_at(search,
                 sweep_meets(bounds_at(search->start.at), search->reach.delta,
                             &(ab_reach){.limit = 1, .margin = close}, convex_bounds(piece)));
    } else if (piece->radius == 0 && piece->count > 2 &&
               enter_by_edge(search, piece, end, close, &impact)) {
        if (impact.t < 1) {
            note_impact(search, solid, &impact);
        }
    } else if (ab_convex_overlap_at_all(&search->start, piece)) {
        doubt_at(search, 0);
    } else if (ab_find_impact(&search->start, search->reach.delta, piece, &impact)) {
        note_impact(search, solid, &impact);
    }
    return search->doubt > 0 && !(search->any && search->strike.hit);
}

static bool try_body(void *context, uint32_t slot) {
    ray_search *search = context;
    const abut_world *world = search->query->world;
    const abut_pose *pose = &world->bodies.poses[slot];
    prefetch(&world->bodies.generations[slot]);
    prefetch(&world->bodies.users[slot]);
    bool going = true;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox && going;
         hitbox = next_hitbox(&world->bodies, hitbox), index++) {
        if (hitbox->off || !ab_query_sees(search->query, slot, hitbox, index)) {
            continue;
        }
        const abut_shape *shape = shape_of(world, hitbox);
        if (hitbox->faces_off || !shape_is_convex(shape)) {
            going = ab_search_hitbox(world, slot, hitbox, index, pose, &search->region, try_piece,
                                     search);
            continue;
        }
        ab_solid solid;
        solid.convex = ab_shape_piece(shape, pose, 0);
        solid.source = (ab_source){.owner = body_in(&world->bodies, slot), .x = (int32_t)index};
        solid.open_count = 0;
        going = try_piece(search, &solid);
    }
    return going;
}

// In a large world each of these is a cache miss, and they can all be under way at once.
static void expect_body(void *context, uint32_t slot) {
    const abut_world *world = ((const ray_search *)context)->query->world;
    const ab_bodies *bodies = &world->bodies;
    prefetch(&bodies->poses[slot]);
    prefetch(&bodies->poses[slot].mirror);
    uint32_t index = bodies->shapes[slot]; // If the body has gone, this is no shape's.
    if (index < world->shapes.count) {
        const abut_shape *shape = stored_shape(&world->shapes, index);
        prefetch(shape);
        prefetch(&shape->vertices[0]);
        prefetch(&shape->vertices[ABUT_INLINE_VERTICES - 1]);
    }
}

static abut_world_hit ray_at_map(const ab_query *query) {
    if (!query->map) {
        return (abut_world_hit){.t = 1};
    }
    const abut_world_query *options = query->options;
    abut_map_hit hit = abut_map_ray(query->map, query->asker.pose.at, query->travel.delta,
                                    &(abut_map_query){.filter = options->filter});
    if (!hit.hit) {
        return (abut_world_hit){.status = hit.status, .t = hit.t};
    }
    if (options->accept) {
        return ab_query_cast(query, SCOPE_TILES);
    }
    ab_source source = {hit.tile.layer, hit.tile.cell.x, hit.tile.cell.y,
                        .piece = hit.tile.id ? 0 : AB_BEYOND_PIECE};
    return (abut_world_hit){.hit = true,
                            .inside = hit.inside,
                            .t = hit.t,
                            .normal = hit.normal,
                            .point = hit.point,
                            .found = with_part(ab_query_name(query, &source), hit.tile.part)};
}

// `t` is when the map stops the ray, or infinity. Returns whether the outcome is sure.
static bool ray_at_hitboxes(const ab_query *query, double t, bool any, ray_search *search) {
    search->start = ab_shape_piece(&ab_origin, &query->asker.pose, 0);
    search->length = vec_length(query->travel.delta);
    search->across = vec_scale(vec_tangent(query->travel.delta), 1 / search->length);
    search->close = CLOSE_IN_ROUNDINGS * posed_rounding(&query->asker, 2 * search->length);
    double tie = search->close / search->length;
    search->reach = (ab_reach){query->travel.delta, lesser(t + tie, 1), search->close};
    search->t = t;
    search->doubt = INFINITY;
    search->strike.hit = false;
    search->any = any;
    search->query = query;
    search->region = (ab_region){bounds_padded(bounds_at(search->start.at)), &search->reach};
    const abut_world *world = query->world;
    if (!query->options->skip_bodies) {
        ab_broad_follow_ray(&world->broad, world->bodies.bounds, world->bodies.slot_count,
                            &search->region, &(ab_item_visitor){try_body, expect_body, search});
    }
    return (any && search->strike.hit) ||
           (search->t > tie && search->doubt > lesser(search->t, 1) + tie);
}

abut_world_hit abut_world_ray(const abut_world *world, abut_vec from, abut_vec delta,
                              const abut_world_query *query) {
    ab_query asked;
    abut_status status =
        ab_query_begin(&asked, world, &ab_origin, &(abut_pose){.at = from}, delta, query);
    if (status != ABUT_OK) {
        return (abut_world_hit){.status = status};
    }
    abut_world_hit hit = ray_at_map(&asked);
    if (hit.status != ABUT_OK || hit.inside || asked.options->skip_bodies) {
        return hit;
    }
    ray_search search;
    if (is_standstill(delta) ||
        !ray_at_hitboxes(&asked, hit.hit ? hit.t : INFINITY, false, &search)) {
        return ab_query_cast(&asked, SCOPE_ALL);
    }
    if (!search.strike.hit) {
        return hit;
    }
    search.strike.point = impact_point(&search.strike.impact, from, 0, delta);
    search.strike.part_a = 0;
    return struck(&asked, &search.strike);
}

abut_verdict abut_world_ray_any(const abut_world *world, abut_vec from, abut_vec delta,
                                const abut_world_query *query) {
    ab_query asked;
    abut_status status =
        ab_query_begin(&asked, world, &ab_origin, &(abut_pose){.at = from}, delta, query);
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    abut_verdict in_map = {0};
    if (asked.map) {
        in_map = abut_map_ray_any(asked.map, from, delta,
                                  &(abut_map_query){.filter = asked.options->filter});
    }
    if (in_map.status != ABUT_OK || (in_map.hit && !asked.options->accept)) {
        return in_map;
    }
    ray_search search;
    if (in_map.hit || is_standstill(delta) || !ray_at_hitboxes(&asked, INFINITY, true, &search)) {
        return ab_query_cast_any(&asked);
    }
    return (abut_verdict){.hit = search.strike.hit};
}
