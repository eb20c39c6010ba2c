// Shape casts through a world: moving the query shape along its path to the first hit.
//
// The query shape is swept against the union of the tiles and hitboxes that the query sees. A shape
// that starts in overlap gets its normal from a push-out instead.
#include "world/query/cast.h"

#include "narrow/convex/turning_impact.h"
#include "narrow/union/cast.h"
#include "narrow/union/overlap.h"
#include "narrow/union/turning_sweep.h"

static abut_world_hit world_hit_with_name(abut_hit hit, abut_found name) {
    return (abut_world_hit){.status = hit.status,
                            .hit = hit.hit,
                            .inside = hit.inside,
                            .t = hit.t,
                            .normal = hit.normal,
                            .point = hit.point,
                            .found = hit.hit ? with_part(name, hit.part_b) : (abut_found){0},
                            .part = hit.part_a};
}

// How far to search for a way out of the solids. The map's own queries use the same distance.
static double push_out_search_depth(const ab_query *query, const ab_solids *solids) {
    const ab_posed *posed = &query->posed;
    return bounds_size(ab_shape_bounds(posed->shape, &posed->pose)) +
           AB_DEPTH_IN_CELLS * solids->grain;
}

abut_world_hit ab_cast_at_target(const ab_query *query, const ab_query_target *target) {
    ab_source source;
    double depth = target->hitbox ? INFINITY : push_out_search_depth(query, target->solids);
    return world_hit_with_name(
        ab_solids_cast(&query->posed, &query->travel, target->solids, depth, &source),
        target->name);
}

typedef struct first_overlap_search {
    const ab_query *query;
    abut_world_hit first;
} first_overlap_search;

static void record_first_overlap(void *context, const ab_query_target *target) {
    first_overlap_search *search = context;
    if (search->first.status != ABUT_OK ||
        (search->first.hit && !found_before(&target->name, &search->first.found))) {
        return;
    }
    abut_verdict start = ab_solids_overlap(&search->query->posed, target->solids);
    if (start.hit || start.status != ABUT_OK) {
        search->first = start.hit ? ab_cast_at_target(search->query, target)
                                  : (abut_world_hit){.status = start.status};
    }
}

static bool has_fine_layer(const abut_map *map, double shape_size) {
    bool found = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        found |= is_fine_grid(&map_layers(map)[i], greater(shape_size, map->grain));
    }
    return found;
}

// cast_from_inside() by the map's own query, which joins small cells into boxes.
static abut_world_hit cast_from_inside_map(const ab_query *query) {
    abut_map_hit hit =
        abut_map_cast(query->map, query->posed.shape, query->posed.pose, query->travel.delta,
                      &(abut_map_query){.filter = query->options->filter});
    ab_source source = {hit.tile.layer, hit.tile.cell.x, hit.tile.cell.y,
                        hit.tile.id ? 0 : AB_BEYOND_PIECE, 0};
    return world_hit_with_name((abut_hit){.status = hit.status,
                                          .hit = hit.hit,
                                          .inside = hit.inside,
                                          .t = hit.t,
                                          .normal = hit.normal,
                                          .point = hit.point,
                                          .part_a = hit.part,
                                          .part_b = hit.tile.part},
                               hit.hit ? ab_name_query_target(query, &source) : (abut_found){0});
}

