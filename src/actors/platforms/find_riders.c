// Finds riders by a breadth-first search up each stack. The bodies near a carrier are tested
// against it one pair at a time.
#include "actors/platforms/find_riders.h"

#include "actors/platforms/mark_bodies.h"
#include "motion/ground/find_ground.h"

// Riders are looked for within this fraction of the carrier's size. That covers the contact
// tolerance even of a rider that is thousands of times larger than its carrier.
#define RIDER_SEARCH_MARGIN 0x1p-8

const ab_move_contact *ab_find_rider_ground(ab_scene *scene, abut_vec *at, bool any_slope) {
    const ab_settings *settings = scene->settings;
    if (settings->desc->pixel > scene->contact_tolerance) {
        advance_body(scene, at,
                     vec_side_up(settings, 0, scene->contact_tolerance - settings->desc->pixel));
    }
    const ab_move_contact *best = ground_at(scene, *at).contact;
    if (best) {
        return best;
    }
    const ab_move_contacts *touches = contacts_at(scene, *at);
    FOR_EACH_CONTACT(touch, touches) {
        if ((any_slope || touch->on_corner) && contact_blocks_fall(settings, touch) &&
            vec_dot(touch->normal, settings->up) > AB_LEAST_NORMAL_UP &&
            (!best || contact_faces_more(touch, best, settings->up))) {
            best = touch;
        }
    }
    return best;
}

const ab_ride_offset *ab_other_platform_offset(const ab_actor *mover, uint32_t slot) {
    const ab_pending *pending = mover->pending;
    const ab_ride_offset *offset = pending->substep && pending->substep->is_first
                                       ? ab_find_ride_offset(&mover->query.world->bodies, slot)
                                       : NULL;
    return offset && offset->by != pending->entries->slot ? offset : NULL;
}

// Whether the body in `slot`, at `start`, rests on the body in `carrier_slot` at that body's start.
// If that is the body's recorded carrier, the test is lenient: the body's ride offset is undone
// first, any slope counts, and the two may overlap.
static bool rests_on_body(const ab_actor *mover, uint32_t slot, abut_vec start,
                          uint32_t carrier_slot) {
    const abut_world *world = mover->query.world;
    ab_pending *pending = mover->pending;
    const ab_pending_body *entry = pending_find(pending, carrier_slot),
                          *own = pending_find(pending, slot);
    abut_pose pose = entry && is_platform_entry(pending, entry) ? pending->substep->from
                                                                : world->bodies.poses[carrier_slot];
    pose.at = entry ? pending_start(pending, world, entry) : pose.at;
    bool is_recorded_carrier =
        (own ? own->carrier : carrier_of(&world->bodies, slot)) == carrier_for_slot(carrier_slot);
    abut_vec at =
        is_recorded_carrier ? vec_sub(start, other_platform_offset_vector(mover, slot)) : start;
    ab_actor pair;
    ab_actor_begin_pair(&pair, mover->call, slot, at, carrier_slot, &pose);
    return ab_find_rider_ground(&pair.scene, &at, is_recorded_carrier) &&
           (is_recorded_carrier || !contacts_at(&pair.scene, at)->overlaps);
}

// Finds what supports a body at its start. If `recorded` is CARRIER_MAP, only the map is tested,
// and any slope counts. If it is CARRIER_NONE, the body's last move found no ground, so only ground
// that passes a move's stricter test counts.
static uint32_t find_carrier(const ab_actor *mover, const ab_pending_body *entry,
                             uint32_t recorded) {
    ab_pending *pending = mover->pending;
    const ab_substep *substep = pending->substep;
    abut_vec start = pending_start(pending, mover->query.world, entry);
    ab_actor actor;
    // In the first substep the world still has every body at its start, so the pending list is not
    // used.
    ab_actor_begin_body(&actor, mover->call, entry->slot,
                        substep && !substep->is_first ? pending : NULL);
    // A platform that has arrived is no longer where it was at the start, so it is left out.
    actor.skipped_slot = substep && substep->has_arrived ? pending->entries->slot : AB_NO_SLOT;
    actor.visible = recorded == CARRIER_MAP ? SEES_NO_BODY : SEES_ALL_BODIES;
    const ab_move_contact *ground =
        recorded == CARRIER_NONE
            ? ground_under(&actor.scene, start).contact
            : ab_find_rider_ground(&actor.scene, &start, recorded == CARRIER_MAP);
    return ground ? carrier_from_ground(&ground->source) : CARRIER_NONE;
}

void ab_check_carrier(const ab_actor *mover, ab_pending_body *entry) {
    if (entry->carrier_checked) {
        return;
    }
    const abut_world *world = mover->query.world;
    uint32_t recorded = entry->carrier, carrier_slot = recorded - FIRST_BODY_CARRIER;
    bool still_supports =
        recorded >= FIRST_BODY_CARRIER
            ? slot_is_used(&world->bodies, carrier_slot) &&
                  rests_on_body(mover, entry->slot, pending_start(mover->pending, world, entry),
                                carrier_slot)
            : recorded == CARRIER_MAP && find_carrier(mover, entry, recorded) == recorded;
    entry->carrier =
        still_supports
            ? recorded
            : find_carrier(mover, entry, recorded == CARRIER_NONE ? recorded : CARRIER_UNKNOWN);
    entry->carrier_checked = true;
}

