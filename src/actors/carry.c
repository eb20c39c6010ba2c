#include "actors/carry.h"

#include "actors/push.h"
#include "actors/riders.h"
#include "actors/seat.h"
#include "motion/ground.h"
#include "motion/pixels.h"

abut_vec ab_seat_way(const ab_actor *mover, const ab_moved_body *rider) {
    const ab_pending *pending = mover->pending;
    const ab_moved_body *deck = &pending->entries[rider->deck];
    return is_platform(pending, deck) ? ab_way_on_platform(mover, rider)
                                      : pending_made(pending, mover->query.world, deck);
}

abut_vec ab_owed_of(const ab_settings *settings, const ab_moved_body *rider, abut_vec way,
                    abut_vec rest) {
    double most = vec_dot(way, settings->side), rise = vec_dot(rest, settings->up);
    double across = clamp(vec_dot(rest, settings->side), lesser(most, 0), greater(most, 0));
    double noise = vec_equal(rest, way) ? 0 : rounding_error(vec_largest(rider->at), 0) / 4;
    return upright(settings, fabs(across) > noise ? across : 0, fabs(rise) > noise ? rise : 0);
}

abut_vec ab_owed(const ab_actor *mover, const ab_moved_body *rider, abut_vec way) {
    const ab_settings *settings = &mover->stage->settings;
    abut_vec lead = lead_way(mover, rider->slot);
    // Nor is a lift by another platform undone.
    double excess = vec_dot(lead, settings->up) - greater(vec_dot(way, settings->up), 0);
    lead = excess > 0 ? vec_along(lead, settings->up, -excess) : lead;
    abut_vec made = pending_made(mover->pending, mover->query.world, rider);
    return ab_owed_of(settings, rider, way, vec_sub(vec_sub(way, lead), made));
}

// Up before across, and across before down, so that a rider clears what its deck does.
void ab_carry(ab_actor *mover, const ab_moved_body *rider, abut_vec way) {
    const ab_settings *settings = &mover->stage->settings;
    ab_push_scope scope = {.riders = rider->rides};
    double rise = vec_dot(way, settings->up);
    ab_push(mover, rider->slot, upright(settings, 0, greater(rise, 0)), scope);
    abut_vec raised = rider->at;
    ab_push(mover, rider->slot, upright(settings, vec_dot(way, settings->side), 0), scope);
    double climbed = greater(vec_dot(vec_sub(rider->at, raised), settings->up), 0);
    ab_push(mover, rider->slot, upright(settings, 0, lesser(rise, 0) - climbed), scope);
}

// A body that has slipped along its ground by `slip` follows that down, as a walker would.
static AB_NOINLINE void keep_on_ground(ab_actor *mover, ab_moved_body *entry, abut_vec slip) {
    const ab_settings *settings = &mover->stage->settings;
    double across = fabs(vec_dot(slip, settings->side));
    if (across <= rounding_error(vec_largest(entry->at), 0)) {
        return;
    }
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    ab_actor_begin_body(&actor, mover->stage, entry->slot, mover->pending);
    double height = settings->desc->snap + settings->desc->pixel + 2 * scene->band +
                    rise_of_slope(settings, across) + vec_dot(slip, settings->up);
    if (!touches_at(scene, actor.at)->overlaps && !ground_under(scene, actor.at).touch &&
        ab_land(scene, &actor.at, height).touch &&
        (settings->desc->pixel == 0 || ab_round_to_pixel(scene, &actor.at, entry->at))) {
        entry->at = actor.at;
    }
    scene_forget(scene);
}

void ab_follow(ab_actor *mover) {
    ab_pending *pending = mover->pending;
    const abut_world *world = mover->query.world;
    if (!mover->stage->settings.has_up) {
        return;
    }
    for (ab_moved_body *entry = pending->entries; entry < pending->entries + pending->count;
         entry++) {
        if (entry->pushed && !entry->rides && !entry->pinned && entry->carrier != CARRIER_NONE) {
            keep_on_ground(mover, entry, pending_made(pending, world, entry));
        }
    }
    for (uint32_t i = 0; i < pending->rider_count && !pending->overflowed; i++) {
        ab_moved_body *rider = &pending->entries[pending->riders[i]];
        if (rider->pinned) {
            continue;
        }
        abut_vec way = ab_seat_way(mover, rider);
        if (!is_platform(pending, &pending->entries[rider->deck])) {
            ab_carry(mover, rider, ab_owed(mover, rider, way));
        }
        keep_on_ground(mover, rider, vec_sub(pending_made(pending, world, rider), way));
    }
}
