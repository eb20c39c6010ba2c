// The broad phase, as the world uses it.
#ifndef ABUT_BROAD_BROAD_H
#define ABUT_BROAD_BROAD_H

#include "base/region.h"
#include "broad/grid.h"

#include <abut/broad.h>

// Counts of pairs stay within 32 bits, even when every task overshoots the limit.
#define AB_MOST_PAIRS ((size_t)INT32_MAX)

struct abut_broad {
    abut_broad_desc desc;
    ab_grid grid;
    ab_array pairs; // abut_pair: the last update's, sorted.
    ab_array found; // abut_pair: scratch.
    ab_array marks; // uint8_t for each item: whether it was touched.
    uint32_t touched_count;
};

abut_status ab_broad_check(const abut_broad_desc *desc, abut_error *error);

// Frees what a broad phase holds, but not the struct.
void ab_broad_free(abut_broad *broad);

// The most pairs that are allowed among `count` items.
size_t ab_broad_limit(const abut_broad *broad, size_t count);

// Updates from unchecked bounds, leaving out those that are bounds_empty().
// Fails with ABUT_OVER_LIMIT or ABUT_OUT_OF_MEMORY, and then the last pairs stay.
abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit);

// The rest keeps up with items that change a few at a time. The caller owns their bounds, which are
// bounds_empty() where there is no item, and touches an item after each change.

// Makes room for `count` items, so that touching and searching never allocate.
bool ab_broad_reserve(abut_broad *broad, uint32_t count);

AB_INLINE bool broad_is_touched(const abut_broad *broad, uint32_t item) {
    return ((const uint8_t *)broad->marks.items)[item];
}

AB_INLINE void broad_touch(abut_broad *broad, uint32_t item) {
    broad->touched_count += !broad_is_touched(broad, item);
    ((uint8_t *)broad->marks.items)[item] = 1;
}

// As ab_broad_find(), but only the pairs with a touched item.
abut_status ab_broad_find_touched(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                  size_t limit);

// Leaves no item touched. It follows a find that succeeded.
void ab_broad_untouch(abut_broad *broad);

// Forgets where every item was, after all bounds were replaced, and leaves none touched.
void ab_broad_reset(abut_broad *broad);

// Visits each item whose bounds meet the region as they stand now, once, in any order, until the
// visitor returns false. Safe from many threads.
bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context);

#endif
