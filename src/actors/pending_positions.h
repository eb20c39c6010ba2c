// Pending positions: where the current call has moved bodies so far. Actors see these positions in
// place of the world's. The world is written only when the call succeeds, so a dry run or a failure
// leaves no trace. The list lives on the stack, and each body in it is an "entry".
//
// An entry also records what the body rides. A "rider" is a body that moves with the body that it
// stands on, which is its "carrier". platforms/move_platform.c has a diagram.
#ifndef ABUT_ACTORS_PENDING_POSITIONS_H
#define ABUT_ACTORS_PENDING_POSITIONS_H

#include "base/simd/duo.h"
#include "world/bodies/positions.h"
#include "world/bodies/riding_state.h"

#include <abut/mover.h>

// The most pushes that one move or one substep attempts. This bounds the time spent on a heap of
// bodies that keep pushing each other.
enum { AB_MAX_PUSHES = 16 * ABUT_MAX_PUSHED };

_Static_assert(ABUT_MAX_PUSHED <= UINT8_MAX + 1, "an entry's index must fit in a byte");

typedef struct ab_pending_body {
    abut_vec at;
    uint32_t slot;
    uint32_t carrier;          // What it stands on, encoded as in world/bodies/riding_state.h.
    float earlier_crush_depth; // Its deepest crush in earlier substeps, or 0 if none.
    uint8_t substeps_ridden;   // How many substeps it has ridden, directly or in a stack.
    uint8_t carrier_index;     // With `rides`: the index of its carrier's entry.
    bool pushing;              // It is part of the push in progress, so it cannot be pushed.
    bool rides : 1;            // It is listed in ab_pending::riders.
    bool carrier_checked : 1;  // `carrier` has been checked against the geometry.
    bool riders_searched : 1;  // ab_find_riders() has looked at what stands on it.
    bool marked : 1;  // A search has found it. Whoever started that search clears the mark.
    bool pushed : 1;  // It has been pushed or carried in this move or substep.
    bool pinned : 1;  // Nothing may push or carry it for the time being.
    bool crushed : 1; // It cannot get out of the platform's way.
} ab_pending_body;

// A substep caches the ride deltas (see platforms/rider_path.h) of this many entries. To save stack
// space, those of later entries are recomputed whenever they are needed.
enum { AB_CACHED_RIDE_DELTAS = 32 };

// A part of a platform's move in which the platform turns so little that each of its points can be
// taken to move in a straight line.
typedef struct ab_substep {
    abut_pose from, to;
    ab_travel travel;
    abut_vec turn; // The cosine and sine of `travel.angle`.
    bool is_first;
    bool has_arrived; // Actors see the platform at `to`. Until this is set they see it at `from`.
    // Bounds of the platform over the whole turn, with its position held at `from`.
    abut_bounds bounds;
    abut_vec starts[ABUT_MAX_PUSHED]; // Each entry's position at the start of the substep.
    // Indexed by entry, and set only for the platform's direct riders.
    abut_vec ride_deltas[AB_CACHED_RIDE_DELTAS];
} ab_substep;

// If the call moves a body of the world, that body is the first entry.
typedef struct ab_pending {
    uint32_t count, push_count;
    uint32_t rider_count;
    abut_status status;  // The first failure to depenetrate a pushed body.
    bool overflowed;     // A body could not be added, because `entries` is full.
    bool hit_push_limit; // A push was refused because of AB_MAX_PUSHES or ABUT_MAX_PUSH_CHAIN.
    ab_substep *substep; // Null unless the first entry is a platform.
    uint8_t riders[ABUT_MAX_PUSHED]; // Indexes of entries. A rider comes after its carrier.
    ab_pending_body entries[ABUT_MAX_PUSHED];
} ab_pending;

// Loops over every entry but the first, which is the mover's.
#define FOR_EACH_OTHER_ENTRY(entry, pending)                                                       \
    for (ab_pending_body * (entry) = (pending)->entries + 1;                                       \
         (entry) < (pending)->entries + (pending)->count; (entry)++)

AB_INLINE void pending_begin(ab_pending *pending) {
    pending->count = pending->push_count = pending->rider_count = 0;
    pending->status = ABUT_OK;
    pending->overflowed = pending->hit_push_limit = false;
    pending->substep = NULL;
}

// Starts the list with the mover as its first entry.
AB_INLINE void pending_begin_with(ab_pending *pending, const abut_world *world, uint32_t slot) {
    pending_begin(pending);
    pending->entries[pending->count++] =
        (ab_pending_body){.at = world->bodies.poses[slot].at, .slot = slot, .pushing = true};
}

AB_INLINE ab_pending_body *pending_find(ab_pending *pending, uint32_t slot) {
    for (uint32_t i = 0; i < pending->count; i++) {
        if (pending->entries[i].slot == slot) {
            return &pending->entries[i];
        }
    }
    return NULL;
}

// Returns null, and sets `overflowed`, if the list is full.
AB_INLINE ab_pending_body *pending_find_or_add(ab_pending *pending, const abut_world *world,
                                               uint32_t slot) {
    ab_pending_body *entry = pending_find(pending, slot);
    if (!entry && pending->count < ABUT_MAX_PUSHED) {
        if (pending->substep) {
            pending->substep->starts[pending->count] = world->bodies.poses[slot].at;
        }
        entry = &pending->entries[pending->count++];
        *entry = (ab_pending_body){.at = world->bodies.poses[slot].at,
                                   .slot = slot,
                                   .carrier = carrier_of(&world->bodies, slot)};
    }
    pending->overflowed |= !entry;
    return entry;
}

AB_INLINE bool is_platform_entry(const ab_pending *pending, const ab_pending_body *entry) {
    return pending->substep && entry == pending->entries;
}

// Whether `rider` rides `carrier` with no body between them. False if either is null.
AB_INLINE bool rides_directly_on(const ab_pending *pending, const ab_pending_body *rider,
                                 const ab_pending_body *carrier) {
    return rider && rider->rides && &pending->entries[rider->carrier_index] == carrier;
}

AB_INLINE bool rides_platform_directly(const ab_pending *pending, const ab_pending_body *entry) {
    return pending->substep && rides_directly_on(pending, entry, pending->entries);
}

// Whether `entry` is `base` itself, or rides `base` directly or through other riders.
AB_INLINE bool is_stacked_on(const ab_pending *pending, const ab_pending_body *entry,
                             const ab_pending_body *base) {
    while (entry != base && entry->rides) {
        entry = &pending->entries[entry->carrier_index];
    }
    return entry == base;
}

// Where a body was at the start of the substep, or of the move if the mover is not a platform.
AB_INLINE abut_vec pending_start(const ab_pending *pending, const abut_world *world,
                                 const ab_pending_body *entry) {
    return pending->substep ? pending->substep->starts[entry - pending->entries]
                            : world->bodies.poses[entry->slot].at;
}

// How far a body has moved since pending_start().
AB_INLINE abut_vec pending_displacement(const ab_pending *pending, const abut_world *world,
                                        const ab_pending_body *entry) {
    return vec_sub(entry->at, pending_start(pending, world, entry));
}

// A body's bounds if it is moved to `at` without turning, padded against rounding.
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
