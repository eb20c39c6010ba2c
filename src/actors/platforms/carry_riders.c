// Carries riders with ab_push(), in three phases: up, sideways, and down. In that order a rider
// passes over whatever its carrier passes over.
//
//         .--- 2 --->.
//       1 |    ##    | 3      A ride that rises has no phase 3, and one that sinks no phase 1.
//      [rider] ##    v
#include "actors/platforms/carry_riders.h"

#include "actors/platforms/find_riders.h"
#include "actors/platforms/rider_path.h"
#include "actors/push_bodies.h"
#include "motion/ground/find_ground.h"
#include "motion/whole_pixels.h"

abut_vec ab_ride_delta(const ab_actor *mover, const ab_pending_body *rider) {
    const ab_pending *pending = mover->pending;
    return rides_platform_directly(pending, rider)
               ? ab_direct_rider_delta(mover, rider)
               : pending_displacement(pending, mover->query.world,
                                      &pending->entries[rider->carrier_index]);
}

// Once part of a ride has been made, what remains may be only rounding error, and is set to zero. A
// ride that has not begun is kept, however short it is.
static abut_vec without_rounding_residue(const ab_settings *settings, const ab_pending_body *rider,
                                         abut_vec ride_delta, abut_vec rest) {
    double across = vec_dot(rest, settings->side), rise = vec_dot(rest, settings->up);
    double noise = vec_equal(rest, ride_delta) ? 0 : rounding_error(vec_largest(rider->at), 0) / 4;
    return vec_side_up(settings, fabs(across) > noise ? across : 0, fabs(rise) > noise ? rise : 0);
}

abut_vec ab_clamp_remaining_ride(const ab_settings *settings, const ab_pending_body *rider,
                                 abut_vec ride_delta, abut_vec rest) {
    double full_across = vec_dot(ride_delta, settings->side);
    double across =
        clamp(vec_dot(rest, settings->side), lesser(full_across, 0), greater(full_across, 0));
    return without_rounding_residue(settings, rider, ride_delta,
                                    vec_side_up(settings, across, vec_dot(rest, settings->up)));
}

abut_vec ab_remaining_ride(const ab_actor *mover, const ab_pending_body *rider,
                           abut_vec ride_delta) {
    const ab_settings *settings = &mover->call->settings;
    const ab_ride_offset *kept = ab_other_platform_offset(mover, rider->slot);
    abut_vec offset = kept ? kept->displacement : vec(0, 0);
    // If another platform has lifted the rider by more than its carrier rises, do not pull it back
    // down by the difference.
    double excess = vec_dot(offset, settings->up) - greater(vec_dot(ride_delta, settings->up), 0);
    if (kept && !kept->held_back && excess > 0) {
        offset = vec_along(offset, settings->up, -excess);
    }
    abut_vec displacement = pending_displacement(mover->pending, mover->query.world, rider);
    return ab_clamp_remaining_ride(settings, rider, ride_delta,
                                   vec_sub(vec_sub(ride_delta, offset), displacement));
}

typedef enum ride_phase { RIDE_UP, RIDE_SIDEWAYS, RIDE_DOWN } ride_phase;

// Moves a body by the part of `delta` that belongs to one phase. Returns whether it fell short.
static bool carry_in_phase(ab_actor *mover, const ab_pending_body *body, abut_vec delta,
                           ride_phase phase) {
    const ab_settings *settings = &mover->call->settings;
    double rise = vec_dot(delta, settings->up);
    delta = phase == RIDE_SIDEWAYS
                ? vec_side_up(settings, vec_dot(delta, settings->side), 0)
                : vec_side_up(settings, 0, phase == RIDE_UP ? greater(rise, 0) : lesser(rise, 0));
    // On the way down, a rider stops on a body instead of sliding off it, because that body may be
    // about to come down too.
    ab_push_scope scope = {.pushes_riders = true, .stops_at_bodies = phase == RIDE_DOWN};
    return ab_push(mover, body->slot, delta, scope) > 0;
}

void ab_carry_body(ab_actor *mover, const ab_pending_body *body, abut_vec delta) {
    for (ride_phase phase = RIDE_UP; phase <= RIDE_DOWN; phase++) {
        carry_in_phase(mover, body, delta, phase);
    }
}

// A body that has moved by `slip` relative to its ground may be in the air above a downward slope.
// This lowers it to the ground, if that is within `snap` plus the fall of the steepest slope.
static AB_NOINLINE void snap_down_after_slip(ab_actor *mover, ab_pending_body *entry,
                                             abut_vec slip) {
    const ab_settings *settings = &mover->call->settings;
    double across = fabs(vec_dot(slip, settings->side));
    if (across <= rounding_error(vec_largest(entry->at), 0)) {
        return;
    }
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    ab_actor_begin_body(&actor, mover->call, entry->slot, mover->pending);
    double height = settings->desc->snap + settings->desc->pixel + 2 * scene->contact_tolerance +
                    rise_of_slope(settings, across) + vec_dot(slip, settings->up);
    if (!contacts_at(scene, actor.at)->overlaps && !ground_under(scene, actor.at).contact &&
        ab_land(scene, &actor.at, height).contact &&
        (settings->desc->pixel == 0 || ab_round_to_pixel(scene, &actor.at, entry->at))) {
        entry->at = actor.at;
    }
    scene_clear_cache(scene);
}

