// abut_world_nearest(): an expanding search. Each round measures the targets within a range of the
// query shape, and the range grows until some target is within it.
#include "narrow/union/distance.h"
#include "world/query/query.h"

// The first round's range is about the size of a shape or a cell. Each round multiplies it by this.
enum { NEAREST_RANGE_GROWTH = 4 };

// No two shapes with valid coordinates are farther apart than this.
#define WIDEST_NEAREST_RANGE (8 * AB_MAX_COORDINATE)

typedef struct nearest_target_search {
    ab_query query;
    ab_reach reach;
    double range; // This round's range, and then the distance of the nearest target so far.
    abut_nearest best;
} nearest_target_search;

static void record_nearest_target(void *context, const ab_query_target *target) {
    nearest_target_search *search = context;
    abut_nearest *best = &search->best;
    abut_gap gap = ab_solids_distance(&search->query.posed, target->solids, search->reach.margin);
    if (gap.distance < search->range ||
        (gap.distance == search->range &&
         (!best->hit || found_before(&target->name, &best->found)))) {
        *best = (abut_nearest){.hit = true,
                               .distance = gap.distance,
                               .from = gap.point_a,
                               .to = gap.point_b,
                               .found = with_part(target->name, gap.part_b),
                               .part = gap.part_a};
        search->range = gap.distance;
        search->reach.margin = gap.distance * (1 + AB_TURN_SLACK);
    }
}

// The larger of the map's cell size and the query shape's size. If both are zero, the size of some
// body, or else zero. The choice changes only the speed.
static double first_nearest_range(const ab_query *query) {
    const ab_bodies *bodies = &query->world->bodies;
    ab_query_union storage;
    double size = ab_query_solids(query, SCOPE_TILES, &storage)->grain;
    size = greater(size, shape_size(query->posed.shape));
    for (uint32_t slot = 0; size == 0 && slot < bodies->slot_count; slot++) {
        size = greater(bounds_size(bodies->bounds[slot]), 0);
    }
    return size;
}

abut_nearest abut_world_nearest(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                double range, const abut_world_query *query) {
    nearest_target_search search = {.range = 0};
    abut_status status = query_begin(&search.query, world, shape, &pose, vec(0, 0), query);
    status = first_failure(status, range > 0 ? ABUT_OK : check_size(range));
    if (status != ABUT_OK) {
        return (abut_nearest){.status = status};
    }
    range = lesser(range, WIDEST_NEAREST_RANGE);
    double size = first_nearest_range(&search.query);
    do {
        search.range = size > 0 ? lesser(size, range) : range;
        search.reach.margin = search.range * (1 + AB_TURN_SLACK);
        size *= NEAREST_RANGE_GROWTH;
        ab_query_visit_targets(&search.query, &search.reach, record_nearest_target, &search);
    } while (!search.best.hit && search.range < range);
    return search.best;
}
