// Area queries: listing what is at a point, in a rectangle or under a shape.
//
// Tiles are listed first. Bodies then come from the broad phase in batches. If the query shape is
// an axis-aligned box, circle or capsule, most bodies are decided from their bounds alone (see
// rounded_area.h), and only the rest get an exact overlap test.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/overlap.h"
#include "narrow/union/overlap.h"
#include "tiles/query/nearby_tiles.h"
#include "world/query/hitbox_list.h"
#include "world/query/rounded_area.h"
#include "world/query/shortlist.h"

typedef struct area_query {
    ab_query query;
    bool touch_counts;
    bool is_rounded; // The query shape is an axis-aligned box with a radius, and `area` holds it.
    ab_rounded_area area;
    // The rectangle of abut_world_in_rect(), until its shape is built in `rect_shape`. Building the
    // shape takes longer than most searches, so it waits until an exact test needs it.
    const abut_bounds *unbuilt_rect;
    abut_shape *rect_shape;
    ab_shortlist tiles; // The tiles found. Its status is that of the whole query.
    ab_hitbox_list hitboxes;
    // `given` is the caller's options. `ignore_bodies` is applied to whole batches, so `query`
    // points to `other_options`, a copy without that list.
    const abut_world_query *given;
    abut_world_query other_options;
} area_query;

// Returns the query, after building its rectangle's shape if that has not been done.
AB_INLINE const ab_query *query_with_shape(area_query *search) {
    if (AB_RARELY(search->unbuilt_rect)) {
        // The shape is built from the corners, because min plus a rounded width may lie past max.
        *search->rect_shape = ab_shape_from_bounds(*search->unbuilt_rect, 0);
        search->query.posed = ab_pose_shape(search->rect_shape, &(abut_pose){.at = {0, 0}});
        search->unbuilt_rect = NULL;
    }
    return &search->query;
}

// Finds a target's lowest-numbered part that the query shape overlaps or, failing that, touches.
typedef struct lowest_part_search {
    bool touched, overlapped;
    uint32_t part;
} lowest_part_search;

static bool record_lowest_part(void *context, const ab_solid *a, const ab_solid *b) {
    lowest_part_search *best = context;
    ab_signed_distance distance;
    ab_measure_signed_distance(&a->convex, &b->convex, &distance);
    if (distance.touch && !solid_is_one_way(b) &&
        (!best->touched ||
         (distance.overlap == best->overlapped ? b->source.part < best->part : distance.overlap))) {
        *best = (lowest_part_search){true, distance.overlap, b->source.part};
    }
    return true;
}

static lowest_part_search lowest_part_in_solids(const ab_query *query, const ab_solids *solids) {
    lowest_part_search best = {0};
    ab_search_pairs(&query->posed, solids, &(ab_reach){.limit = 0}, record_lowest_part, &best);
    return best;
}

static AB_NOINLINE lowest_part_search lowest_part_in_shape(const ab_query *query,
                                                           const abut_shape *shape,
                                                           const abut_pose *pose) {
    ab_posed posed = ab_pose_shape(shape, pose);
    return lowest_part_in_solids(query, &posed.solids);
}

AB_INLINE bool hit_or_record_failure(area_query *search, abut_verdict verdict) {
    if (AB_RARELY(verdict.status != ABUT_OK)) {
        search->tiles.listed.status = first_failure(search->tiles.listed.status, verdict.status);
    }
    return verdict.hit;
}

static void list_tile_if_met(void *context, const ab_query_target *target) {
    area_query *search = context;
    if (search->is_rounded && target->is_box &&
        test_area_by_fit(&search->area, &target->solids->bounds, FIT_BOX).overlaps) {
        shortlist_add(&search->tiles, &target->name, sizeof target->name, listed_found_before);
    } else if (search->touch_counts ||
               hit_or_record_failure(search,
                                     ab_solids_overlap(&search->query.posed, target->solids))) {
        lowest_part_search best = lowest_part_in_solids(&search->query, target->solids);
        if (best.touched || !search->touch_counts) {
            abut_found found = with_part(target->name, best.part);
            shortlist_add(&search->tiles, &found, sizeof found, listed_found_before);
        }
    }
}

