// Where a move has put the world's bodies so far. The world itself is written only at the end, so a
// dry run or a failure leaves no trace.
#ifndef ABUT_ACTORS_PENDING_H
#define ABUT_ACTORS_PENDING_H

#include "base/duo.h"
#include "world/world.h"

#include <abut/mover.h>

// However bodies are stacked, one move tries no more pushes than this.
enum { AB_MAX_PUSHES = 16 * ABUT_MAX_PUSHED };

_Static_assert(ABUT_MAX_PUSHED <= UINT8_MAX + 1, "a byte names an entry");

typedef struct ab_moved_body {
    abut_vec at;
    uint32_t slot;
    uint8_t carrier; // The entry that it stands on, if it rides.
    bool busy;       // It is pushing, so it cannot be pushed.
    bool rides, crushed;
} ab_moved_body;

typedef struct ab_pending {
    uint32_t count, pushes;
    abut_status status; // The first failure of a body that was pushed.
    bool overflowed;
    bool gave_up; // A push was refused for a limit, and not for lack of room.
    ab_moved_body entries[ABUT_MAX_PUSHED];
} ab_pending;

AB_INLINE void pending_begin(ab_pending *pending) {
    pending->count = pending->pushes = 0;
    pending->status = ABUT_OK;
    pending->overflowed = pending->gave_up = false;
}

AB_INLINE ab_moved_body *pending_find(ab_pending *pending, uint32_t slot) {
    for (uint32_t i = 0; i < pending->count; i++) {
        if (pending->entries[i].slot == slot) {
            return &pending->entries[i];
        }
    }
    return NULL;
}

// Finds or adds a body's entry. Null if there is no room.
AB_INLINE ab_moved_body *pending_enter(ab_pending *pending, const abut_world *world,
                                       uint32_t slot) {
    ab_moved_body *entry = pending_find(pending, slot);
    if (!entry && pending->count < ABUT_MAX_PUSHED) {
        entry = &pending->entries[pending->count++];
        *entry = (ab_moved_body){.at = world->bodies.poses[slot].at, .slot = slot};
    }
    pending->overflowed |= !entry;
    return entry;
}

AB_INLINE bool pending_is_in_range(const ab_pending *pending) {
    bool in_range = true;
    for (uint32_t i = 0; i < pending->count; i++) {
        in_range &= duo_at_most(duo_abs(duo_load(&pending->entries[i].at)),
                                duo_all(AB_MAX_COORDINATE)) == DUO_BOTH;
    }
    return in_range;
}

AB_INLINE void pending_commit(const ab_pending *pending, abut_world *world) {
    for (uint32_t i = 0; i < pending->count; i++) {
        move_body(world, pending->entries[i].slot, pending->entries[i].at);
    }
}

#endif
