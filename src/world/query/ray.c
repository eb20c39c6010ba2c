// Rays through a world.
//
// The map answers by its own quick route, and then the hitboxes before that hit are tried one by
// one. Seams matter only where the ray grazes a hitbox, passes a corner of one, or meets two things
// at once, and faces only where it meets a one-way one. If any of that happens by the time of the
// first hit, the general cast decides.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"

// How many roundings make a call close. Too many only cost time.
enum { CLOSE_IN_ROUNDINGS = 1024 };

typedef struct ray_search {
    ab_query query; // Without an asker.
    ab_convex start;
    ab_reach reach;
    ab_region region;
    double close;     // As a distance,
    double tie;       // and as a time.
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
        search->reach.limit = lesser(impact->t + search->tie, 1);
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
    abut_vec across = vec_unit(vec_tangent(search->reach.delta));
    double offset = vec_dot(vec_sub(piece->at, search->start.at), across);
    double low = INFINITY, high = -INFINITY, nearest = INFINITY, side = 0;
    uint32_t end = 0; // Of the edge by which the line enters: the one place where `side` turns.
    for (uint32_t i = 0; i < piece->count; i++) {
        double before = side;
        side = offset + vec_dot(convex_vertex(piece, i), across);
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
    const abut_world *world = search->query.world;
    const abut_pose *pose = &world->bodies.poses[slot];
    bool going = true;
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox && going;
         hitbox = next_hitbox(&world->bodies, hitbox), index++) {
        if (hitbox->off || !query_sees(&search->query, slot, hitbox, index)) {
            continue;
        }
        const abut_shape *shape = shape_of(world, hitbox);
        if (hitbox->faces_off || !shape_is_convex(shape)) {
            going = ab_search_hitbox(world, slot, hitbox, index, pose, &search->region, try_piece,
                                     search);
            continue;
        }
        ab_solid solid;
        set_solid_to_hitbox(&solid, shape, pose, body_in(&world->bodies, slot), index);
        going = try_piece(search, &solid);
    }
    return going;
}

static void expect_to_try(void *context, uint32_t slot) {
    expect_body(((const ray_search *)context)->query.world, slot, true);
}

// False for a ray that the general cast must take, or refuse.
AB_INLINE bool begin_ray(ray_search *search, const abut_world *world, duo from, duo delta,
                         const abut_world_query *options) {
    static const ab_convex origin = {
        .vertices = ab_origin.vertices, .count = 1, .box = true, .frame = {{1, 0}, {-0.0, 1}}};
    search->start = origin;
    duo_store(&search->start.at, from);
    duo_store(&search->reach.delta, delta);
    return query_begin_bare(&search->query, world, options) == ABUT_OK &&
           is_plainly_near(from, delta) && duo_x(duo_largest(duo_abs(delta))) >= AB_TINY_COORDINATE;
}

// `t` is when the map stops the ray, or infinity. Returns whether the outcome is sure.
AB_INLINE bool ray_at_hitboxes(ray_search *search, double t, bool any) {
    const ab_query *query = &search->query;
    duo from = duo_load(&search->start.at), way = duo_abs(duo_load(&search->reach.delta));
    // The ray's length lies between the larger and the sum of these two.
    double magnitude = duo_x(duo_add(duo_largest(duo_abs(from)), duo_scale(duo_sum(way), 2)));
    search->close = search->reach.margin = CLOSE_IN_ROUNDINGS * rounding_error(magnitude, 0);
    search->tie = search->close / duo_x(duo_largest(way));
    search->reach.limit = t < 1 ? lesser(t + search->tie, 1) : 1;
    search->t = t;
    search->doubt = INFINITY;
    search->strike.hit = false;
    search->any = any;
    search->region.reach = &search->reach;
    set_padded(&search->region.bounds, from, from, 0);
    if (query->options->skip_bodies) {
        return true;
    }
    ab_items bodies = bodies_but(query->world, query->options->filter.ignore);
    ab_lookup(&bodies, &search->region, &(ab_item_visitor){try_body, expect_to_try, search});
    return (any && search->strike.hit) ||
           (search->t > search->tie && search->doubt > lesser(search->t, 1) + search->tie);
}

