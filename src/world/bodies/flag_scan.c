#include "world/bodies/flag_scan.h"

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
        if (eight & in_each_byte(flags)) {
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

// A crowd moves as a whole, so its bodies are woken eight at a time where they can be.
void ab_wake_moved(abut_world *world, uint32_t first, uint32_t end) {
    enum { CLEARED = BODY_MOVED | BODY_RESTS | BODY_RIDING };
    uint8_t *flags = world->bodies.flags;
    uint64_t seen = 0;
    ab_toucher toucher = broad_begin_touching(&world->broad);
    for (uint32_t slot = first; slot < end;) {
        uint64_t eight = 0;
        uint32_t next = end - slot < sizeof eight ? end : slot + (uint32_t)sizeof eight;
        bool whole = next - slot == sizeof eight;
        if (whole) {
            memcpy(&eight, flags + slot, sizeof eight);
        }
        uint64_t moved = eight & in_each_byte(BODY_MOVED);
        if (moved == in_each_byte(BODY_MOVED) && broad_touch_eight(&toucher, slot)) {
            seen |= eight;
            eight &= ~in_each_byte(CLEARED);
            memcpy(flags + slot, &eight, sizeof eight);
        } else if (moved || !whole) {
            for (; slot < next; slot++) {
                if (flags[slot] & BODY_MOVED) {
                    seen |= flags[slot];
                    flags[slot] &= (uint8_t)~CLEARED;
                    broad_touch_next(&toucher, slot);
                }
            }
        }
        slot = next;
    }
    broad_end_touching(&toucher);
    world->contacts.disturbed |= (seen & in_each_byte(BODY_RESTS)) != 0;
}
