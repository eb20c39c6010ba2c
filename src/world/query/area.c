// What is at a point, in a rectangle or under a shape.
#include "world/query/query.h"

#include "narrow/convex/signed_distance.h"
#include "tiles/query/nearby_tiles.h"
#include "world/query/hitbox_list.h"
#include "world/query/rounded_area.h"

typedef struct area_search {
    ab_query query;
    bool touch_counts;
    bool is_rounded; // Then `area` is the asker.
    ab_rounded_area area;
    // Building a shape takes longer than most searches, so a rectangle's is built only if needed.
    const abut_bounds *unbuilt;
    abut_shape *room;
    ab_shortlist tiles; // They are listed first. It has the status of the whole search.
    ab_hitbox_list hitboxes;
    // `ignore_bodies` is applied to whole batches, so the query goes by the other options.
    const abut_world_query *given;
    abut_world_query others;
} area_search;

// The query, with its asker.
AB_INLINE const ab_query *whole_query(area_search *search) {
    if (AB_RARELY(search->unbuilt)) {
        // From its own corners, since the near side plus a rounded width may lie past the far side.
        *search->room = ab_shape_from_bounds(*search->unbuilt, 0);
        search->query.asker = ab_pose_shape(search->room, &(abut_pose){.at = {0, 0}});
        search->unbuilt = NULL;
    }
    return &search->query;
}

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

static part_search lowest_part(const ab_query *query, const ab_solids *solids) {
    part_search best = {0};
    ab_search_pairs(&query->asker, solids, &(ab_reach){.limit = 0}, keep_lowest_part, &best);
    return best;
}

static AB_NOINLINE part_search lowest_part_of(const ab_query *query, const abut_shape *shape,
                                              const abut_pose *pose) {
    ab_posed posed = ab_pose_shape(shape, pose);
    return lowest_part(query, &posed.solids);
}

AB_INLINE bool is_met(area_search *search, abut_verdict verdict) {
    if (AB_RARELY(verdict.status != ABUT_OK)) {
        search->tiles.listed.status = first_failure(search->tiles.listed.status, verdict.status);
    }
    return verdict.hit;
}

static void list_tile_if_met(void *context, const ab_thing *thing) {
    area_search *search = context;
    if (search->is_rounded && thing->is_box &&
        judge_by_fit(&search->area, &thing->solids->bounds, FIT_BOX).overlaps) {
        shortlist_offer(&search->tiles, &thing->name, sizeof thing->name, listed_before);
    } else if (search->touch_counts ||
               is_met(search, ab_solids_overlap(&search->query.asker, thing->solids))) {
        part_search best = lowest_part(&search->query, thing->solids);
        if (best.touched || !search->touch_counts) {
            abut_found found = with_part(thing->name, best.part);
            shortlist_offer(&search->tiles, &found, sizeof found, listed_before);
        }
    }
}

AB_INLINE bool meets_hitbox(area_search *search, uint32_t slot, const ab_hitbox *hitbox) {
    const ab_query *query = whole_query(search);
    const abut_shape *shape = shape_of(query->world, hitbox);
    const abut_pose *pose = &query->world->bodies.poses[slot];
    return search->touch_counts
               ? lowest_part_of(query, shape, pose).touched
               : is_met(search, ab_overlap(query->world->kernels, query->asker.shape,
                                           &query->asker.pose, shape, pose));
}

// Lists the bodies that their bounds show to be met. Leaves in `slots` those that they do not
// settle, and returns how many. The search has left out those of ignored categories.
AB_INLINE size_t settle_by_bounds(area_search *search, uint32_t *slots, size_t count,
                                  bool by_sides) {
    uint64_t *keys = hitbox_list_room(&search->hitboxes);
    const ab_bodies bodies = search->query.world->bodies;
    const ab_rounded_area area = search->area;
    size_t listed = 0, left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        ab_fit fit = fit_of(&bodies, slot);
        ab_sure sure =
            by_sides
                ? (ab_sure){(fit != FIT_LOOSE) & holds_a_side(&area, &bodies.bounds[slot]), false}
                : judge_by_fit(&area, &bodies.bounds[slot], fit);
        keys[listed] = hitbox_key(body_in(&bodies, slot), 0);
        listed += sure.overlaps;
        slots[left] = slot;
        left += !(sure.overlaps | sure.misses);
        prefetch(&bodies.users[slot]);
    }
    search->hitboxes.count += listed;
    return left;
}

