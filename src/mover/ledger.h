// Where a move has put the world's bodies so far. The world itself is written only at the end, so a
// dry run or a failure leaves no trace.
#ifndef ABUT_MOVER_LEDGER_H
#define ABUT_MOVER_LEDGER_H

#include "world/world.h"

#include <abut/mover.h>

// However bodies are stacked, one move tries no more pushes than this.
enum { AB_MAX_SHOVES = 16 * ABUT_MAX_PUSHED };

typedef struct ab_moved_body {
    abut_vec at;
    uint32_t slot;
    uint32_t carrier; // The entry that it stands on, if it rides.
    bool busy;        // It is pushing, so it cannot be pushed.
    bool rides, crushed;
} ab_moved_body;

typedef struct ab_ledger {
    uint32_t count, shoves;
    bool overflowed;
    bool gave_up; // A push was refused for a limit, and not for lack of room.
    ab_moved_body entries[ABUT_MAX_PUSHED];
} ab_ledger;

AB_INLINE void ledger_begin(ab_ledger *ledger) {
    ledger->count = ledger->shoves = 0;
    ledger->overflowed = ledger->gave_up = false;
}

AB_INLINE ab_moved_body *ledger_find(ab_ledger *ledger, uint32_t slot) {
    for (uint32_t i = 0; i < ledger->count; i++) {
        if (ledger->entries[i].slot == slot) {
            return &ledger->entries[i];
        }
    }
    return NULL;
}

// Finds or adds a body's entry. Null if there is no room.
AB_INLINE ab_moved_body *ledger_enter(ab_ledger *ledger, const abut_world *world, uint32_t slot) {
    ab_moved_body *entry = ledger_find(ledger, slot);
    if (!entry && ledger->count < ABUT_MAX_PUSHED) {
        entry = &ledger->entries[ledger->count++];
        *entry = (ab_moved_body){.at = world->bodies.poses[slot].at, .slot = slot};
    }
    ledger->overflowed |= !entry;
    return entry;
}

AB_INLINE bool ledger_is_in_range(const ab_ledger *ledger) {
    bool in_range = true;
    for (uint32_t i = 0; i < ledger->count; i++) {
        in_range &= check_vec(ledger->entries[i].at) == ABUT_OK;
    }
    return in_range;
}

AB_INLINE void ledger_commit(const ab_ledger *ledger, abut_world *world) {
    for (uint32_t i = 0; i < ledger->count; i++) {
        move_body(world, ledger->entries[i].slot, ledger->entries[i].at);
    }
}

#endif
