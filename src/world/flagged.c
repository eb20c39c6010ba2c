#include "world/flagged.h"

size_t ab_list_flagged(const ab_bodies *bodies, uint32_t flags, uint32_t *next, uint32_t end,
                       uint32_t slots[AB_FLAGGED_BATCH]) {
    const uint8_t *column = bodies->flags;
    uint32_t slot = *next;
    size_t count = 0;
    while (slot < end && count + sizeof(uint64_t) <= AB_FLAGGED_BATCH) {
        uint64_t eight = 0;
        if (end - slot < sizeof eight) {
            slots[count] = slot;
            count += (column[slot++] & flags) != 0;
            continue;
        }
        memcpy(&eight, column + slot, sizeof eight);
        if (eight & flags * 0x0101010101010101U) {
            for (uint32_t i = 0; i < sizeof eight; i++) {
                slots[count] = slot + i;
                count += (column[slot + i] & flags) != 0;
            }
        }
        slot += sizeof eight;
    }
    *next = slot;
    return count;
}

void ab_wake_moved(abut_world *world, uint32_t first, uint32_t end) {
    uint8_t *flags = world->bodies.flags, seen = 0;
    uint32_t slots[AB_FLAGGED_BATCH] = {0};
    ab_toucher toucher = broad_begin_touching(&world->broad);
    for (uint32_t next = first; next < end;) {
        size_t count = ab_list_flagged(&world->bodies, BODY_MOVED, &next, end, slots);
        for (size_t i = 0; i < count; i++) {
            seen |= flags[slots[i]];
            flags[slots[i]] &= (uint8_t) ~(BODY_MOVED | BODY_RESTS | BODY_RIDING);
            broad_touch_next(&toucher, slots[i]);
        }
    }
    broad_end_touching(&toucher);
    world->contacts.disturbed |= seen & BODY_RESTS;
}