typedef struct carrier_search {
    const ab_actor *mover;
    uint32_t carrier_slot;
} carrier_search;

static bool rests_on_searched_carrier(void *context, uint32_t slot, abut_vec start) {
    const carrier_search *search = context;
    return slot != search->carrier_slot &&
           rests_on_body(search->mover, slot, start, search->carrier_slot);
}

// Marks the carrier's riders that have a ride offset. Such a rider may be any distance from its
// carrier, so a search of the carrier's bounds can miss it.
static void mark_offset_riders(const ab_actor *mover, uint32_t carrier_slot) {
    const ab_bodies *bodies = &mover->query.world->bodies;
    const ab_ride_offset *offsets = bodies->offsets.items;
    ab_body_marking search = {mover, rests_on_searched_carrier,
                              &(carrier_search){mover, carrier_slot}};
    uint32_t old_count = mover->pending->count;
    for (size_t i = 0; mover->pending->substep && i < bodies->offsets.count; i++) {
        uint32_t slot = offsets[i].slot;
        if (carrier_of(bodies, slot) == carrier_for_slot(carrier_slot) &&
            ab_other_platform_offset(mover, slot)) {
            ab_mark_if_accepted(&search, slot, bodies->poses[slot].at);
        }
    }
    ab_sort_new_entries(mover->pending, old_count);
}

static void mark_resting_bodies(const ab_actor *mover, const ab_pending_body *carrier) {
    const abut_world *world = mover->query.world;
    const ab_pending *pending = mover->pending;
    abut_bounds bounds =
        is_platform_entry(pending, carrier)
            ? ab_body_bounds_at(world, carrier->slot, &pending->substep->from)
            : body_bounds_at(&world->bodies, carrier->slot, pending_start(pending, world, carrier));
    if (bounds.min.x <= bounds.max.x) {
        double margin =
            RIDER_SEARCH_MARGIN * bounds_size(bounds) + mover->call->settings.desc->pixel;
        ab_mark_bodies(mover, &(ab_region){bounds, &(ab_reach){.margin = margin}},
                       rests_on_searched_carrier, &(carrier_search){mover, carrier->slot});
        mark_offset_riders(mover, carrier->slot);
    }
}

// Inserts a rider into the list from index `first` on, front to back in the direction of `delta`.
// The front rider is then carried first, so that no rider has to push another.
static void insert_rider(const ab_actor *mover, const ab_pending_body *rider, uint32_t first,
                         abut_vec delta) {
    ab_pending *pending = mover->pending;
    abut_vec side = mover->call->settings.side, ahead = vec_scale(side, vec_dot(delta, side));
    uint32_t at = pending->rider_count++;
    for (; at > first &&
           vec_dot(vec_sub(rider->at, pending->entries[pending->riders[at - 1]].at), ahead) > 0;
         at--) {
        pending->riders[at] = pending->riders[at - 1];
    }
    pending->riders[at] = (uint8_t)(rider - pending->entries);
}

static void list_direct_riders(const ab_actor *mover, ab_pending_body *carrier, abut_vec delta) {
    ab_pending *pending = mover->pending;
    uint32_t first = pending->rider_count;
    carrier->riders_searched = true;
    mark_resting_bodies(mover, carrier);
    for (ab_pending_body *entry = pending->entries; entry < pending->entries + pending->count;
         entry++) {
        if (!entry->marked) {
            continue;
        }
        entry->marked = false;
        // A marked body rests on `carrier`, so if that is its recorded carrier, no other check is
        // needed.
        entry->carrier_checked |= entry->carrier == carrier_for_slot(carrier->slot);
        ab_check_carrier(mover, entry);
        // Two wedged bodies can each stand on the other. Only one may ride, or the stack would be a
        // loop.
        if (entry->carrier == carrier_for_slot(carrier->slot) && !entry->rides &&
            !is_stacked_on(pending, carrier, entry)) {
            entry->rides = true;
            entry->carrier_index = (uint8_t)(carrier - pending->entries);
            insert_rider(mover, entry, first, delta);
        }
    }
}

// Moves each rider that is listed before its carrier to the end of the list. That happens when a
// pushed body's riders are listed, and the body is later found to ride another.
static void sort_carriers_before_riders(ab_pending *pending) {
    uint8_t *riders = pending->riders;
    for (uint32_t i = 0, count = pending->rider_count; i + 1 < count;) {
        uint8_t rider = riders[i], carrier = pending->entries[rider].carrier_index;
        if (pending->entries[carrier].rides && memchr(riders + i + 1, carrier, count - i - 1)) {
            memmove(riders + i, riders + i + 1, count - i - 1);
            riders[count - 1] = rider;
        } else {
            i++;
        }
    }
}

void ab_find_riders(const ab_actor *mover, ab_pending_body *carrier, abut_vec delta) {
    ab_pending *pending = mover->pending;
    if (carrier->riders_searched || !mover->call->settings.has_up) {
        return;
    }
    uint32_t next = pending->rider_count;
    list_direct_riders(mover, carrier, delta);
    for (; next < pending->rider_count && !pending->overflowed; next++) {
        ab_pending_body *rider = &pending->entries[pending->riders[next]];
        if (!rider->riders_searched) {
            list_direct_riders(mover, rider, delta);
        }
    }
    if (!pending->overflowed) {
        sort_carriers_before_riders(pending);
    }
}
