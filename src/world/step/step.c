// abut_world_step(): the broad phase, then the tile contacts, then the narrow phase. All that can
// run out of memory comes before the last step's results are replaced.
#include "world/world.h"

#include "base/clock.h"
#include "base/error.h"
#include "broad/pile_up.h"
#include "world/bodies/riding_state.h"
#include "world/step/collide_pairs.h"
#include "world/step/contact_reuse.h"
#include "world/step/fast_bodies.h"
#include "world/step/filters.h"
#include "world/step/tile_sensors.h"

// Finds the pairs of hitboxes that must be tested: those with a body that has changed. The contacts
// that are kept without a test count towards `limit` too.
static abut_status find_step_pairs(abut_world *world, size_t limit, const ab_array **pairs) {
    const ab_bodies *bodies = &world->bodies;
    abut_status status = ab_group_bodies(world) ? ab_broad_find_moved(&world->broad, bodies->bounds,
                                                                      bodies->slot_count, limit)
                                                : ABUT_OUT_OF_MEMORY;
    *pairs = status == ABUT_OK ? ab_hitbox_pairs(world, limit) : NULL;
    if (!*pairs) {
        return first_failure(status, ABUT_OUT_OF_MEMORY);
    }
    size_t count = (*pairs)->count;
    // The first test is cheap, and spares most steps the count of still contacts.
    bool over =
        count + world->contacts.all.count > limit && count + ab_count_still_contacts(world) > limit;
    return over ? ABUT_OVER_LIMIT : ABUT_OK;
}

static bool replace_step_contacts(abut_world *world, const ab_array *pairs) {
    ab_contacts *contacts = &world->contacts;
    if (!ab_collide_pairs(world, pairs)) {
        return false;
    }
    if (any_body_has(&world->bodies, TRAIT_FAST)) {
        ab_resolve_contacts_at_start(contacts);
    }
    ab_array oldest = contacts->last_tiles;
    contacts->last_tiles = contacts->tiles;
    contacts->tiles = contacts->spare_tiles;
    contacts->spare_tiles = oldest;
    return true;
}

// Resets what lasts for one frame. `reported` is false if the step failed, so that the contacts are
// not those of the bodies' present poses.
static void end_world_frame(abut_world *world, bool reported) {
    ab_restart_sweeps(world, reported);
    ab_drop_all_ride_offsets(&world->bodies);
    world->contacts.separated = false;
    world->contacts.no_events = !reported;
}

// A step that exceeds the limit on contacts still ends the frame. Otherwise the fast bodies' sweeps
// would grow longer with each step that fails, and the last events would be read again.
static abut_status fail_step_over_limit(abut_world *world, size_t limit, abut_error *error) {
    ab_pile_up pile = {0};
    if (error) {
        pile =
            ab_find_pile_up(&world->broad, world->bodies.bounds, world->bodies.slot_count, limit);
    }
    end_world_frame(world, false);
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
    abut_status status = find_step_pairs(world, limit, &pairs);
    if (status == ABUT_OVER_LIMIT) {
        return fail_step_over_limit(world, limit, error);
    }
    stats.broad_ms = clock_lap(&clock);
    bool fits = status == ABUT_OK && ab_find_tile_contacts(world, &world->contacts.spare_tiles);
    stats.tiles_ms = clock_lap(&clock);
    if (!fits || !replace_step_contacts(world, pairs)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "step");
    }
    stats.bodies = world->bodies.count;
    stats.changed_bodies = world->broad.moved_count;
    stats.pairs = pairs->count;
    stats.contacts = world->contacts.all.count;
    stats.still_contacts = world->contacts.still.count;
    stats.tile_contacts = world->contacts.tiles.count;
    ab_statics_note_changes(&world->statics, &world->bodies, &world->broad);
    ab_broad_clear_moved(&world->broad);
    end_world_frame(world, true);
    stats.narrow_ms = clock_lap(&clock);
    world->stats = stats;
    return ABUT_OK;
}