static ab_pending_body *rider_at(const ab_actor *mover, uint32_t index) {
    return &mover->pending->entries[mover->pending->riders[index]];
}

// The ride delta that a rider will have once the bottom rider of its stack has finished its ride.
// Stacks rise from the top, so in that phase a rider's carrier has not moved yet.
static abut_vec predicted_ride_delta(const ab_actor *mover, const ab_pending_body *rider,
                                     bool with_direct_riders) {
    const ab_pending *pending = mover->pending;
    const ab_pending_body *bottom = rider;
    while (pending->entries[bottom->carrier_index].rides) {
        bottom = &pending->entries[bottom->carrier_index];
    }
    if (bottom == rider) {
        return ab_ride_delta(mover, rider);
    }
    abut_vec displacement = pending_displacement(pending, mover->query.world, bottom);
    return bottom->pinned || (rides_platform_directly(pending, bottom) && !with_direct_riders)
               ? displacement
               : vec_add(displacement,
                         ab_remaining_ride(mover, bottom, ab_ride_delta(mover, bottom)));
}

// Carries every rider through one phase, and returns whether any fell short. Stacks rise from the
// top down, so that no rider has to lift those above it. The platform's direct riders are left out
// unless `with_direct_riders` is set.
static bool carry_all_in_phase(ab_actor *mover, ride_phase phase, bool with_direct_riders) {
    ab_pending *pending = mover->pending;
    uint32_t count = pending->rider_count;
    bool fell_short = false;
    for (uint32_t i = 0; i < count && !pending->overflowed; i++) {
        const ab_pending_body *rider = rider_at(mover, phase == RIDE_UP ? count - 1 - i : i);
        if (!rider->pinned && (with_direct_riders || !rides_platform_directly(pending, rider))) {
            abut_vec ride_delta = phase == RIDE_UP
                                      ? predicted_ride_delta(mover, rider, with_direct_riders)
                                      : ab_ride_delta(mover, rider);
            // Direct riders are carried before the platform pushes anything. At that point only
            // another rider can have pushed a stacked rider too far, and that push is undone, so
            // the ride is not clamped.
            bool may_go_back = with_direct_riders && !rides_platform_directly(pending, rider) &&
                               !ab_other_platform_offset(mover, rider->slot);
            abut_vec rest =
                vec_sub(ride_delta, pending_displacement(pending, mover->query.world, rider));
            rest = may_go_back
                       ? without_rounding_residue(&mover->call->settings, rider, ride_delta, rest)
                       : ab_remaining_ride(mover, rider, ride_delta);
            fell_short |= carry_in_phase(mover, rider, rest, phase);
        }
    }
    return fell_short;
}

// All riders finish a phase before any starts the next, so that they keep their formation. The
// sideways phase is tried again at the end: an obstacle that has already come down in this frame
// may be out of a rider's way once the rider has come down too.
static void carry_all_riders(ab_actor *mover, bool with_direct_riders) {
    carry_all_in_phase(mover, RIDE_UP, with_direct_riders);
    bool fell_short = carry_all_in_phase(mover, RIDE_SIDEWAYS, with_direct_riders);
    carry_all_in_phase(mover, RIDE_DOWN, with_direct_riders);
    if (fell_short) {
        carry_all_in_phase(mover, RIDE_SIDEWAYS, with_direct_riders);
    }
}

void ab_carry_riders(ab_actor *platform) { carry_all_riders(platform, true); }

void ab_follow_ground_and_carriers(ab_actor *mover) {
    ab_pending *pending = mover->pending;
    const abut_world *world = mover->query.world;
    if (!mover->call->settings.has_up) {
        return;
    }
    for (ab_pending_body *entry = pending->entries; entry < pending->entries + pending->count;
         entry++) {
        if (entry->pushed && !entry->rides && !entry->pinned && entry->carrier != CARRIER_NONE) {
            snap_down_after_slip(mover, entry, pending_displacement(pending, world, entry));
        }
    }
    carry_all_riders(mover, false);
    // Snap down the riders that have slipped on their carriers. Riders above those must sink too.
    bool has_sunk = false;
    for (uint32_t i = 0; i < pending->rider_count; i++) {
        ab_pending_body *rider = rider_at(mover, i);
        if (rider->pinned) {
            continue;
        }
        abut_vec ride_delta = ab_ride_delta(mover, rider), before = rider->at;
        if (has_sunk && !rides_platform_directly(pending, rider)) {
            carry_in_phase(mover, rider, ab_remaining_ride(mover, rider, ride_delta), RIDE_DOWN);
        }
        snap_down_after_slip(mover, rider,
                             vec_sub(pending_displacement(pending, world, rider), ride_delta));
        has_sunk |= !vec_equal(before, rider->at);
    }
}