AB_INLINE bool area_meets_hitbox(area_query *search, uint32_t slot, const ab_hitbox *hitbox) {
    const ab_query *query = query_with_shape(search);
    const abut_shape *shape = shape_of(query->world, hitbox);
    const abut_pose *pose = &query->world->bodies.poses[slot];
    return search->touch_counts
               ? lowest_part_in_shape(query, shape, pose).touched
               : hit_or_record_failure(search, ab_overlap(query->world->kernels, query->posed.shape,
                                                          &query->posed.pose, shape, pose));
}

// Lists the bodies whose bounds prove that they overlap the area, and drops those whose bounds
// prove that they do not. Leaves the undecided ones in `slots`, and returns their number. With
// `by_sides` the test is area_contains_a_side(), and otherwise test_area_by_fit(). The broad phase
// has already applied the category filter to any body that these tests can list.
AB_INLINE size_t decide_by_bounds(area_query *search, uint32_t *slots, size_t count,
                                  bool by_sides) {
    uint64_t *keys = hitbox_list_room(&search->hitboxes);
    const ab_bodies bodies = search->query.world->bodies;
    const ab_rounded_area area = search->area;
    size_t listed = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        ab_bounds_fit fit = bounds_fit_of(&bodies, slot);
        ab_bounds_verdict verdict =
            by_sides ? (ab_bounds_verdict){(fit != FIT_LOOSE) &
                                               area_contains_a_side(&area, &bodies.bounds[slot]),
                                           false}
                     : test_area_by_fit(&area, &bodies.bounds[slot], fit);
        keys[listed] = hitbox_sort_key(body_handle_in(&bodies, slot), 0);
        listed += verdict.overlaps;
        slots[left] = slot;
        left += !(verdict.overlaps | verdict.misses);
        prefetch(&bodies.users[slot]);
    }
    search->hitboxes.count += listed;
    return left;
}

// Lists the hitboxes of some bodies that the query shape meets. If the shape is a rounded box, the
// bodies are those that test_area_by_fit() left undecided, and their sides are tried first.
static AB_NOINLINE void list_hitboxes_if_met(area_query *search, uint32_t *slots, size_t count) {
    const abut_world *world = search->query.world;
    const ab_bodies *bodies = &world->bodies;
    count = search->is_rounded ? decide_by_bounds(search, slots, count, true) : count;
    for (size_t i = 0; i < count; i++) {
        prefetch_body_for_query(world, slots[i], false);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i], index = 0;
        for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
             hitbox = next_hitbox(bodies, hitbox), index++) {
            if (makes_contacts(hitbox) && query_sees(&search->query, slot, hitbox, index)) {
                *hitbox_list_room(&search->hitboxes) =
                    hitbox_sort_key(body_handle_in(bodies, slot), index);
                bool met = area_meets_hitbox(search, slot, hitbox);
                search->hitboxes.count += met;
            }
        }
    }
}

