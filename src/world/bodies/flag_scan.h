// Finding bodies by their flags, and moving bodies from tasks.
#ifndef ABUT_WORLD_BODIES_FLAG_SCAN_H
#define ABUT_WORLD_BODIES_FLAG_SCAN_H

#include "world/world.h"

enum { AB_FLAGGED_BATCH = 256 };

// Lists the next slots before `end` that have one of these flags, and moves `*next` past them.
// Returns how many it listed, which is 0 only when there are no more.
size_t ab_list_flagged(const ab_bodies *bodies, uint32_t flags, uint32_t *next, uint32_t end,
                       uint32_t slots[AB_FLAGGED_BATCH]);

// The part of move_body() that writes only to the body's own slot. ab_wake_moved() does the rest.
AB_INLINE void move_in_task(const ab_bodies *bodies, uint32_t slot, abut_vec at) {
    if (!same_place(at, bodies->poses[slot].at)) {
        place_body(bodies, slot, at);
        sweep_bounds(bodies, slot);
        bodies->flags[slot] |= BODY_MOVED;
    }
}

void ab_wake_moved(abut_world *world, uint32_t first, uint32_t end);

#endif
