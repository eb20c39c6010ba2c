// What is at a point, under a shape, or nearest it.
#include "world/query.h"

#include "narrow/gap.h"

// A search for the nearest starts about one shape or cell wide, and widens by this factor.
enum { RANGE_GROWTH = 4 };

// No two things in range of the coordinates are farther apart.
#define WIDEST_RANGE (8 * AB_MAX_COORDINATE)

typedef struct area_search {
    ab_query query;
    bool touch_counts;
    ab_shortlist list;
} area_search;

// The lowest part that is overlapped, or failing that the lowest that is touched.
typedef struct part_search {
    bool touched, overlapped;
    uint32_t part;
} part_search;

static bool keep_lowest_part(void *context, const ab_solid *a, const ab_solid *b) {
    part_search *best = context;
    ab_gap gap;
    ab_measure_gap(&a->convex, &b->convex, &gap);
    if (gap.touch && !solid_is_one_way(b) &&
        (!best->touched ||
         (gap.overlap == best->overlapped ? b->source.part < best->part : gap.overlap))) {
        *best = (part_search){true, gap.overlap, b->source.part};
    }
    return true;
}

static bool listed_before(const void *a, const void *b) { return found_before(a, b); }

static void list_if_met(void *context, const ab_thing *thing) {
    area_search *search = context;
    const ab_posed *asker = &search->query.asker, *hitbox = thing->hitbox;
    part_search best = {0};
    if (!search->touch_counts) {
        abut_verdict verdict = hitbox ? ab_overlap(search->query.world->kernels, asker->shape,
                                                   &asker->pose, hitbox->shape, &hitbox->pose)
                                      : ab_solids_overlap(asker, thing->solids);
        search->list.listed.status = first_failure(search->list.listed.status, verdict.status);
        if (!verdict.hit) {
            return;
        }
    }
    if (search->touch_counts || !hitbox || !shape_is_convex(hitbox->shape)) {
        ab_search_pairs(asker, thing->solids, &(ab_reach){.limit = 0}, keep_lowest_part, &best);
    }
    if (best.touched || !search->touch_counts) {
        abut_found found = with_part(thing->name, best.part);
        shortlist_offer(&search->list, &found, sizeof found, listed_before);
    }
}

static abut_listed list_area(const abut_world *world, const abut_shape *shape, abut_pose pose,
                             bool touch_counts, abut_found *found, size_t capacity,
                             const abut_world_query *options) {
    area_search search;
    search.touch_counts = touch_counts;
    search.list = shortlist_in(
        found, capacity, ab_query_begin(&search.query, world, shape, &pose, vec(0, 0), options));
    if (search.list.listed.status == ABUT_OK) {
        ab_query_things(&search.query, &(ab_reach){.limit = 0}, list_if_met, &search);
    }
    return shortlist_finish(&search.list, sizeof *found, listed_before);
}

abut_listed abut_world_at_point(const abut_world *world, abut_vec point, abut_found *found,
                                size_t capacity, const abut_world_query *query) {
    return list_area(world, &ab_origin, (abut_pose){.at = point}, true, found, capacity, query);
}

abut_listed abut_world_in_rect(const abut_world *world, abut_bounds rect, abut_found *found,
                               size_t capacity, const abut_world_query *query) {
    // From its own corners, since the near side plus a rounded width may lie past the far side.
    abut_shape box = ab_shape_from_bounds(rect, 0);
    if (rect.max.x < rect.min.x || rect.max.y < rect.min.y) {
        return (abut_listed){.status = first_failure(check_shape(&box), ABUT_NEGATIVE_SIZE)};
    }
    return list_area(world, &box, abut_at(0, 0), false, found, capacity, query);
}

abut_listed abut_world_under(const abut_world *world, const abut_shape *shape, abut_pose pose,
                             abut_found *found, size_t capacity, const abut_world_query *query) {
    return list_area(world, shape, pose, false, found, capacity, query);
}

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
    abut_status status = ab_query_begin(&search.query, world, shape, &pose, vec(0, 0), query);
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
