// The public overlap, push-out and casts of a shape against a map. Each presents the map as a union
// of solids (map_solids.h), and leaves the geometry to narrow/union.
#include "narrow/convex/turning_impact.h"
#include "narrow/union/cast.h"
#include "narrow/union/overlap.h"
#include "narrow/union/push_out.h"
#include "tiles/query/map_solids.h"

typedef struct map_shape_query {
    ab_map_solids view;
    ab_posed body;
    double max_depth;
} map_shape_query;

static abut_status begin_map_shape_query(map_shape_query *query, const abut_map *map,
                                         const abut_shape *shape, const abut_pose *pose,
                                         abut_vec delta, const abut_map_query *options) {
    abut_status status = first_failure(check_posed(shape, pose), check_vec(delta));
    status = first_failure(status, ab_map_solids_begin(&query->view, map, options));
    if (status != ABUT_OK) {
        return status;
    }
    query->body = ab_pose_shape(shape, pose);
    // A push-out searches several of the largest cells deep, however small the shape is.
    query->view.joins_for = greater(shape_size(shape), query->view.solids.grain);
    query->max_depth = options ? options->max_depth : 0;
    if (query->max_depth == 0) {
        query->max_depth = bounds_size(ab_shape_bounds(shape, pose)) +
                           AB_DEPTH_IN_CELLS * query->view.solids.grain;
    }
    return ABUT_OK;
}

abut_verdict abut_map_overlap(const abut_map *map, const abut_shape *shape, abut_pose pose,
                              const abut_map_query *query) {
    map_shape_query prepared;
    abut_status status = begin_map_shape_query(&prepared, map, shape, &pose, vec(0, 0), query);
    return status != ABUT_OK ? (abut_verdict){.status = status}
                             : ab_solids_overlap(&prepared.body, &prepared.view.solids);
}

abut_map_contact abut_map_collide(const abut_map *map, const abut_shape *shape, abut_pose pose,
                                  const abut_map_query *query) {
    map_shape_query prepared;
    abut_status status = begin_map_shape_query(&prepared, map, shape, &pose, vec(0, 0), query);
    if (status != ABUT_OK) {
        return (abut_map_contact){.contact.status = status};
    }
    ab_source source;
    abut_map_contact found = {.contact = ab_solids_push_out(&prepared.body, &prepared.view.solids,
                                                            prepared.max_depth, &source)};
    if (found.contact.hit) {
        abut_vec point = found.contact.buried
                             ? bounds_center(prepared.body.solids.bounds)
                             : vec_along(found.contact.points[0], found.contact.push, 0.5);
        found.tile = ab_tile_ref(map, &source, point, found.contact.normal);
    }
    return found;
}

static abut_map_hit cast_through_map(const abut_map *map, const abut_shape *shape,
                                     const abut_pose *pose, ab_travel travel,
                                     const abut_map_query *query) {
    map_shape_query prepared;
    abut_status status = begin_map_shape_query(&prepared, map, shape, pose, travel.delta, query);
    if (status != ABUT_OK) {
        return (abut_map_hit){.status = status};
    }
    ab_source source;
    abut_hit hit =
        ab_solids_cast(&prepared.body, &travel, &prepared.view.solids, prepared.max_depth, &source);
    abut_vec point = hit.point;
    if (hit.inside && source_is_cell_box(&source)) {
        // The hit's point is within the overlap, and not on the surface that it is pushed out to.
        abut_contact out =
            ab_solids_push_out(&prepared.body, &prepared.view.solids, prepared.max_depth, &source);
        point = out.buried ? point : vec_along(out.points[0], out.push, 0.5);
    }
    return (abut_map_hit){.status = hit.status,
                          .hit = hit.hit,
                          .inside = hit.inside,
                          .t = hit.t,
                          .normal = hit.normal,
                          .point = hit.point,
                          .tile = hit.hit ? ab_tile_ref(map, &source, point, hit.normal)
                                          : (abut_tile_ref){0},
                          .part = hit.part_a};
}

abut_map_hit abut_map_cast(const abut_map *map, const abut_shape *shape, abut_pose pose,
                           abut_vec delta, const abut_map_query *query) {
    return cast_through_map(map, shape, &pose, (ab_travel){delta, 0}, query);
}

abut_map_hit abut_map_cast_turning(const abut_map *map, const abut_shape *shape, abut_pose from,
                                   abut_pose to, const abut_map_query *query) {
    abut_status status = check_destination(&from, &to);
    return status != ABUT_OK
               ? (abut_map_hit){.status = status}
               : cast_through_map(map, shape, &from, travel_between(&from, &to), query);
}
