// What a world remembers about bodies that ride on platforms.
//
// Ride offsets are few, so they are kept in an unsorted array that is searched linearly.
#include "world/bodies/riding_state.h"

#define NO_PLATFORM_SLOT UINT32_MAX

const ab_ride_offset *ab_find_ride_offset(const ab_bodies *bodies, uint32_t slot) {
    if (!(bodies->flags[slot] & BODY_HAS_OFFSET)) {
        return NULL;
    }
    const ab_ride_offset *offset = bodies->offsets.items;
    while (offset->slot != slot) {
        offset++;
    }
    return offset;
}

bool ab_add_ride_offset(ab_bodies *bodies, const ab_ride_offset *offset) {
    ab_drop_ride_offsets(bodies, NO_PLATFORM_SLOT); // Removes only the dead entries.
    if (bodies->offsets.count == AB_MOST_RIDE_OFFSETS) {
        return false;
    }
    ((ab_ride_offset *)bodies->offsets.items)[bodies->offsets.count++] = *offset;
    bodies->flags[offset->slot] |= BODY_HAS_OFFSET;
    return true;
}

void ab_drop_ride_offsets(ab_bodies *bodies, uint32_t by) {
    ab_ride_offset *offsets = bodies->offsets.items;
    for (size_t i = bodies->offsets.count; i-- > 0;) {
        if (offsets[i].by == by || !ride_offset_is_live(bodies, &offsets[i])) {
            bodies->flags[offsets[i].slot] &= (uint8_t)~BODY_HAS_OFFSET;
            offsets[i] = offsets[--bodies->offsets.count];
        }
    }
}

void ab_drop_all_ride_offsets(ab_bodies *bodies) {
    const ab_ride_offset *offsets = bodies->offsets.items;
    while (bodies->offsets.count > 0) {
        bodies->flags[offsets[--bodies->offsets.count].slot] &= (uint8_t)~BODY_HAS_OFFSET;
    }
}
