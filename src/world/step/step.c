// A step. All that can fail comes before the last results are touched.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "broad/pile_up.h"
#include "world/step/fast_bodies.h"

// Finds the pairs of hitboxes that must be tested.
static abut_status find_pairs(abut_world *world, size_t limit, const ab_array **pairs) {
    const ab_bodies *bodies = &world->bodies;
    abut_status status =
        ab_group_bodies(world)
            ? ab_broad_find_touched(&world->broad, bodies->bounds, bodies->slot_count, limit)
            : ABUT_OUT_OF_MEMORY;
    *pairs = status == ABUT_OK ? ab_hitbox_pairs(world, limit) : NULL;
    if (!*pairs) {
        return first_failure(status, ABUT_OUT_OF_MEMORY);
    }
    size_t count = (*pairs)->count;
    bool over =
        count + world->contacts.all.count > limit && count + ab_contacts_staying(world) > limit;
    return over ? ABUT_OVER_LIMIT : ABUT_OK;
}

static bool replace_contacts(abut_world *world, const ab_array *pairs) {
    ab_contacts *contacts = &world->contacts;
    if (!ab_collide_pairs(world, pairs)) {
        return false;
    }
    if (any_with(&world->bodies, TRAIT_FAST)) {
        ab_contacts_settle_starts(contacts);
    }
    ab_array oldest = contacts->last_tiles;
    contacts->last_tiles = contacts->tiles;
    contacts->tiles = contacts->spare_tiles;
    contacts->spare_tiles = oldest;
    return true;
}

// `reported` says that the contacts are those of the bodies as they now stand.
static void end_frame(abut_world *world, bool reported) {
    ab_restart_sweeps(world, reported);
    ab_drop_all_offsets(&world->bodies);
    world->contacts.separated = false;
    world->contacts.no_events = !reported;
}

// A step past the limit still ends the frame. Else the sweeps would grow longer with each step that
// fails, and the last events would be read again.
static abut_status skip_step(abut_world *world, size_t limit, abut_error *error) {
    ab_pile_up pile = {0};
    if (error) {
        pile =
            ab_find_pile_up(&world->broad, world->bodies.bounds, world->bodies.slot_count, limit);
    }
    end_frame(world, false);
    return ab_fail(error, ABUT_OVER_LIMIT,
                   "more than %u pairs of hitboxes may meet, and %u bodies pile up at (%g, %g): "
                   "spread them out, have them ignore each other, or raise max_contacts",
                   (unsigned)limit, (unsigned)pile.count, pile.at.x, pile.at.y);
}

abut_status abut_world_step(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    abut_stats stats = world->stats;
    double clock = ab_clock_ms();
    size_t limit = ab_broad_limit(&world->broad, world->bodies.count);
    const ab_array *pairs = NULL;
    abut_status status = find_pairs(world, limit, &pairs);
    if (status == ABUT_OVER_LIMIT) {
        return skip_step(world, limit, error);
    }
    stats.broad_ms = clock_lap(&clock);
    bool fits = status == ABUT_OK && ab_watch_tiles(world, &world->contacts.spare_tiles);
    stats.tiles_ms = clock_lap(&clock);
    if (!fits || !replace_contacts(world, pairs)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "step");
    }
    stats.bodies = world->bodies.count;
    stats.changed_bodies = world->broad.touched_count;
    stats.pairs = pairs->count;
    stats.contacts = world->contacts.all.count;
    stats.still_contacts = world->contacts.resting.count;
    stats.tile_contacts = world->contacts.tiles.count;
    ab_statics_note_changes(&world->statics, &world->bodies, &world->broad);
    ab_broad_untouch(&world->broad);
    end_frame(world, true);
    stats.narrow_ms = clock_lap(&clock);
    world->stats = stats;
    return ABUT_OK;
}
