// Ray casts through a world: the closest hit, and whether there is any.
//
// The map answers first, by its own quick route. Then each hitbox before the map's hit is tested
// alone. That can be wrong in a few close calls: where the ray grazes a hitbox, passes a corner of
// one or hits two solids at once, since an internal edge may be there, and where it meets a one-way
// hitbox. If a close call comes by the time of the first hit, the general cast decides.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"
#include "world/query/cast.h"

// A ray that passes within this many rounding errors of a corner or an edge is a close call. A
// value that is too large only costs time.
enum { CLOSE_CALL_ROUNDINGS = 1024 };

typedef struct world_ray_search {
    ab_query query; // Its shape is not set.
    ab_convex start;
    ab_reach reach;
    ab_region region;
    double close_distance;   // How near counts as a close call.
    double close_time;       // `close_distance` as a fraction of the ray.
    double t;                // The time of the first hit so far, or infinity.
    double doubt_time;       // The time of the first close call, or infinity.
    ab_solids_hit sweep_hit; // The first hit so far, if it is on a hitbox.
    bool any;                // The search may stop at any hit.
} world_ray_search;

static void record_ray_doubt(world_ray_search *search, double t) {
    search->doubt_time = lesser(search->doubt_time, t);
}

// A corner or a graze is a close call. So is the later of two hits, in case the two nearly tie.
static void record_ray_impact(world_ray_search *search, const ab_solid *solid,
                              const ab_impact *impact) {
    record_ray_doubt(search,
                     impact->corner || impact->graze ? impact->t : greater(impact->t, search->t));
    if (impact->t < search->t) {
        search->t = impact->t;
        search->sweep_hit.hit = true;
        search->sweep_hit.impact = *impact;
        search->sweep_hit.source = solid->source;
        search->reach.limit = lesser(impact->t + search->close_time, 1);
    }
}

// The impact on a polygon with no radius, when the ray's line clearly enters through the edge that
// ends at vertex `end`. It gives the same bits as ab_find_impact(), from that edge alone. Returns
// false unless the ray starts well outside that edge.
static bool ray_impact_on_edge(const world_ray_search *search, const ab_convex *piece, uint32_t end,
                               double close_distance, ab_impact *impact) {
    uint32_t begin = (end > 0 ? end : piece->count) - 1;
    abut_vec delta = search->reach.delta, offset = vec_sub(piece->at, search->start.at);
    abut_vec on_a = convex_vertex(&search->start, 0);
    ab_boundary_edge edge = {.from = boundary_corner(on_a, convex_vertex(piece, begin), offset),
                             .to = boundary_corner(on_a, convex_vertex(piece, end), offset),
                             .edge = vec_add(vec(0, 0), convex_edge(piece, begin)),
                             .on_a = on_a};
    if (!(vec_cross(edge.edge, edge.from) > 2 * close_distance * vec_largest(edge.edge))) {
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

// Projects a convex solid's vertices across the ray, which tells a clear miss, a close call and a
// clear crossing apart. Returns false once the search can stop.
static bool test_ray_on_piece(void *context, const ab_solid *solid) {
    world_ray_search *search = context;
    const ab_convex *piece = &solid->convex;
    double close_distance =
        search->close_distance + CLOSE_CALL_ROUNDINGS * pair_rounding(&search->start, piece);
    abut_vec across = vec_unit(vec_tangent(search->reach.delta));
    double offset = vec_dot(vec_sub(piece->at, search->start.at), across);
    double low = INFINITY, high = -INFINITY, nearest = INFINITY, side = 0;
    // The end of the edge where the line enters: there `side` goes from above zero to below.
    uint32_t end = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        double before = side;
        side = offset + vec_dot(convex_vertex(piece, i), across);
        low = lesser(low, side - piece->radius);
        high = greater(high, side + piece->radius);
        nearest = lesser(nearest, fabs(side));
        end |= i * (uint32_t)((before > 0) & (side < 0));
    }
    if (low > close_distance || high < -close_distance) {
        return true;
    }
    ab_impact impact;
    if (solid_is_one_way(solid) || low >= -close_distance || high <= close_distance ||
        (piece->radius <= close_distance && nearest <= close_distance)) {
        record_ray_doubt(search, sweep_entry_time(bounds_at(search->start.at), search->reach.delta,
                                                  &(ab_reach){.limit = 1, .margin = close_distance},
                                                  convex_bounds(piece)));
    } else if (piece->radius == 0 && piece->count > 2 &&
               ray_impact_on_edge(search, piece, end, close_distance, &impact)) {
        if (impact.t < 1) {
            record_ray_impact(search, solid, &impact);
        }
    } else if (ab_convex_overlap_no_tolerance(&search->start, piece)) {
        record_ray_doubt(search, 0);
    } else if (ab_find_impact(&search->start, search->reach.delta, piece, &impact)) {
        record_ray_impact(search, solid, &impact);
    }
    return search->doubt_time > 0 && !(search->any && search->sweep_hit.hit);
}

static bool test_ray_on_body(void *context, uint32_t slot) {
    world_ray_search *search = context;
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
            going = ab_search_hitbox(world, slot, hitbox, index, pose, &search->region,
                                     test_ray_on_piece, search);
            continue;
        }
        ab_solid solid;
        set_solid_to_hitbox(&solid, shape, pose, body_handle_in(&world->bodies, slot), index);
        going = test_ray_on_piece(search, &solid);
    }
    return going;
}

