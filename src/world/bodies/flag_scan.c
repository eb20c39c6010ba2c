// Listing the bodies that have certain flags, a batch at a time.
//
// The flags of eight bodies are tested at once as one 64-bit word, and matches are appended without
// a branch.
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
