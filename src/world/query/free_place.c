// The nearest free place, which is the shortest push out of everything that a query sees.
//
// That search visits every solid that is nearer than the answer. So that it need not visit each
// cell of a large solid area, it gets full cells joined into boxes (tiles/query/cell_boxes.h).
#include "narrow/union/push_out.h"
#include "world/query/query.h"

typedef struct tiles_and_bodies {
    ab_solids solids;
    const ab_solids *tiles, *bodies;
} tiles_and_bodies;

static bool search_tiles_and_bodies(const ab_solids *solids, const ab_region *region,
                                    ab_solid_visitor visit, void *context) {
    const tiles_and_bodies *both = (const tiles_and_bodies *)solids;
    return both->tiles->search(both->tiles, region, visit, context) &&
           both->bodies->search(both->bodies, region, visit, context);
}

static abut_place find_free_place(const ab_solids *solids, const abut_shape *shape,
                                  const abut_pose *pose, double range) {
    abut_status status = check_posed(shape, pose);
    status = first_failure(status, range > 0 ? ABUT_OK : check_size(range));
    if (status != ABUT_OK) {
        return (abut_place){.status = status};
    }
    ab_posed posed = ab_pose_shape(shape, pose);
    abut_contact push = ab_solids_nearest_free(&posed, solids, lesser(range, AB_MAX_COORDINATE));
    if (push.status != ABUT_OK || push.buried) {
        return (abut_place){.status = push.status};
    }
    abut_vec moved = push.hit ? push.push : vec(0, 0);
    return (abut_place){.found = true, .at = vec_add(pose->at, moved), .moved = moved};
}

abut_place abut_map_free_place(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               double range, const abut_map_query *query) {
    ab_map_solids tiles;
    abut_status status = ab_map_solids_begin(&tiles, map, query);
    tiles.joins_for = INFINITY;
    return status == ABUT_OK ? find_free_place(&tiles.solids, shape, &pose, range)
                             : (abut_place){.status = status};
}

abut_place abut_world_free_place(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                 double range, const abut_world_query *query) {
    ab_query asked;
    if (query_begin_without_shape(&asked, world, query) != ABUT_OK) {
        return (abut_place){.status = ABUT_BAD_ARGUMENT};
    }
    ab_query_union storage;
    // `accept` may refuse any one cell of a box.
    if (!asked.map || asked.options->accept) {
        return find_free_place(ab_query_solids(&asked, SCOPE_ALL, &storage), shape, &pose, range);
    }
    ab_map_solids tiles;
    ab_map_solids_begin(&tiles, asked.map, &(abut_map_query){.filter = asked.options->filter});
    tiles.joins_for = INFINITY;
    const ab_solids *bodies = ab_query_solids(&asked, SCOPE_BODIES, &storage);
    tiles_and_bodies both = {tiles.solids, &tiles.solids, bodies};
    both.solids.search = search_tiles_and_bodies;
    both.solids.allocator = bodies->allocator;
    return find_free_place(&both.solids, shape, &pose, range);
}