static void prefetch_for_ray(void *context, uint32_t slot) {
    prefetch_body_for_query(((const world_ray_search *)context)->query.world, slot, true);
}

// Returns false if the arguments are bad, or the ray is nearly out of range or too short to have a
// direction. The general cast then answers, or reports the failure.
AB_INLINE bool begin_world_ray(world_ray_search *search, const abut_world *world, duo from,
                               duo delta, const abut_world_query *options) {
    static const ab_convex origin = {
        .vertices = ab_point_shape.vertices, .count = 1, .box = true, .basis = {{1, 0}, {-0.0, 1}}};
    search->start = origin;
    duo_store(&search->start.at, from);
    duo_store(&search->reach.delta, delta);
    return query_begin_without_shape(&search->query, world, options) == ABUT_OK &&
           is_plainly_in_range(from, delta) &&
           duo_x(duo_largest(duo_abs(delta))) >= AB_TINY_COORDINATE;
}

// Tests the hitboxes up to `t`, which is the time of the map's hit, or infinity. Returns false if a
// close call means that the general cast must decide.
AB_INLINE bool test_ray_on_hitboxes(world_ray_search *search, double t, bool any) {
    const ab_query *query = &search->query;
    duo from = duo_load(&search->start.at), lengths = duo_abs(duo_load(&search->reach.delta));
    // The sum of the ray's lengths along x and y is at least its true length.
    double magnitude = duo_x(duo_add(duo_largest(duo_abs(from)), duo_scale(duo_sum(lengths), 2)));
    search->close_distance = search->reach.margin =
        CLOSE_CALL_ROUNDINGS * rounding_error(magnitude, 0);
    search->close_time = search->close_distance / duo_x(duo_largest(lengths));
    search->reach.limit = t < 1 ? lesser(t + search->close_time, 1) : 1;
    search->t = t;
    search->doubt_time = INFINITY;
    search->sweep_hit.hit = false;
    search->any = any;
    search->region.reach = &search->reach;
    set_padded_bounds(&search->region.bounds, from, from, 0);
    if (query->options->skip_bodies) {
        return true;
    }
    ab_items bodies = bodies_not_ignored(query->world, query->options->filter.ignore);
    ab_search_region(&bodies, &search->region,
                     &(ab_item_visitor){test_ray_on_body, prefetch_for_ray, search});
    return (any && search->sweep_hit.hit) ||
           (search->t > search->close_time &&
            search->doubt_time > lesser(search->t, 1) + search->close_time);
}

