// The three ways in which a body's slot and a hitbox's index are packed into one integer. They
// differ because each use needs its own order of bits:
//
//   Hitbox id   | index | slot |                          A slot is the id of its first hitbox.
//   Sort key    | generation | slot | index |             Sorts as a query lists its results.
//   Rank        | slot a | slot b | index a | index b |   Sorts as a step lists its contacts.
#ifndef ABUT_WORLD_BODIES_HITBOX_IDS_H
#define ABUT_WORLD_BODIES_HITBOX_IDS_H

#include "base/strict.h"

#include <abut/world.h>

enum { AB_SLOT_BITS = 26, AB_HITBOX_BITS = 6 };

_Static_assert(ABUT_MAX_BODIES == 1 << AB_SLOT_BITS && ABUT_MAX_HITBOXES == 1 << AB_HITBOX_BITS &&
                   AB_SLOT_BITS + AB_HITBOX_BITS == 32,
               "a slot and a hitbox's index share 32 bits");

// A hitbox id has the hitbox's index above its body's slot.
AB_INLINE uint32_t slot_of_id(uint32_t id) { return id & ((1U << AB_SLOT_BITS) - 1); }
AB_INLINE uint32_t hitbox_of_id(uint32_t id) { return id >> AB_SLOT_BITS; }

// A key that sorts hitboxes by the value of their body's handle, and then by their index.
AB_INLINE uint64_t hitbox_sort_key(abut_body body, uint32_t index) {
    return (body >> 32 << 32) | (uint32_t)body << AB_HITBOX_BITS | index;
}

AB_INLINE uint32_t slot_of_sort_key(uint64_t key) { return (uint32_t)key >> AB_HITBOX_BITS; }
AB_INLINE uint32_t hitbox_of_sort_key(uint64_t key) { return (uint32_t)key % ABUT_MAX_HITBOXES; }

enum { RANK_SHIFT_B = 2 * AB_HITBOX_BITS, RANK_SHIFT_A = RANK_SHIFT_B + AB_SLOT_BITS };

// The rank of a pair of hitboxes, given as their bodies' slots and their indices in those bodies.
AB_INLINE uint64_t make_rank(abut_pair slots, abut_pair hitboxes) {
    return (uint64_t)slots.a << RANK_SHIFT_A | (uint64_t)slots.b << RANK_SHIFT_B |
           hitboxes.a << AB_HITBOX_BITS | hitboxes.b;
}

AB_INLINE abut_pair slots_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> RANK_SHIFT_A),
                       (uint32_t)(rank >> RANK_SHIFT_B) % ABUT_MAX_BODIES};
}

AB_INLINE abut_pair hitboxes_of_rank(uint64_t rank) {
    return (abut_pair){(uint32_t)(rank >> AB_HITBOX_BITS) % ABUT_MAX_HITBOXES,
                       (uint32_t)rank % ABUT_MAX_HITBOXES};
}

// Reads a bare rank, or the rank that is the first field of a struct.
static inline uint64_t leading_rank(const void *item) { return *(const uint64_t *)item; }

// The comparison for heap_sort() of bare ranks, or of structs whose first field is a rank.
static inline bool leading_rank_before(const void *a, const void *b) {
    return leading_rank(a) < leading_rank(b);
}

#endif
