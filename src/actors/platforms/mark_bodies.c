// Tests the bodies that are already in the pending list at their start positions, and finds all
// others through the broad phase.
#include "actors/platforms/mark_bodies.h"

static bool entry_slot_before(const void *a, const void *b) {
    return ((const ab_pending_body *)a)->slot < ((const ab_pending_body *)b)->slot;
}

void ab_sort_new_entries(ab_pending *pending, uint32_t first) {
    heap_sort(pending->entries + first, pending->count - first, sizeof *pending->entries,
              entry_slot_before);
    for (uint32_t i = first; pending->substep && i < pending->count; i++) {
        pending->substep->starts[i] = pending->entries[i].at;
    }
}

bool ab_mark_if_accepted(const ab_body_marking *search, uint32_t slot, abut_vec start) {
    const ab_actor *mover = search->mover;
    if (ab_can_displace(mover, slot) && search->test(search->context, slot, start)) {
        ab_pending_body *entry = pending_find_or_add(mover->pending, mover->query.world, slot);
        if (entry) {
            entry->marked = true;
        }
    }
    return !mover->pending->overflowed;
}

static bool mark_if_not_pending(void *context, uint32_t slot) {
    const ab_body_marking *search = context;
    return pending_find(search->mover->pending, slot) ||
           ab_mark_if_accepted(search, slot, search->mover->query.world->bodies.poses[slot].at);
}

void ab_mark_bodies(const ab_actor *mover, const ab_region *region, ab_body_test test,
                    void *context) {
    const abut_world *world = mover->query.world;
    const ab_bodies *bodies = &world->bodies;
    ab_pending *pending = mover->pending;
    ab_body_marking search = {mover, test, context};
    uint32_t old_count = pending->count;
    for (const ab_pending_body *entry = pending->entries; entry < pending->entries + old_count;
         entry++) {
        abut_vec start = pending_start(pending, world, entry);
        if (entry->slot != mover->call->mover_slot &&
            region_meets(region, body_bounds_at(bodies, entry->slot, start))) {
            ab_mark_if_accepted(&search, entry->slot, start);
        }
    }
    ab_search_body_slots(mover->call, mover->options.filter.ignore, region, mark_if_not_pending,
                         &search);
    ab_sort_new_entries(pending, old_count);
}