AB_INLINE abut_world_hit world_hit_on_hitbox(world_ray_search *search) {
    ab_solids_hit *sweep_hit = &search->sweep_hit;
    sweep_hit->point = impact_point(&sweep_hit->impact, search->start.at, 0, search->reach.delta);
    sweep_hit->part_a = 0;
    return ab_world_hit_of(&search->query, sweep_hit);
}

static abut_world_hit world_hit_on_tile(const ab_query *query, const abut_map_hit *hit) {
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

static AB_NOINLINE abut_world_hit general_ray_cast(const abut_world *world,
                                                   const world_ray_search *search,
                                                   const abut_world_query *options) {
    return abut_world_cast(world, &ab_point_shape, (abut_pose){.at = search->start.at},
                           search->reach.delta, options);
}

// For a query with an `accept` callback, whose ray hits the map. abut_map_ray() cannot call
// `accept`, so the tiles are tested again by the general cast.
static AB_NOINLINE abut_world_hit ray_with_accept_on_tiles(world_ray_search *search) {
    ab_query *query = &search->query;
    query->posed = ab_pose_shape(&ab_point_shape, &(abut_pose){.at = search->start.at});
    query->travel = (ab_travel){search->reach.delta, 0};
    abut_world_hit tile = ab_query_cast(query, SCOPE_TILES);
    if (tile.status != ABUT_OK || tile.inside) {
        return tile;
    }
    if (!test_ray_on_hitboxes(search, tile.hit ? tile.t : INFINITY, false)) {
        return ab_query_cast(query, SCOPE_ALL);
    }
    return search->sweep_hit.hit ? world_hit_on_hitbox(search) : tile;
}

abut_world_hit abut_world_ray(const abut_world *world, abut_vec from, abut_vec delta,
                              const abut_world_query *query) {
    world_ray_search search;
    if (AB_RARELY(!begin_world_ray(&search, world, duo_from(from), duo_from(delta), query))) {
        return general_ray_cast(world, &search, query);
    }
    const abut_world_query *options = search.query.options;
    abut_map_hit tile;
    double t = INFINITY;
    if (search.query.map) {
        tile = abut_map_ray(search.query.map, from, delta,
                            query ? &(abut_map_query){.filter = options->filter} : NULL);
        if (AB_RARELY(tile.status != ABUT_OK)) {
            return world_miss(tile.status);
        }
        if (tile.hit && (options->accept || tile.inside)) {
            return options->accept ? ray_with_accept_on_tiles(&search)
                                   : world_hit_on_tile(&search.query, &tile);
        }
        t = tile.hit ? tile.t : t;
    }
    if (AB_RARELY(!test_ray_on_hitboxes(&search, t, false))) {
        return general_ray_cast(world, &search, query);
    }
    if (search.sweep_hit.hit) {
        return world_hit_on_hitbox(&search);
    }
    return t < INFINITY ? world_hit_on_tile(&search.query, &tile) : world_miss(ABUT_OK);
}

abut_verdict abut_world_ray_any(const abut_world *world, abut_vec from, abut_vec delta,
                                const abut_world_query *query) {
    world_ray_search search;
    if (begin_world_ray(&search, world, duo_from(from), duo_from(delta), query)) {
        abut_verdict in_map = {0};
        if (search.query.map) {
            in_map = abut_map_ray_any(search.query.map, from, delta,
                                      query ? &(abut_map_query){.filter = query->filter} : NULL);
        }
        if (in_map.status != ABUT_OK || (in_map.hit && !search.query.options->accept)) {
            return in_map;
        }
        if (!in_map.hit && test_ray_on_hitboxes(&search, INFINITY, true)) {
            return (abut_verdict){.hit = search.sweep_hit.hit};
        }
    }
    return abut_world_cast_any(world, &ab_point_shape, (abut_pose){.at = search.start.at},
                               search.reach.delta, query);
}