// The result of a cast that starts in overlap. A push-out from a whole crowd is slow, and may end
// at a body that the shape does not overlap. So the shape is measured against the map if it is in
// the map, or else against the first hitbox that it overlaps. The whole union is used only for a
// shape that lies in an internal edge, and so overlaps no one solid.
static AB_NOINLINE abut_world_hit cast_from_inside(const ab_query *query, ab_query_scope scope) {
    ab_query_union storage;
    const ab_solids *solids = ab_query_solids(query, SCOPE_TILES, &storage);
    abut_verdict in_map = ab_solids_overlap(&query->posed, solids);
    if (in_map.status != ABUT_OK) {
        return (abut_world_hit){.status = in_map.status};
    }
    if (in_map.hit && !query->options->accept &&
        has_fine_layer(query->map, shape_size(query->posed.shape))) {
        return cast_from_inside_map(query);
    }
    if (!in_map.hit) {
        first_overlap_search search = {.query = query};
        ab_query_visit_hitboxes(query, &(ab_reach){.limit = 0}, record_first_overlap, &search);
        if (search.first.hit || search.first.status != ABUT_OK) {
            return search.first;
        }
        solids = ab_query_solids(query, scope, &storage);
    }
    ab_source source;
    abut_hit hit = ab_solids_cast(&query->posed, &query->travel, solids,
                                  push_out_search_depth(query, solids), &source);
    return world_hit_with_name(hit,
                               hit.hit ? ab_name_query_target(query, &source) : (abut_found){0});
}

// The first sweep hit. If the query shape starts in overlap, there is no hit and `*inside` is set.
AB_INLINE ab_solids_hit sweep_query_if_free(const ab_query *query, const ab_solids *solids,
                                            bool *inside) {
    const ab_posed *posed = &query->posed;
    const ab_travel *travel = &query->travel;
    if (shape_is_convex(posed->shape) && shape_has_area(posed->shape) &&
        !turn_matters(posed->shape, travel) && !is_standstill(travel->delta)) {
        return ab_solids_sweep_if_free(posed, travel->delta, solids, inside);
    }
    abut_verdict start = ab_solids_overlap(posed, solids);
    *inside = start.hit;
    return start.hit || start.status != ABUT_OK ? (ab_solids_hit){.status = start.status}
                                                : ab_solids_sweep_turning(posed, travel, solids);
}

abut_world_hit ab_query_cast(const ab_query *query, ab_query_scope scope) {
    ab_query_union storage;
    bool inside = false;
    ab_solids_hit sweep_hit =
        sweep_query_if_free(query, ab_query_solids(query, scope, &storage), &inside);
    if (sweep_hit.status != ABUT_OK || !(inside || sweep_hit.hit)) {
        return world_miss(sweep_hit.status);
    }
    return inside ? cast_from_inside(query, scope) : ab_world_hit_of(query, &sweep_hit);
}

abut_verdict ab_query_cast_any(const ab_query *query) {
    ab_query_union storage;
    bool inside = false;
    ab_solids_hit sweep_hit =
        sweep_query_if_free(query, ab_query_solids(query, SCOPE_ALL, &storage), &inside);
    return (abut_verdict){sweep_hit.status,
                          sweep_hit.status == ABUT_OK && (inside || sweep_hit.hit)};
}

abut_world_hit abut_world_cast(const abut_world *world, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_world_query *query) {
    ab_query checked;
    abut_status status = query_begin(&checked, world, shape, &pose, delta, query);
    return status == ABUT_OK ? ab_query_cast(&checked, SCOPE_ALL)
                             : (abut_world_hit){.status = status};
}

abut_world_hit abut_world_cast_turning(const abut_world *world, const abut_shape *shape,
                                       abut_pose from, abut_pose to,
                                       const abut_world_query *query) {
    ab_query checked;
    abut_status status = first_failure(query_begin(&checked, world, shape, &from, vec(0, 0), query),
                                       check_destination(&from, &to));
    if (status != ABUT_OK) {
        return (abut_world_hit){.status = status};
    }
    checked.travel = travel_between(&from, &to);
    return ab_query_cast(&checked, SCOPE_ALL);
}

abut_verdict abut_world_cast_any(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                 abut_vec delta, const abut_world_query *query) {
    ab_query checked;
    abut_status status = query_begin(&checked, world, shape, &pose, delta, query);
    return status == ABUT_OK ? ab_query_cast_any(&checked) : (abut_verdict){.status = status};
}
