// Getting all bodies out of a platform's way in one substep, and deciding which are crushed.
//
// Works by relaxation, since pushing one body can move others back into the platform's way:
//   1. Push each body aside, or failing that, squeeze it out.
//   2. Repeat that a few times, for as long as any body moves.
//   3. If that has not settled, or a body is crushed, push each body with all others pinned.
//   4. Remove the overlaps that rounding has left. A body that is still trapped is crushed.
#include "actors/platforms/clear_path.h"

#include "actors/platforms/intrusion.h"
#include "actors/platforms/push_aside.h"
#include "actors/platforms/rider_path.h"
#include "actors/platforms/squeeze_or_crush.h"
#include "motion/whole_pixels.h"
#include "narrow/union/settle_push.h"

enum { MAX_PUSH_RETRIES = 4 };

// Bodies that push each other to and fro in a wedge approach a free position but may never reach
// it. A body that is within this fraction of its size from one is put there.
#define MAX_SETTLING_FRACTION 0x1p-10

// Whether a direct rider has moved by its full ride delta, so that it cannot be in the platform's
// way.
static bool has_ridden_exactly(const ab_actor *platform, const ab_pending_body *entry) {
    const ab_pending *pending = platform->pending;
    if (!rides_platform_directly(pending, entry)) {
        return false;
    }
    abut_vec slip = vec_sub(pending_displacement(pending, platform->query.world, entry),
                            ab_direct_rider_delta(platform, entry));
    return vec_largest(slip) <= rounding_error(vec_largest(entry->at), 0);
}

static void push_aside_or_squeeze(ab_actor *platform, ab_pending_body *entry) {
    if (!entry->pinned && !platform->pending->overflowed) {
        entry->crushed = !ab_push_aside(platform, entry);
        entry->crushed = entry->crushed && !ab_squeeze_out(platform, entry);
    }
}

// Retries the crushed bodies that may still be squeezed farther, and the others that overlap the
// platform. Later pushes may have made room for a body or pushed it back, and a wall may have
// deflected it into the platform's way. Returns whether any body moved.
static bool push_again(ab_actor *platform) {
    bool moved = false;
    FOR_EACH_OTHER_ENTRY(entry, platform->pending) {
        abut_vec before = entry->at;
        double platform_distance =
            vec_length(platform_delta_at(platform->pending->substep, entry->at));
        if (entry->crushed ? ab_squeeze_budget(platform, entry, platform_distance) > 0
                           : ab_overlaps_platform_at_end(platform, entry)) {
            push_aside_or_squeeze(platform, entry);
        }
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// Two bodies in a wedge can push each other back into the platform without end. So in this last
// round only one body at a time is unpinned, and none can push another. A crushed body gets a push
// but no more squeezing, in case a push is all that it still needs. Bodies that were crushed in an
// earlier substep stay pinned.
static void push_each_alone(ab_actor *platform) {
    FOR_EACH_OTHER_ENTRY(entry, platform->pending) { entry->pinned = true; }
    FOR_EACH_OTHER_ENTRY(entry, platform->pending) {
        entry->pinned = entry->earlier_crush_depth > 0;
        if (!entry->pinned && entry->crushed) {
            entry->crushed = !ab_push_aside(platform, entry);
        } else if (ab_overlaps_platform_at_end(platform, entry)) {
            push_aside_or_squeeze(platform, entry);
        }
        entry->pinned = true;
    }
    FOR_EACH_OTHER_ENTRY(entry, platform->pending) {
        entry->pinned = entry->earlier_crush_depth > 0;
    }
}

// Nudges a body out of any tiny overlap that rounding has left, and with the `pixel` option puts it
// on a whole pixel. Returns false if the body is crushed already, or if no free place is near.
static AB_NOINLINE bool settle_passenger(const ab_actor *platform, ab_pending_body *entry) {
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    ab_actor_begin_body(&actor, platform->call, entry->slot, platform->pending);
    abut_vec nudge = {0};
    double pixel = scene->settings->desc->pixel;
    ab_posed body = scene_posed(scene, actor.at);
    ab_scene_solids view = ab_solids_of_scene(scene);
    double leeway =
        greater(MAX_SETTLING_FRACTION * scene->size + 4 * scene->contact_tolerance, pixel / 2);
    bool fits = !entry->crushed && (!contacts_at(scene, actor.at)->overlaps ||
                                    ab_settle_push(&body, &view.solids, leeway, &nudge));
    if (fits) {
        actor.at = vec_add(actor.at, nudge);
        // Put the body back on the surface of a one-way face that it has sunk into. Nothing else
        // does, so rounding errors would add up until the body fell through.
        const ab_move_contacts *touches = contacts_at(scene, actor.at);
        if (touches->count > 0 && touches->items->one_way) {
            advance_body(scene, &actor.at,
                         vec_sub(contact_slide_start(touches->items, actor.at), actor.at));
        }
        fits = pixel == 0 || ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    if (!fits && pixel > 0) {
        // A body that does not fit must still end on a whole pixel, even if that is inside the
        // platform.
        actor.skipped_slot = platform->slot;
        scene_clear_cache(scene);
        ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    entry->at = actor.at;
    return fits;
}

void ab_clear_platform_path(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        if (ab_is_near_platform_path(platform, entry) && !has_ridden_exactly(platform, entry)) {
            push_aside_or_squeeze(platform, entry);
        }
    }
    int retries = 0;
    while (retries < MAX_PUSH_RETRIES && push_again(platform)) {
        retries++;
    }
    bool has_crushed = false;
    FOR_EACH_OTHER_ENTRY(entry, pending) { has_crushed |= entry->crushed; }
    if (retries == MAX_PUSH_RETRIES || has_crushed) {
        push_each_alone(platform);
    }
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        bool has_moved = entry->pushed || entry->rides;
        if (!pending->overflowed && !entry->pinned &&
            (has_moved ? platform->call->settings.desc->pixel > 0 ||
                             ab_is_near_platform_path(platform, entry)
                       : entry->crushed || ab_overlaps_platform_at_end(platform, entry))) {
            entry->crushed = !settle_passenger(platform, entry) &&
                             (entry->crushed ? ab_is_trapped(platform, entry)
                                             : ab_overlaps_platform_at_end(platform, entry));
        }
    }
    FOR_EACH_OTHER_ENTRY(entry, pending) { entry->pinned = entry->crushed; }
}
