// Keeping up with items that change a few at a time.
#include "broad/broad.h"

bool ab_broad_reserve(abut_broad *broad, uint32_t count) {
    if (!ab_array_reserve(&broad->desc.allocator, &broad->marks, count, 1)) {
        return false;
    }
    for (uint8_t *marks = broad->marks.items; broad->marks.count < count;) {
        marks[broad->marks.count++] = 0;
    }
    return true;
}

abut_status ab_broad_find_touched(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                  size_t limit) {
    abut_status status = ab_broad_find(broad, bounds, count, limit);
    if (status != ABUT_OK || broad->touched_count == count) {
        return status;
    }
    abut_pair *pairs = broad->pairs.items;
    size_t kept = 0;
    for (size_t i = 0; i < broad->pairs.count; i++) {
        pairs[kept] = pairs[i];
        kept += broad_is_touched(broad, pairs[i].a) || broad_is_touched(broad, pairs[i].b);
    }
    broad->pairs.count = kept;
    return ABUT_OK;
}

void ab_broad_untouch(abut_broad *broad) {
    if (broad->marks.count > 0) {
        memset(broad->marks.items, 0, broad->marks.count);
    }
    broad->touched_count = 0;
}

void ab_broad_reset(abut_broad *broad) { ab_broad_untouch(broad); }

bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context) {
    (void)broad;
    for (uint32_t i = 0; i < count; i++) {
        if (bounds[i].min.x <= bounds[i].max.x && region_meets(region, bounds[i]) &&
            !visit(context, i)) {
            return false;
        }
    }
    return true;
}