// For bodies that take a closer look.
static AB_NOINLINE void list_hitboxes_if_met(area_search *search, uint32_t *slots, size_t count) {
    const abut_world *world = search->query.world;
    const ab_bodies *bodies = &world->bodies;
    count = search->is_rounded ? settle_by_bounds(search, slots, count, true) : count;
    for (size_t i = 0; i < count; i++) {
        expect_body(world, slots[i], false);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i], index = 0;
        for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
             hitbox = next_hitbox(bodies, hitbox), index++) {
            if (makes_contacts(hitbox) && query_sees(&search->query, slot, hitbox, index)) {
                *hitbox_list_room(&search->hitboxes) = hitbox_key(body_in(bodies, slot), index);
                bool met = meets_hitbox(search, slot, hitbox);
                search->hitboxes.count += met;
            }
        }
    }
}

// Leaves out those of `ignore_bodies`. The batch is hashed, so the list is read once for all of it.
static AB_NOINLINE size_t keep_unnamed(const area_search *search, uint32_t *slots, size_t count) {
    enum { BUCKETS = 256 };
    _Static_assert(AB_LONGEST_BATCH <= BUCKETS / 2, "the table has room, and its links are bytes");
    const ab_bodies *bodies = &search->query.world->bodies;
    uint8_t first[BUCKETS] = {0}, next[AB_LONGEST_BATCH]; // Indices plus 1.
    for (size_t i = 0; i < count; i++) {
        uint8_t *bucket = &first[mix_bits(slots[i]) % BUCKETS];
        next[i] = *bucket;
        *bucket = (uint8_t)(i + 1);
    }
    bool named[AB_LONGEST_BATCH] = {false};
    for (size_t i = 0; i < search->given->ignore_body_count; i++) {
        abut_body body = search->given->ignore_bodies[i];
        for (size_t link = first[mix_bits(body_slot(body)) % BUCKETS]; link;
             link = next[link - 1]) {
            named[link - 1] |= body == body_in(bodies, slots[link - 1]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += !named[i];
    }
    return kept;
}

// Leaves out the bodies of one hitbox that `accept` refuses.
static AB_NOINLINE size_t keep_accepted(const ab_query *query, uint32_t *slots, size_t count) {
    const ab_bodies *bodies = &query->world->bodies;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        kept += fit_of(bodies, slot) == FIT_LOOSE ||
                ab_query_admits(query, slot, FIRST_HITBOX(bodies, slot), 0);
    }
    return kept;
}

static bool list_bodies_if_met(void *context, uint32_t *slots, size_t count) {
    area_search *search = context;
    if (search->given->ignore_body_count > 0) {
        count = keep_unnamed(search, slots, count);
    }
    if (search->is_rounded) {
        if (search->given->accept) {
            count = keep_accepted(&search->query, slots, count);
        }
        count = settle_by_bounds(search, slots, count, false);
    }
    if (count > 0) {
        list_hitboxes_if_met(search, slots, count);
    }
    return true;
}

static AB_NOINLINE uint32_t part_met(area_search *search, uint32_t slot, const ab_hitbox *hitbox) {
    const abut_world *world = search->query.world;
    const abut_shape *shape = shape_of(world, hitbox);
    return shape_is_convex(shape)
               ? 0
               : lowest_part_of(whole_query(search), shape, &world->bodies.poses[slot]).part;
}

AB_INLINE void name_hitboxes(area_search *search) {
    const ab_hitbox_list *list = &search->hitboxes;
    const ab_bodies bodies = search->query.world->bodies;
    const uint64_t *keys = list->keys;
    abut_found *results = list->results;
    if (!bodies.hitboxes && search->query.world->shapes.compound_count == 0) {
        const ab_hitbox plain = plain_hitbox(0);
        for (size_t i = list->count; i-- > 0;) {
            set_to_hitbox(&results[i], &bodies, slot_in_key(key_at(keys, i)), &plain, 0);
        }
        return;
    }
    for (size_t i = list->count; i-- > 0;) {
        uint64_t key = key_at(keys, i);
        uint32_t slot = slot_in_key(key), index = index_in_key(key);
        const ab_hitbox *hitbox = hitbox_after(&bodies, FIRST_HITBOX(&bodies, slot), index);
        set_to_hitbox(&results[i], &bodies, slot, hitbox, index);
        if (search->query.world->shapes.compound_count > 0) {
            results[i].part = part_met(search, slot, hitbox);
        }
    }
}

// For a search that has its query and its area. `box` holds the asker.
static abut_listed list_area(area_search *search, abut_status status, const abut_bounds *box,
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
    set_padded(&padded, duo_load(&box->min), duo_load(&box->max), AB_TINY_COORDINATE);
    if (query->map && ab_tiles_are_near(query->map, query->options->filter, &padded)) {
        ab_query_tiles(whole_query(search), &(ab_reach){.limit = 0}, list_tile_if_met, search);
        shortlist_finish(&search->tiles, sizeof *found, listed_before);
    }
    search->given = query->options;
    if (query->options->ignore_body_count > 0) {
        search->others = *query->options;
        search->others.ignore_body_count = 0;
        search->query.options = &search->others;
    }
    ab_hitbox_list *hitboxes = &search->hitboxes;
    hitbox_list_begin(hitboxes, found ? found + listed->count : NULL, capacity - listed->count);
    if (!query->options->skip_bodies) {
        ab_items bodies = bodies_but(query->world, query->options->filter.ignore);
        ab_lookup_box(&bodies, &padded, list_bodies_if_met, search);
    }
    if (listed->status != ABUT_OK) {
        return (abut_listed){.status = listed->status};
    }
    ab_hitbox_list_settle(hitboxes);
    name_hitboxes(search);
    return (abut_listed){.count = listed->count + hitboxes->count,
                         .dropped = listed->dropped + hitboxes->dropped};
}

AB_INLINE abut_listed list_under(const abut_world *world, const abut_shape *shape,
                                 const abut_pose *pose, bool touch_counts, abut_found *found,
                                 size_t capacity, const abut_world_query *options) {
    area_search search;
    abut_status status = query_begin(&search.query, world, shape, pose, vec(0, 0), options);
    search.touch_counts = touch_counts;
    search.unbuilt = NULL;
    search.is_rounded = status == ABUT_OK && shape->form == FORM_BOX &&
                        (pose_is_plain(pose) || is_centered_circle(shape));
    if (search.is_rounded) {
        set_rounded_area(&search.area, &shape->core, &pose->at, shape->radius);
    }
    return list_area(&search, status, &search.query.asker.solids.bounds, found, capacity);
}

abut_listed abut_world_at_point(const abut_world *world, abut_vec point, abut_found *found,
                                size_t capacity, const abut_world_query *query) {
    return list_under(world, &ab_origin, &(abut_pose){.at = point}, true, found, capacity, query);
}

abut_listed abut_world_under(const abut_world *world, const abut_shape *shape, abut_pose pose,
                             abut_found *found, size_t capacity, const abut_world_query *query) {
    return list_under(world, shape, &pose, false, found, capacity, query);
}

abut_listed abut_world_in_rect(const abut_world *world, abut_bounds rect, abut_found *found,
                               size_t capacity, const abut_world_query *query) {
    abut_status status = is_plainly_near(duo_load(&rect.min), duo_load(&rect.max))
                             ? ABUT_OK
                             : first_failure(check_vec(rect.min), check_vec(rect.max));
    if (rect.max.x < rect.min.x || rect.max.y < rect.min.y) {
        return (abut_listed){.status = first_failure(status, ABUT_NEGATIVE_SIZE)};
    }
    area_search search;
    abut_shape room;
    status = first_failure(query_begin_bare(&search.query, world, query), status);
    search.touch_counts = false;
    search.unbuilt = &rect;
    search.room = &room;
    search.is_rounded = true;
    set_rounded_area(&search.area, &rect, &(abut_vec){0, 0}, 0);
    return list_area(&search, status, &rect, found, capacity);
}
