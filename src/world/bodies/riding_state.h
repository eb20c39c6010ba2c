// What a world remembers about riding. Platforms move one call at a time, so halfway through a
// frame the scene alone no longer shows what a body stands on, or how much of its ride it has had.
// All of it is forgotten when anything but a ride moves the body.
#ifndef ABUT_WORLD_BODIES_RIDING_STATE_H
#define ABUT_WORLD_BODIES_RIDING_STATE_H

#include "world/bodies/bodies.h"

// What a body stands on: one of these, or carrier_in() a slot. A body that a platform has gone a
// little way into is CARRIER_PINCHED instead: its moves treat static bodies as they do other ones.
// Pushing it out would throw it to wherever there is room, and hide how deep the crush gets.
enum { CARRIER_UNKNOWN, CARRIER_PINCHED, CARRIER_NONE, CARRIER_MAP, FIRST_BODY_CARRIER };

AB_INLINE uint32_t carrier_in(uint32_t slot) { return slot + FIRST_BODY_CARRIER; }

AB_INLINE uint32_t carrier_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->flags[slot] & BODY_HAS_CARRIER ? bodies->carriers[slot] : CARRIER_UNKNOWN;
}

// This also forgets the body's offset.
AB_INLINE void set_carrier(ab_bodies *bodies, uint32_t slot, uint32_t carrier) {
    bool known = carrier != CARRIER_UNKNOWN;
    bodies->flags[slot] =
        (uint8_t)((bodies->flags[slot] & ~BODY_RIDING) | known * BODY_HAS_CARRIER);
    bodies->carriers[slot] = carrier;
}

// How far a rider is from its seat on its carrier, because of the move of the platform in `by`.
// Either that platform pushed it ahead, and its carrier has less left to do, or that platform
// carried it and something held it back, which may yet move out of the way.
typedef struct ab_ride_offset {
    abut_vec way;
    uint32_t slot, by;
    bool held_back;
} ab_ride_offset;

// An offset counts only while its body has BODY_HAS_OFFSET.
AB_INLINE bool offset_counts(const ab_bodies *bodies, const ab_ride_offset *offset) {
    return bodies->flags[offset->slot] & BODY_HAS_OFFSET;
}

// Null if the body has none.
const ab_ride_offset *ab_offset_of(const ab_bodies *bodies, uint32_t slot);

// For a body that has none. False if there are AB_MOST_OFFSETS already. It does not allocate.
bool ab_add_offset(ab_bodies *bodies, const ab_ride_offset *offset);

// A platform's next move belongs to a new frame, so it ends the offsets of its last.
void ab_drop_offsets(ab_bodies *bodies, uint32_t by);

// So does a step, for all of them.
void ab_drop_all_offsets(ab_bodies *bodies);

#endif
