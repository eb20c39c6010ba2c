// Releases held riders by carrying them back along their offsets, and works out the offsets that
// this platform's move leaves behind.
#include "actors/platforms/ride_offsets.h"

#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"
#include "actors/platforms/mark_bodies.h"

// Whether a body's bounds started next to those of the platform, or of a body that has been pushed
// or carried, among the first `entry_count` entries. The margin is a pixel and a few contact
// tolerances.
static bool started_beside_moved_body(const ab_actor *platform, uint32_t slot,
                                      uint32_t entry_count) {
    const abut_world *world = platform->query.world;
    abut_bounds own = bounds_padded(world->bodies.bounds[slot]);
    ab_reach reach = {.margin = AB_CONTACT_FRACTION * 4 * bounds_size(own) +
                                platform->call->settings.desc->pixel};
    for (uint32_t i = 0; i < entry_count; i++) {
        const ab_pending_body *entry = &platform->pending->entries[i];
        if ((i == 0 || (entry->slot != slot && (entry->pushed || entry->rides))) &&
            region_meets(&(ab_region){own, &reach}, world->bodies.bounds[entry->slot])) {
            return true;
        }
    }
    return false;
}

static void mark_held_riders(const ab_actor *platform) {
    const ab_bodies *bodies = &platform->query.world->bodies;
    const ab_ride_offset *offsets = bodies->offsets.items;
    ab_pending *pending = platform->pending;
    uint32_t old_count = pending->count;
    for (size_t i = 0; i < bodies->offsets.count; i++) {
        uint32_t slot = offsets[i].slot;
        if (offsets[i].held_back && ab_other_platform_offset(platform, slot) &&
            slot != platform->slot && ab_can_displace(platform, slot) &&
            started_beside_moved_body(platform, slot, old_count)) {
            ab_pending_body *entry = pending_find_or_add(pending, platform->query.world, slot);
            if (entry && !entry->rides) {
                entry->marked = true;
            }
        }
    }
    ab_sort_new_entries(pending, old_count);
}

// Carries each marked body by the ride that it missed, and clears the marks. Returns whether any
// moved.
static bool carry_marked_riders(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    // Copy the marks first. Carrying a body searches for its riders, and that search uses them too.
    uint8_t held[ABUT_MAX_PUSHED];
    uint32_t count = 0;
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        held[count] = (uint8_t)(entry - pending->entries);
        count += entry->marked;
        entry->marked = false;
    }
    bool moved = false;
    for (uint32_t i = 0; i < count; i++) {
        ab_pending_body *entry = &pending->entries[held[i]];
        abut_vec before = entry->at,
                 ride_delta = vec_neg(other_platform_offset_vector(platform, entry->slot));
        abut_vec rest =
            vec_sub(ride_delta, pending_displacement(pending, platform->query.world, entry));
        ab_carry_body(platform, entry,
                      ab_clamp_remaining_ride(&platform->call->settings, entry, ride_delta, rest));
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// Pins the platform's own riders, which have had their ride and must not be pushed farther by a
// released body, or unpins them again. Crushed riders stay pinned.
static void pin_riders(ab_pending *pending, uint32_t count, bool pinned) {
    for (uint32_t i = 0; i < count; i++) {
        ab_pending_body *rider = &pending->entries[pending->riders[i]];
        rider->pinned = pinned || rider->crushed;
    }
}

void ab_release_held_riders(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    uint32_t own_riders = pending->rider_count;
    bool moved = platform->query.world->bodies.offsets.count > 0;
    // Each released body may make room for another, or for one of the platform's own riders.
    for (uint32_t round = 0; moved && round < pending->count; round++) {
        mark_held_riders(platform);
        pin_riders(pending, own_riders, true);
        moved = carry_marked_riders(platform);
        pin_riders(pending, own_riders, false);
        if (moved) {
            ab_carry_riders(platform);
        }
    }
}

// The offset that this move leaves on a body. A rider that fell short of its ride, sideways or
// downwards, is held back by that much. A stacked rider that was not held back keeps its sideways
// slip. Any other body adds its displacement to the offset that it already had.
static ab_ride_offset offset_after_move(const ab_actor *platform, const ab_pending_body *entry) {
    const ab_settings *settings = &platform->call->settings;
    ab_ride_offset offset = {.slot = entry->slot, .by = platform->slot};
    if (entry->rides) {
        abut_vec ride_delta = ab_ride_delta(platform, entry),
                 remaining = ab_remaining_ride(platform, entry, ride_delta);
        abut_vec slip = vec_sub(
            pending_displacement(platform->pending, platform->query.world, entry), ride_delta);
        offset.displacement = vec_side_up(settings, -vec_dot(remaining, settings->side),
                                          greater(-vec_dot(remaining, settings->up), 0));
        offset.held_back = !vec_is_zero(offset.displacement);
        if (!offset.held_back && !rides_platform_directly(platform->pending, entry)) {
            offset.displacement = vec_side_up(settings, vec_dot(slip, settings->side), 0);
        }
        return offset;
    }
    const ab_ride_offset *old = ab_other_platform_offset(platform, entry->slot);
    abut_vec displacement = vec_sub(entry->at, platform->query.world->bodies.poses[entry->slot].at);
    offset = old && (old->held_back || vec_is_zero(displacement)) ? *old : offset;
    offset.displacement = old ? vec_add(old->displacement, displacement) : displacement;
    return offset;
}

// Only a body that rides another body needs an offset, and only one above the contact tolerance.
static bool is_offset_worth_keeping(const ab_actor *platform, const ab_pending_body *entry,
                                    abut_vec offset) {
    const ab_bodies *bodies = &platform->query.world->bodies;
    return entry->carrier >= FIRST_BODY_CARRIER && check_vec(offset) == ABUT_OK &&
           vec_largest(offset) > contact_tolerance_at(bounds_size(bodies->bounds[entry->slot]),
                                                      vec_largest(entry->at));
}

void ab_commit_passengers(const ab_actor *platform, abut_world *world) {
    ab_pending *pending = platform->pending;
    ab_bodies *bodies = &world->bodies;
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        ab_ride_offset offset = offset_after_move(platform, entry);
        bool carrier_changed = ab_other_platform_offset(platform, entry->slot) &&
                               entry->carrier != carrier_of(bodies, entry->slot);
        bool keeps_offset =
            !carrier_changed && is_offset_worth_keeping(platform, entry, offset.displacement);
        move_body(world, entry->slot, entry->at);
        set_carrier(bodies, entry->slot, entry->carrier);
        if (keeps_offset) {
            // If the world has no room for another offset, this one is dropped.
            ab_add_ride_offset(bodies, &offset);
        }
    }
}
