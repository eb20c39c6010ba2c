#include "actors/platforms/carry_riders.h"

#include "actors/platforms/find_riders.h"
#include "actors/platforms/rider_path.h"
#include "actors/push_bodies.h"
#include "motion/ground.h"
#include "motion/whole_pixels.h"

abut_vec ab_seat_way(const ab_actor *mover, const ab_moved_body *rider) {
    const ab_pending *pending = mover->pending;
    return is_seated(pending, rider)
               ? ab_way_on_platform(mover, rider)
               : pending_made(pending, mover->query.world, &pending->entries[rider->deck]);
}

// What is left of a way after a part of it has been gone may be a mere rounding.
static abut_vec without_noise(const ab_settings *settings, const ab_moved_body *rider, abut_vec way,
                              abut_vec rest) {
    double across = vec_dot(rest, settings->side), rise = vec_dot(rest, settings->up);
    double noise = vec_equal(rest, way) ? 0 : rounding_error(vec_largest(rider->at), 0) / 4;
    return upright(settings, fabs(across) > noise ? across : 0, fabs(rise) > noise ? rise : 0);
}

abut_vec ab_owed_of(const ab_settings *settings, const ab_moved_body *rider, abut_vec way,
                    abut_vec rest) {
    double most = vec_dot(way, settings->side);
    double across = clamp(vec_dot(rest, settings->side), lesser(most, 0), greater(most, 0));
    return without_noise(settings, rider, way,
                         upright(settings, across, vec_dot(rest, settings->up)));
}

abut_vec ab_owed(const ab_actor *mover, const ab_moved_body *rider, abut_vec way) {
    const ab_settings *settings = &mover->stage->settings;
    const ab_ride_offset *kept = ab_offset_in(mover, rider->slot);
    abut_vec offset = kept ? kept->way : vec(0, 0);
    // If another platform has lifted it higher than its seat goes, it stays up there.
    double excess = vec_dot(offset, settings->up) - greater(vec_dot(way, settings->up), 0);
    if (kept && !kept->held_back && excess > 0) {
        offset = vec_along(offset, settings->up, -excess);
    }
    abut_vec made = pending_made(mover->pending, mover->query.world, rider);
    return ab_owed_of(settings, rider, way, vec_sub(vec_sub(way, offset), made));
}

// The parts of a way, in the order in which a rider goes them, so that it clears what its deck
// does.
typedef enum part { UPWARDS, ACROSS, DOWNWARDS } part;

// Returns whether the body fell short.
static bool carry_part(ab_actor *mover, const ab_moved_body *body, abut_vec way, part which) {
    const ab_settings *settings = &mover->stage->settings;
    double rise = vec_dot(way, settings->up);
    way = which == ACROSS
              ? upright(settings, vec_dot(way, settings->side), 0)
              : upright(settings, 0, which == UPWARDS ? greater(rise, 0) : lesser(rise, 0));
    // What holds a rider up may be about to come down too.
    ab_push_scope scope = {.riders = true, .waits = which == DOWNWARDS};
    return ab_push(mover, body->slot, way, scope) > 0;
}

void ab_carry(ab_actor *mover, const ab_moved_body *body, abut_vec way) {
    for (part which = UPWARDS; which <= DOWNWARDS; which++) {
        carry_part(mover, body, way, which);
    }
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

static ab_moved_body *rider_at(const ab_actor *mover, uint32_t index) {
    return &mover->pending->entries[mover->pending->riders[index]];
}

// How far a rider's seat will have gone, if the foot of its stack gets all that it is owed.
static abut_vec expected_way(const ab_actor *mover, const ab_moved_body *rider, bool with_seated) {
    const ab_pending *pending = mover->pending;
    const ab_moved_body *foot = rider;
    while (pending->entries[foot->deck].rides) {
        foot = &pending->entries[foot->deck];
    }
    if (foot == rider) {
        return ab_seat_way(mover, rider);
    }
    abut_vec made = pending_made(pending, mover->query.world, foot);
    return foot->pinned || (is_seated(pending, foot) && !with_seated)
               ? made
               : vec_add(made, ab_owed(mover, foot, ab_seat_way(mover, foot)));
}

// A stack rises from its top, so that no rider has to lift the rest. `with_seated` takes in those
// that stand on the platform itself. Returns whether any fell short.
static bool carry_all_by(ab_actor *mover, part which, bool with_seated) {
    ab_pending *pending = mover->pending;
    uint32_t count = pending->rider_count;
    bool fell_short = false;
    for (uint32_t i = 0; i < count && !pending->overflowed; i++) {
        const ab_moved_body *rider = rider_at(mover, which == UPWARDS ? count - 1 - i : i);
        if (!rider->pinned && (with_seated || !is_seated(pending, rider))) {
            abut_vec way = which == UPWARDS ? expected_way(mover, rider, with_seated)
                                            : ab_seat_way(mover, rider);
            // Before anything is pushed aside, only another rider can have taken this one too far.
            bool may_go_back =
                with_seated && !is_seated(pending, rider) && !ab_offset_in(mover, rider->slot);
            abut_vec rest = vec_sub(way, pending_made(pending, mover->query.world, rider));
            rest = may_go_back ? without_noise(&mover->stage->settings, rider, way, rest)
                               : ab_owed(mover, rider, way);
            fell_short |= carry_part(mover, rider, rest, which);
        }
    }
    return fell_short;
}

// All riders go each part together, so that their formation holds. What stops one on its way across
// may have come down already, and be out of the way once the rider has too.
static void carry_all(ab_actor *mover, bool with_seated) {
    carry_all_by(mover, UPWARDS, with_seated);
    bool fell_short = carry_all_by(mover, ACROSS, with_seated);
    carry_all_by(mover, DOWNWARDS, with_seated);
    if (fell_short) {
        carry_all_by(mover, ACROSS, with_seated);
    }
}

void ab_carry_riders(ab_actor *platform) { carry_all(platform, true); }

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
    carry_all(mover, false);
    bool has_sunk = false;
    for (uint32_t i = 0; i < pending->rider_count; i++) {
        ab_moved_body *rider = rider_at(mover, i);
        if (rider->pinned) {
            continue;
        }
        abut_vec way = ab_seat_way(mover, rider), before = rider->at;
        if (has_sunk && !is_seated(pending, rider)) {
            carry_part(mover, rider, ab_owed(mover, rider, way), DOWNWARDS);
        }
        keep_on_ground(mover, rider, vec_sub(pending_made(pending, world, rider), way));
        has_sunk |= !vec_equal(before, rider->at);
    }
}
