#include "actors/platforms/ride_offsets.h"

#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"

// Whether a body started within a pixel of one that has moved.
static bool was_beside_a_mover(const ab_actor *platform, uint32_t slot, uint32_t movers) {
    const abut_world *world = platform->query.world;
    abut_bounds own = bounds_padded(world->bodies.bounds[slot]);
    ab_reach reach = {.margin = AB_RESTING_SHARE * 4 * bounds_size(own) +
                                platform->stage->settings.desc->pixel};
    for (uint32_t i = 0; i < movers; i++) {
        const ab_moved_body *entry = &platform->pending->entries[i];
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
    uint32_t known = pending->count;
    for (size_t i = 0; i < bodies->offsets.count; i++) {
        uint32_t slot = offsets[i].slot;
        if (offsets[i].held_back && ab_offset_in(platform, slot) && slot != platform->slot &&
            ab_can_shift(platform, slot) && was_beside_a_mover(platform, slot, known)) {
            ab_moved_body *entry = pending_enter(pending, platform->query.world, slot);
            if (entry && !entry->rides) {
                entry->marked = true;
            }
        }
    }
    ab_sort_entries(pending, known);
}

// Returns whether any of the marked bodies got on.
static bool carry_marked(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    // Carrying one searches for its riders, which takes the marks.
    uint8_t held[ABUT_MAX_PUSHED];
    uint32_t count = 0;
    FOR_EACH_OTHER(entry, pending) {
        held[count] = (uint8_t)(entry - pending->entries);
        count += entry->marked;
        entry->marked = false;
    }
    bool moved = false;
    for (uint32_t i = 0; i < count; i++) {
        ab_moved_body *entry = &pending->entries[held[i]];
        abut_vec before = entry->at, way = vec_neg(offset_way(platform, entry->slot));
        abut_vec rest = vec_sub(way, pending_made(pending, platform->query.world, entry));
        ab_carry(platform, entry, ab_owed_of(&platform->stage->settings, entry, way, rest));
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// The platform's own riders have had their ride, and are not to be pushed farther.
static void pin_riders(ab_pending *pending, uint32_t count, bool pinned) {
    for (uint32_t i = 0; i < count; i++) {
        ab_moved_body *rider = &pending->entries[pending->riders[i]];
        rider->pinned = pinned || rider->crushed;
    }
}

// Each that gets on may release another, or one of the platform's own riders.
void ab_release_held_riders(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    uint32_t own_riders = pending->rider_count;
    bool moved = platform->query.world->bodies.offsets.count > 0;
    for (uint32_t round = 0; moved && round < pending->count; round++) {
        mark_held_riders(platform);
        pin_riders(pending, own_riders, true);
        moved = carry_marked(platform);
        pin_riders(pending, own_riders, false);
        if (moved) {
            ab_carry_riders(platform);
        }
    }
}

// A rider that fell short was held back. A body that was pushed is ahead of its own carrier.
static ab_ride_offset offset_after(const ab_actor *platform, const ab_moved_body *entry) {
    const ab_settings *settings = &platform->stage->settings;
    ab_ride_offset offset = {.slot = entry->slot, .by = platform->slot};
    if (entry->rides) {
        abut_vec way = ab_seat_way(platform, entry), owed = ab_owed(platform, entry, way);
        abut_vec slip = vec_sub(pending_made(platform->pending, platform->query.world, entry), way);
        offset.way = upright(settings, -vec_dot(owed, settings->side),
                             greater(-vec_dot(owed, settings->up), 0));
        offset.held_back = !vec_is_zero(offset.way);
        if (!offset.held_back && !is_seated(platform->pending, entry)) {
            offset.way = upright(settings, vec_dot(slip, settings->side), 0);
        }
        return offset;
    }
    const ab_ride_offset *old = ab_offset_in(platform, entry->slot);
    abut_vec made = vec_sub(entry->at, platform->query.world->bodies.poses[entry->slot].at);
    offset = old && (old->held_back || vec_is_zero(made)) ? *old : offset;
    offset.way = old ? vec_add(old->way, made) : made;
    return offset;
}

static bool is_worth_keeping(const ab_actor *platform, const ab_moved_body *entry, abut_vec way) {
    const ab_bodies *bodies = &platform->query.world->bodies;
    return entry->carrier >= FIRST_BODY_CARRIER && check_vec(way) == ABUT_OK &&
           vec_largest(way) >
               resting_band_at(bounds_size(bodies->bounds[entry->slot]), vec_largest(entry->at));
}

void ab_commit_passengers(const ab_actor *platform, abut_world *world) {
    ab_pending *pending = platform->pending;
    ab_bodies *bodies = &world->bodies;
    FOR_EACH_OTHER(entry, pending) {
        ab_ride_offset offset = offset_after(platform, entry);
        bool has_changed = ab_offset_in(platform, entry->slot) &&
                           entry->carrier != carrier_of(bodies, entry->slot);
        bool keeps_offset = !has_changed && is_worth_keeping(platform, entry, offset.way);
        move_body(world, entry->slot, entry->at);
        set_carrier(bodies, entry->slot, entry->carrier);
        if (keeps_offset) {
            ab_add_offset(bodies, &offset);
        }
    }
}
