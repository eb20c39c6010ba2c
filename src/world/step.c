// A step. All that can fail comes before the last results are touched.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"

static abut_status match_pairs(abut_world *world, size_t limit) {
    const abut_pair *pairs = world->broad.pairs.items;
    world->matches.count = 0;
    for (size_t i = 0; i < world->broad.pairs.count && world->matches.count <= limit; i++) {
        if (!add_matches(&world->bodies, pairs[i], pairs[i], true, &world->allocator,
                         &world->matches)) {
            return ABUT_OUT_OF_MEMORY;
        }
    }
    return ABUT_OK;
}

static abut_status find_pairs(abut_world *world, bool matched, size_t limit, size_t *count) {
    const ab_bodies *bodies = &world->bodies;
    abut_status status =
        ab_broad_find_touched(&world->broad, bodies->bounds, bodies->slot_count, limit);
    if (status == ABUT_OK && matched) {
        status = match_pairs(world, limit);
    }
    *count = matched ? world->matches.count : world->broad.pairs.count;
    if (status == ABUT_OK && *count + world->contacts.all.count > limit &&
        *count + ab_contacts_staying(world) > limit) {
        return ABUT_OVER_LIMIT;
    }
    return status;
}

// A shape of several pieces may run out of memory half-way, so with those the new contacts go to
// a spare array first. Otherwise they are written in place, which keeps less in the cache.
static bool replace_contacts(abut_world *world, bool matched, size_t pair_count) {
    ab_contacts *contacts = &world->contacts;
    bool in_place = world->shapes.compound_count == 0;
    size_t count = 0;
    if (!in_place && !(reserve_scratch(&world->allocator, &contacts->spare, pair_count,
                                       sizeof(abut_body_contact)) &&
                       ab_collide_pairs(world, matched, contacts->spare.items, &count))) {
        return false;
    }
    if (!ab_contacts_reserve(world, in_place ? pair_count : count)) {
        return false;
    }
    ab_contacts_retire(world);
    abut_body_contact *all = contacts->all.items;
    if (in_place && pair_count > 0) {
        ab_collide_pairs(world, matched, all + contacts->all.count, &count);
    } else if (count > 0) {
        memcpy(all + contacts->all.count, contacts->spare.items, count * sizeof *all);
    }
    contacts->all.count += count;
    if (any_with(&world->bodies, TRAIT_FAST)) {
        ab_contacts_settle_starts(contacts);
    }
    ab_array oldest = contacts->last_tiles;
    contacts->last_tiles = contacts->tiles;
    contacts->tiles = contacts->spare_tiles;
    contacts->spare_tiles = oldest;
    return true;
}

// A fast body that moved stays awake, so that the next step ends what it only passed through.
static void restart_fast_bodies(abut_world *world) {
    ab_bodies *bodies = &world->bodies;
    for (uint32_t slot = ab_bodies_next_with(bodies, 0, TRAIT_FAST); slot < bodies->slot_count;
         slot = ab_bodies_next_with(bodies, slot + 1, TRAIT_FAST)) {
        bodies->flags[slot] &= (uint8_t)~BODY_APPEARED;
        ab_start *start = &bodies->starts[slot];
        const abut_pose *now = &bodies->poses[slot];
        if (!same_place(start->turn, now->turn)) {
            *start = (ab_start){now->at, now->turn};
            ab_bodies_measure(bodies, slot, &world->shapes);
            wake_body(world, slot);
        } else if (!same_place(start->at, now->at)) {
            start->at = now->at;
            place_body(bodies, slot, now->at);
            wake_body(world, slot);
        }
    }
}

abut_status abut_world_step(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    abut_stats stats = world->stats;
    double clock = ab_clock_ms();
    bool matched = any_with(&world->bodies, MATCHED_TRAITS);
    size_t limit = ab_broad_limit(&world->broad, world->bodies.count), pair_count = 0;
    abut_status status = find_pairs(world, matched, limit, &pair_count);
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status,
                       "the bounds of more than %u pairs of bodies meet: spread the %u bodies out, "
                       "or raise max_contacts",
                       (unsigned)limit, (unsigned)world->bodies.count);
    }
    stats.broad_ms = clock_lap(&clock);
    bool fits = status == ABUT_OK && ab_watch_tiles(world, &world->contacts.spare_tiles);
    stats.tiles_ms = clock_lap(&clock);
    if (!fits || !replace_contacts(world, matched, pair_count)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "step");
    }
    stats.bodies = world->bodies.count;
    stats.changed_bodies = world->broad.touched_count;
    stats.pairs = pair_count;
    stats.contacts = world->contacts.all.count;
    stats.still_contacts = world->contacts.resting.count;
    stats.tile_contacts = world->contacts.tiles.count;
    ab_broad_untouch(&world->broad);
    restart_fast_bodies(world);
    ab_drop_all_offsets(&world->bodies);
    world->contacts.separated = false;
    stats.narrow_ms = clock_lap(&clock);
    world->stats = stats;
    return ABUT_OK;
}
