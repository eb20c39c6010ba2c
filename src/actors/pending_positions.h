// Where a move has put the world's bodies so far. The world itself is written only at the end, so a
// dry run or a failure leaves no trace.
#ifndef ABUT_ACTORS_PENDING_POSITIONS_H
#define ABUT_ACTORS_PENDING_POSITIONS_H

#include "base/simd/duo.h"
#include "world/world.h"

#include <abut/mover.h>

// However bodies are stacked, one move or one substep tries no more pushes than this.
enum { AB_MAX_PUSHES = 16 * ABUT_MAX_PUSHED };

_Static_assert(ABUT_MAX_PUSHED <= UINT8_MAX + 1, "a byte names an entry");

typedef struct ab_moved_body {
    abut_vec at;
    uint32_t slot;
    uint32_t carrier;        // As in world/carriers.h.
    float earlier_crush;     // The deepest of the substeps before this one.
    uint8_t substeps_ridden; // On the platform, or on a stack that stands on it.
    uint8_t deck;            // The entry that it rides, with `rides`.
    bool busy;               // It is pushing, so it cannot be pushed.
    bool rides : 1;
    bool checked : 1;  // Its carrier is known to hold it.
    bool searched : 1; // Its riders have been looked for.
    bool marked : 1;   // For one search to use, and then clear.
    bool pushed : 1;
    bool pinned : 1; // Nothing may push it now.
    bool crushed : 1;
} ab_moved_body;

// The stack has room for the seats of this many entries. The rest are worked out again at need.
enum { AB_KEPT_SEATS = 32 };

// A stretch of a platform's way, over which it turns so little that paths count as straight.
typedef struct ab_substep {
    abut_pose from, to;
    ab_travel travel;
    abut_vec turn; // The cosine and sine of the angle.
    bool is_first;
    bool has_arrived;                  // Other bodies see the platform at `to`.
    abut_bounds bounds;                // Of all that it turns through, as it stands at `from`.
    abut_vec starts[ABUT_MAX_PUSHED];  // Of each entry.
    abut_vec seat_ways[AB_KEPT_SEATS]; // See seat.h.
} ab_substep;

// The body that the call moves, if it is one of the world's, is the first entry.
typedef struct ab_pending {
    uint32_t count, pushes;
    uint32_t rider_count;
    abut_status status; // The first failure of a body that was pushed.
    bool overflowed;
    bool gave_up;                    // A push was refused for a limit, and not for lack of room.
    ab_substep *substep;             // Null unless the first entry is a platform.
    uint8_t riders[ABUT_MAX_PUSHED]; // Entries. None comes before the one that it rides.
    ab_moved_body entries[ABUT_MAX_PUSHED];
} ab_pending;

#define FOR_EACH_OTHER(entry, pending)                                                             \
    for (ab_moved_body * (entry) = (pending)->entries + 1;                                         \
         (entry) < (pending)->entries + (pending)->count; (entry)++)

AB_INLINE void pending_begin(ab_pending *pending) {
    pending->count = pending->pushes = pending->rider_count = 0;
    pending->status = ABUT_OK;
    pending->overflowed = pending->gave_up = false;
    pending->substep = NULL;
}

// Begins with the body that the call moves.
AB_INLINE void pending_begin_with(ab_pending *pending, const abut_world *world, uint32_t slot) {
    pending_begin(pending);
    pending->entries[pending->count++] =
        (ab_moved_body){.at = world->bodies.poses[slot].at, .slot = slot, .busy = true};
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
        if (pending->substep) {
            pending->substep->starts[pending->count] = world->bodies.poses[slot].at;
        }
        entry = &pending->entries[pending->count++];
        *entry = (ab_moved_body){.at = world->bodies.poses[slot].at,
                                 .slot = slot,
                                 .carrier = carrier_of(&world->bodies, slot)};
    }
    pending->overflowed |= !entry;
    return entry;
}

AB_INLINE bool is_platform(const ab_pending *pending, const ab_moved_body *entry) {
    return pending->substep && entry == pending->entries;
}

// Whether a body rides this one directly. Either may be null.
AB_INLINE bool rides_on(const ab_pending *pending, const ab_moved_body *rider,
                        const ab_moved_body *deck) {
    return rider && rider->rides && &pending->entries[rider->deck] == deck;
}

// Whether a body rides a platform directly.
AB_INLINE bool is_seated(const ab_pending *pending, const ab_moved_body *entry) {
    return pending->substep && rides_on(pending, entry, pending->entries);
}

// Whether a body is `base`, or is in a stack that rides it.
AB_INLINE bool is_stacked_on(const ab_pending *pending, const ab_moved_body *entry,
                             const ab_moved_body *base) {
    while (entry != base && entry->rides) {
        entry = &pending->entries[entry->deck];
    }
    return entry == base;
}

// Where a body was when the move, or the substep, began.
AB_INLINE abut_vec pending_start(const ab_pending *pending, const abut_world *world,
                                 const ab_moved_body *entry) {
    return pending->substep ? pending->substep->starts[entry - pending->entries]
                            : world->bodies.poses[entry->slot].at;
}

AB_INLINE abut_vec pending_made(const ab_pending *pending, const abut_world *world,
                                const ab_moved_body *entry) {
    return vec_sub(entry->at, pending_start(pending, world, entry));
}

// The bounds of a body that has not turned, at a position.
AB_INLINE abut_bounds body_bounds_at(const ab_bodies *bodies, uint32_t slot, abut_vec at) {
    return bounds_padded(
        bounds_moved(bounds_padded(bodies->bounds[slot]), vec_sub(at, bodies->poses[slot].at)));
}

AB_INLINE bool pending_is_in_range(const ab_pending *pending) {
    bool in_range = true;
    for (uint32_t i = 0; i < pending->count; i++) {
        in_range &= duo_at_most(duo_abs(duo_load(&pending->entries[i].at)),
                                duo_all(AB_MAX_COORDINATE)) == DUO_BOTH;
    }
    return in_range;
}

#endif
