// What is nearest a shape.
#include "world/query/query.h"

// A search for the nearest starts about one shape or cell wide, and widens by this factor.
enum { RANGE_GROWTH = 4 };

// No two things in range of the coordinates are farther apart.
#define WIDEST_RANGE (8 * AB_MAX_COORDINATE)

typedef struct nearest_search {
    ab_query query;
    ab_reach reach;
    double range; // Of this round.
    abut_nearest best;
} nearest_search;

static void keep_nearest(void *context, const ab_thing *thing) {
    nearest_search *search = context;
    abut_nearest *best = &search->best;
    abut_gap gap = ab_solids_distance(&search->query.asker, thing->solids, search->reach.margin);
    if (gap.distance < search->range ||
        (gap.distance == search->range &&
         (!best->hit || found_before(&thing->name, &best->found)))) {
        *best = (abut_nearest){.hit = true,
                               .distance = gap.distance,
                               .from = gap.point_a,
                               .to = gap.point_b,
                               .found = with_part(thing->name, gap.part_b),
                               .part = gap.part_a};
        search->range = gap.distance;
        search->reach.margin = gap.distance * (1 + AB_TURN_SLACK);
    }
}

// A length of the scene's own scale, or zero if none is at hand. It changes only the speed.
static double typical_size(const ab_query *query) {
    const ab_bodies *bodies = &query->world->bodies;
    ab_seen seen;
    double size = ab_query_solids(query, SCOPE_TILES, &seen)->grain;
    size = greater(size, shape_size(query->asker.shape));
    for (uint32_t slot = 0; size == 0 && slot < bodies->slot_count; slot++) {
        size = greater(bounds_size(bodies->bounds[slot]), 0);
    }
    return size;
}

abut_nearest abut_world_nearest(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                double range, const abut_world_query *query) {
    nearest_search search = {.range = 0};
    abut_status status = query_begin(&search.query, world, shape, &pose, vec(0, 0), query);
    status = first_failure(status, range > 0 ? ABUT_OK : check_size(range));
    if (status != ABUT_OK) {
        return (abut_nearest){.status = status};
    }
    range = lesser(range, WIDEST_RANGE);
    double size = typical_size(&search.query);
    do {
        search.range = size > 0 ? lesser(size, range) : range;
        search.reach.margin = search.range * (1 + AB_TURN_SLACK);
        size *= RANGE_GROWTH;
        ab_query_things(&search.query, &search.reach, keep_nearest, &search);
    } while (!search.best.hit && search.range < range);
    return search.best;
}
