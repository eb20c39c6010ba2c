// What a world remembers about bodies that ride on platforms.
//
// Platforms move one call at a time. So halfway through a frame, positions alone do not show what a
// body stands on (its carrier), or how far it is ahead of that carrier or behind it (its
// ab_ride_offset). Both are stored for each body, and forgotten when anything but a ride moves it.
#ifndef ABUT_WORLD_BODIES_RIDING_STATE_H
#define ABUT_WORLD_BODIES_RIDING_STATE_H

#include "world/bodies/bodies.h"

// A carrier is one of these values, or carrier_for_slot() of the slot of the body underneath.
//
// CARRIER_SHALLOW_CRUSH instead marks a body that a platform has gone a little way into. In that
// body's moves, a static body that it overlaps only keeps it from going deeper, as a movable body
// would. A push-out would throw the body to wherever there is room, and hide how deep the crush
// gets.
enum { CARRIER_UNKNOWN, CARRIER_SHALLOW_CRUSH, CARRIER_NONE, CARRIER_MAP, FIRST_BODY_CARRIER };

AB_INLINE uint32_t carrier_for_slot(uint32_t slot) { return slot + FIRST_BODY_CARRIER; }

AB_INLINE uint32_t carrier_of(const ab_bodies *bodies, uint32_t slot) {
    return bodies->flags[slot] & BODY_HAS_CARRIER ? bodies->carriers[slot] : CARRIER_UNKNOWN;
}

// Sets what a body stands on, and forgets the body's ride offset.
AB_INLINE void set_carrier(ab_bodies *bodies, uint32_t slot, uint32_t carrier) {
    bool known = carrier != CARRIER_UNKNOWN;
    bodies->flags[slot] =
        (uint8_t)((bodies->flags[slot] & ~BODY_RIDING) | known * BODY_HAS_CARRIER);
    bodies->carriers[slot] = carrier;
}

// An entry in ab_bodies::offsets is live only while its body has BODY_HAS_OFFSET. Dead entries stay
// in the array until offsets are next added or dropped.
AB_INLINE bool ride_offset_is_live(const ab_bodies *bodies, const ab_ride_offset *offset) {
    return bodies->flags[offset->slot] & BODY_HAS_OFFSET;
}

// A body's ride offset, or null if it has none.
const ab_ride_offset *ab_find_ride_offset(const ab_bodies *bodies, uint32_t slot);

// Adds a ride offset for a body that has none, without allocating. Returns false if there are
// AB_MOST_RIDE_OFFSETS already.
bool ab_add_ride_offset(ab_bodies *bodies, const ab_ride_offset *offset);

// Drops the ride offsets that the platform in the slot `by` caused. They end at that platform's
// next move, which belongs to a new frame.
void ab_drop_ride_offsets(ab_bodies *bodies, uint32_t by);

// Drops every ride offset. A step calls this, because a step ends the frame.
void ab_drop_all_ride_offsets(ab_bodies *bodies);

#endif
