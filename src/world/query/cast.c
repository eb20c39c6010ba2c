// Casting a shape through a world, to the first thing that it meets.
#include "world/query/query.h"

#include "narrow/convex/turning_impact.h"

static abut_world_hit named_hit(abut_hit hit, abut_found name) {
    return (abut_world_hit){.status = hit.status,
                            .hit = hit.hit,
                            .inside = hit.inside,
                            .t = hit.t,
                            .normal = hit.normal,
                            .point = hit.point,
                            .found = hit.hit ? with_part(name, hit.part_b) : (abut_found){0},
                            .part = hit.part_a};
}

// As far as a map's own queries look for a way out.
static double search_depth(const ab_query *query, const ab_solids *solids) {
    const ab_posed *asker = &query->asker;
    return bounds_size(ab_shape_bounds(asker->shape, &asker->pose)) +
           AB_DEPTH_IN_CELLS * solids->grain;
}

abut_world_hit ab_cast_at_thing(const ab_query *query, const ab_thing *thing) {
    ab_source source;
    double depth = thing->hitbox ? INFINITY : search_depth(query, thing->solids);
    return named_hit(ab_solids_cast(&query->asker, &query->travel, thing->solids, depth, &source),
                     thing->name);
}

typedef struct start_search {
    const ab_query *query;
    abut_world_hit first;
} start_search;

static void keep_first_overlapped(void *context, const ab_thing *thing) {
    start_search *search = context;
    if (search->first.status != ABUT_OK ||
        (search->first.hit && !found_before(&thing->name, &search->first.found))) {
        return;
    }
    abut_verdict start = ab_solids_overlap(&search->query->asker, thing->solids);
    if (start.hit || start.status != ABUT_OK) {
        search->first = start.hit ? ab_cast_at_thing(search->query, thing)
                                  : (abut_world_hit){.status = start.status};
    }
}

// The way out of a whole crowd is dear, and ends at a body that the shape may not be in. So a start
// inside is measured against the map, or else one hitbox. Only one in a seam is left for them all.
static AB_NOINLINE abut_world_hit cast_from_inside(const ab_query *query, ab_scope scope) {
    ab_seen seen;
    const ab_solids *solids = ab_query_solids(query, SCOPE_TILES, &seen);
    abut_verdict in_map = ab_solids_overlap(&query->asker, solids);
    if (in_map.status != ABUT_OK) {
        return (abut_world_hit){.status = in_map.status};
    }
    if (!in_map.hit) {
        start_search search = {.query = query};
        ab_query_hitboxes(query, &(ab_reach){.limit = 0}, keep_first_overlapped, &search);
        if (search.first.hit || search.first.status != ABUT_OK) {
            return search.first;
        }
        solids = ab_query_solids(query, scope, &seen);
    }
    ab_source source;
    abut_hit hit =
        ab_solids_cast(&query->asker, &query->travel, solids, search_depth(query, solids), &source);
    return named_hit(hit, hit.hit ? ab_query_name(query, &source) : (abut_found){0});
}

// The first strike, unless the asker starts in something: then it sets `*inside`.
AB_INLINE ab_strike sweep_if_free(const ab_query *query, const ab_solids *solids, bool *inside) {
    const ab_posed *asker = &query->asker;
    const ab_travel *travel = &query->travel;
    if (shape_is_convex(asker->shape) && shape_has_area(asker->shape) &&
        !turn_matters(asker->shape, travel) && !is_standstill(travel->delta)) {
        return ab_solids_sweep_if_free(asker, travel->delta, solids, inside);
    }
    abut_verdict start = ab_solids_overlap(asker, solids);
    *inside = start.hit;
    return start.hit || start.status != ABUT_OK ? (ab_strike){.status = start.status}
                                                : ab_solids_sweep_turning(asker, travel, solids);
}

abut_world_hit ab_query_cast(const ab_query *query, ab_scope scope) {
    ab_seen seen;
    bool inside = false;
    ab_strike strike = sweep_if_free(query, ab_query_solids(query, scope, &seen), &inside);
    if (strike.status != ABUT_OK || !(inside || strike.hit)) {
        return no_hit(strike.status);
    }
    return inside ? cast_from_inside(query, scope) : ab_struck(query, &strike);
}

abut_verdict ab_query_cast_any(const ab_query *query) {
    ab_seen seen;
    bool inside = false;
    ab_strike strike = sweep_if_free(query, ab_query_solids(query, SCOPE_ALL, &seen), &inside);
    return (abut_verdict){strike.status, strike.status == ABUT_OK && (inside || strike.hit)};
}

abut_world_hit abut_world_cast(const abut_world *world, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_world_query *query) {
    ab_query asked;
    abut_status status = query_begin(&asked, world, shape, &pose, delta, query);
    return status == ABUT_OK ? ab_query_cast(&asked, SCOPE_ALL)
                             : (abut_world_hit){.status = status};
}

abut_world_hit abut_world_cast_turning(const abut_world *world, const abut_shape *shape,
                                       abut_pose from, abut_pose to,
                                       const abut_world_query *query) {
    ab_query asked;
    abut_status status = first_failure(query_begin(&asked, world, shape, &from, vec(0, 0), query),
                                       check_destination(&from, &to));
    if (status != ABUT_OK) {
        return (abut_world_hit){.status = status};
    }
    asked.travel = travel_between(&from, &to);
    return ab_query_cast(&asked, SCOPE_ALL);
}

abut_verdict abut_world_cast_any(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                 abut_vec delta, const abut_world_query *query) {
    ab_query asked;
    abut_status status = query_begin(&asked, world, shape, &pose, delta, query);
    return status == ABUT_OK ? ab_query_cast_any(&asked) : (abut_verdict){.status = status};
}