// Removes the bodies in `ignore_bodies` from a batch, and returns how many are left. The batch is
// put in a hash table, so `ignore_bodies` is read once for the whole batch.
static AB_NOINLINE size_t drop_ignored_bodies(const area_query *search, uint32_t *slots,
                                              size_t count) {
    enum { IGNORE_BUCKETS = 256 };
    _Static_assert(AB_LONGEST_BATCH <= IGNORE_BUCKETS / 2,
                   "the table has room, and its links are bytes");
    const ab_bodies *bodies = &search->query.world->bodies;
    uint8_t first[IGNORE_BUCKETS] = {0}, next[AB_LONGEST_BATCH]; // Chains of indices plus 1.
    for (size_t i = 0; i < count; i++) {
        uint8_t *bucket = &first[mix_bits(slots[i]) % IGNORE_BUCKETS];
        next[i] = *bucket;
        *bucket = (uint8_t)(i + 1);
    }
    bool ignored[AB_LONGEST_BATCH] = {false};
    for (size_t i = 0; i < search->given->ignore_body_count; i++) {
        abut_body body = search->given->ignore_bodies[i];
        for (size_t link = first[mix_bits(body_slot(body)) % IGNORE_BUCKETS]; link;
             link = next[link - 1]) {
            ignored[link - 1] |= body == body_handle_in(bodies, slots[link - 1]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += !ignored[i];
    }
    return kept;
}

// Removes from a batch the bodies that `accept` refuses, and returns how many are left. A body with
// FIT_LOOSE stays, since each of its hitboxes is put to `accept` before its exact test.
static AB_NOINLINE size_t drop_refused_bodies(const ab_query *query, uint32_t *slots,
                                              size_t count) {
    const ab_bodies *bodies = &query->world->bodies;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        kept += bounds_fit_of(bodies, slot) == FIT_LOOSE ||
                ab_query_admits_hitbox(query, slot, FIRST_HITBOX(bodies, slot), 0);
    }
    return kept;
}

static bool list_bodies_if_met(void *context, uint32_t *slots, size_t count) {
    area_query *search = context;
    if (search->given->ignore_body_count > 0) {
        count = drop_ignored_bodies(search, slots, count);
    }
    if (search->is_rounded) {
        if (search->given->accept) {
            count = drop_refused_bodies(&search->query, slots, count);
        }
        count = decide_by_bounds(search, slots, count, false);
    }
    if (count > 0) {
        list_hitboxes_if_met(search, slots, count);
    }
    return true;
}

static AB_NOINLINE uint32_t part_in_area(area_query *search, uint32_t slot,
                                         const ab_hitbox *hitbox) {
    const abut_world *world = search->query.world;
    const abut_shape *shape = shape_of(world, hitbox);
    return shape_is_convex(shape)
               ? 0
               : lowest_part_in_shape(query_with_shape(search), shape, &world->bodies.poses[slot])
                     .part;
}

// Turns the sorted keys into results. It goes backwards, as the results may overwrite the keys.
AB_INLINE void name_listed_hitboxes(area_query *search) {
    const ab_hitbox_list *list = &search->hitboxes;
    const ab_bodies bodies = search->query.world->bodies;
    const uint64_t *keys = list->keys;
    abut_found *results = list->results;
    if (!bodies.hitboxes && search->query.world->shapes.compound_count == 0) {
        const ab_hitbox plain = plain_hitbox(0);
        for (size_t i = list->count; i-- > 0;) {
            set_found_to_hitbox(&results[i], &bodies, slot_of_sort_key(sort_key_at(keys, i)),
                                &plain, 0);
        }
        return;
    }
    for (size_t i = list->count; i-- > 0;) {
        uint64_t key = sort_key_at(keys, i);
        uint32_t slot = slot_of_sort_key(key), index = hitbox_of_sort_key(key);
        const ab_hitbox *hitbox = hitbox_after(&bodies, FIRST_HITBOX(&bodies, slot), index);
        set_found_to_hitbox(&results[i], &bodies, slot, hitbox, index);
        if (search->query.world->shapes.compound_count > 0) {
            results[i].part = part_in_area(search, slot, hitbox);
        }
    }
}

// Runs a search whose `query` and `area` are set. `box` is the bounds of the query shape, and
// `status` is the result of checking the arguments.
static abut_listed list_area(area_query *search, abut_status status, const abut_bounds *box,
                             abut_found *found, size_t capacity) {
    const ab_query *query = &search->query;
    if (status != ABUT_OK || (!found && capacity > 0)) {
        return (abut_listed){.status = first_failure(status, ABUT_BAD_ARGUMENT)};
    }
    abut_listed *listed = &search->tiles.listed;
    search->tiles.items = found;
    search->tiles.capacity = capacity;
    *listed = (abut_listed){.status = ABUT_OK};
    abut_bounds padded;
    set_padded_bounds(&padded, duo_load(&box->min), duo_load(&box->max), AB_TINY_COORDINATE);
    if (query->map && ab_tiles_are_near(query->map, query->options->filter, &padded)) {
        ab_query_visit_tiles(query_with_shape(search), &(ab_reach){.limit = 0}, list_tile_if_met,
                             search);
        shortlist_finish(&search->tiles, sizeof *found, listed_found_before);
    }
    search->given = query->options;
    if (query->options->ignore_body_count > 0) {
        search->other_options = *query->options;
        search->other_options.ignore_body_count = 0;
        search->query.options = &search->other_options;
    }
    ab_hitbox_list *hitboxes = &search->hitboxes;
    hitbox_list_begin(hitboxes, found ? found + listed->count : NULL, capacity - listed->count);
    if (!query->options->skip_bodies) {
        ab_items bodies = bodies_not_ignored(query->world, query->options->filter.ignore);
        ab_search_box(&bodies, &padded, list_bodies_if_met, search);
    }
    if (listed->status != ABUT_OK) {
        return (abut_listed){.status = listed->status};
    }
    ab_hitbox_list_sort_and_trim(hitboxes);
    name_listed_hitboxes(search);
    return (abut_listed){.count = listed->count + hitboxes->count,
                         .dropped = listed->dropped + hitboxes->dropped};
}

AB_INLINE abut_listed list_under_shape(const abut_world *world, const abut_shape *shape,
                                       const abut_pose *pose, bool touch_counts, abut_found *found,
                                       size_t capacity, const abut_world_query *options) {
    area_query search;
    abut_status status = query_begin(&search.query, world, shape, pose, vec(0, 0), options);
    search.touch_counts = touch_counts;
    search.unbuilt_rect = NULL;
    search.is_rounded = status == ABUT_OK && shape->form == FORM_BOX &&
                        (pose_is_translation(pose) || is_centered_circle(shape));
    if (search.is_rounded) {
        set_rounded_area(&search.area, &shape->core, &pose->at, shape->radius);
    }
    return list_area(&search, status, &search.query.posed.solids.bounds, found, capacity);
}

abut_listed abut_world_at_point(const abut_world *world, abut_vec point, abut_found *found,
                                size_t capacity, const abut_world_query *query) {
    return list_under_shape(world, &ab_point_shape, &(abut_pose){.at = point}, true, found,
                            capacity, query);
}

abut_listed abut_world_under(const abut_world *world, const abut_shape *shape, abut_pose pose,
                             abut_found *found, size_t capacity, const abut_world_query *query) {
    return list_under_shape(world, shape, &pose, false, found, capacity, query);
}

abut_listed abut_world_in_rect(const abut_world *world, abut_bounds rect, abut_found *found,
                               size_t capacity, const abut_world_query *query) {
    abut_status status = is_plainly_in_range(duo_load(&rect.min), duo_load(&rect.max))
                             ? ABUT_OK
                             : first_failure(check_vec(rect.min), check_vec(rect.max));
    if (rect.max.x < rect.min.x || rect.max.y < rect.min.y) {
        return (abut_listed){.status = first_failure(status, ABUT_NEGATIVE_SIZE)};
    }
    area_query search;
    abut_shape rect_shape;
    status = first_failure(query_begin_without_shape(&search.query, world, query), status);
    search.touch_counts = false;
    search.unbuilt_rect = &rect;
    search.rect_shape = &rect_shape;
    search.is_rounded = true;
    set_rounded_area(&search.area, &rect, &(abut_vec){0, 0}, 0);
    return list_area(&search, status, &rect, found, capacity);
}