AB_INLINE abut_world_hit hit_on_hitbox(ray_search *search) {
    ab_strike *strike = &search->strike;
    strike->point = impact_point(&strike->impact, search->start.at, 0, search->reach.delta);
    strike->part_a = 0;
    return ab_struck(&search->query, strike);
}

static abut_world_hit hit_on_tile(const ab_query *query, const abut_map_hit *hit) {
    ab_source source = {hit->tile.layer, hit->tile.cell.x, hit->tile.cell.y,
                        .piece = hit->tile.id ? 0 : AB_BEYOND_PIECE, .part = hit->tile.part};
    abut_found found;
    name_source(query, &source, &found);
    return (abut_world_hit){.status = ABUT_OK,
                            .hit = true,
                            .inside = hit->inside,
                            .t = hit->t,
                            .normal = hit->normal,
                            .point = hit->point,
                            .found = found,
                            .part = 0,
                            .reserved = {0, 0, 0}};
}

static AB_NOINLINE abut_world_hit cast_point(const abut_world *world, const ray_search *search,
                                             const abut_world_query *options) {
    return abut_world_cast(world, &ab_origin, (abut_pose){.at = search->start.at},
                           search->reach.delta, options);
}

// The map's own rays know nothing of `accept`.
static AB_NOINLINE abut_world_hit ray_past_refused_tiles(ray_search *search) {
    ab_query *query = &search->query;
    query->asker = ab_pose_shape(&ab_origin, &(abut_pose){.at = search->start.at});
    query->travel = (ab_travel){search->reach.delta, 0};
    abut_world_hit tile = ab_query_cast(query, SCOPE_TILES);
    if (tile.status != ABUT_OK || tile.inside) {
        return tile;
    }
    if (!ray_at_hitboxes(search, tile.hit ? tile.t : INFINITY, false)) {
        return ab_query_cast(query, SCOPE_ALL);
    }
    return search->strike.hit ? hit_on_hitbox(search) : tile;
}

abut_world_hit abut_world_ray(const abut_world *world, abut_vec from, abut_vec delta,
                              const abut_world_query *query) {
    ray_search search;
    if (AB_RARELY(!begin_ray(&search, world, duo_from(from), duo_from(delta), query))) {
        return cast_point(world, &search, query);
    }
    const abut_world_query *options = search.query.options;
    abut_map_hit tile;
    double t = INFINITY;
    if (search.query.map) {
        tile = abut_map_ray(search.query.map, from, delta,
                            query ? &(abut_map_query){.filter = options->filter} : NULL);
        if (AB_RARELY(tile.status != ABUT_OK)) {
            return no_hit(tile.status);
        }
        if (tile.hit && (options->accept || tile.inside)) {
            return options->accept ? ray_past_refused_tiles(&search)
                                   : hit_on_tile(&search.query, &tile);
        }
        t = tile.hit ? tile.t : t;
    }
    if (AB_RARELY(!ray_at_hitboxes(&search, t, false))) {
        return cast_point(world, &search, query);
    }
    if (search.strike.hit) {
        return hit_on_hitbox(&search);
    }
    return t < INFINITY ? hit_on_tile(&search.query, &tile) : no_hit(ABUT_OK);
}

abut_verdict abut_world_ray_any(const abut_world *world, abut_vec from, abut_vec delta,
                                const abut_world_query *query) {
    ray_search search;
    if (begin_ray(&search, world, duo_from(from), duo_from(delta), query)) {
        abut_verdict in_map = {0};
        if (search.query.map) {
            in_map = abut_map_ray_any(search.query.map, from, delta,
                                      query ? &(abut_map_query){.filter = query->filter} : NULL);
        }
        if (in_map.status != ABUT_OK || (in_map.hit && !search.query.options->accept)) {
            return in_map;
        }
        if (!in_map.hit && ray_at_hitboxes(&search, INFINITY, true)) {
            return (abut_verdict){.hit = search.strike.hit};
        }
    }
    return abut_world_cast_any(world, &ab_origin, (abut_pose){.at = search.start.at},
                               search.reach.delta, query);
}
