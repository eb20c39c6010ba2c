// The broad phase, as the world uses it.
#ifndef ABUT_BROAD_BROAD_H
#define ABUT_BROAD_BROAD_H

#include "base/bits.h"
#include "base/hints.h"
#include "base/region.h"
#include "broad/tree/ignored_categories.h"
#include "broad/tree/pair_cache.h"
#include "broad/tree/ray_search.h"

#include <abut/broad.h>

// Counts of pairs stay within 32 bits, even when every task overshoots the limit.
#define AB_MOST_PAIRS ((size_t)INT32_MAX)

struct abut_broad {
    abut_broad_desc desc;
    abut_simd simd; // Only decides whether grids and lists are scanned with AVX2.
    ab_grid grid;
    ab_array pairs; // abut_pair: the last update's, sorted.
    ab_array found; // abut_pair: scratch.
    ab_tiers tiers;
    ab_roam roam;
    ab_groups groups;
    uint32_t touched_count;
    uint32_t tree_turns; // How many more finds use the tree before the grid gets another try.
    // Only when it is used alone:
    ab_array last_bounds; // abut_bounds: the last update's.
    ab_array last_pairs;  // abut_pair: scratch.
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

// The same with some to spare, so that a count that wavers does not allocate again.
AB_INLINE bool broad_reserve_ahead(abut_broad *broad, uint32_t count) {
    return ab_broad_reserve(broad, count <= broad->tiers.capacity ? count : count + count / 4);
}

// Lets the owner put items in groups, after ab_broad_reserve(). Once it has been called, it must be
// called before each find. False if memory ran out.
bool ab_broad_reserve_groups(abut_broad *broad);

// Whether the list of touched items is complete.
AB_INLINE bool broad_lists_touched(const abut_broad *broad) {
    return broad->touched_count <= broad->tiers.list_mask;
}

AB_INLINE bool broad_is_touched(const abut_broad *broad, uint32_t item) {
    return broad->tiers.marks[item] & MARK_TOUCHED;
}

AB_INLINE void broad_touch(abut_broad *broad, uint32_t item) {
    ab_tiers *tiers = &broad->tiers;
    uint32_t mark = tiers->marks[item], count = broad->touched_count;
    tiers->touched[count & tiers->list_mask] = item;
    broad->touched_count = count + (~mark & MARK_TOUCHED);
    tiers->marks[item] = MARK_STRAY | MARK_TOUCHED;
    if (AB_RARELY(mark > (MARK_STRAY | MARK_TOUCHED))) {
        tiers_add_stray(tiers, item);
    } else {
        stray_cells_note_move(&tiers->stray_cells, item);
    }
    touch_in_subset(tiers, item);
}

// For touching many items in a row. It keeps in registers what broad_touch() would read again
// after each store, and is quickest for those that also changed in the last step.
typedef struct ab_toucher {
    abut_broad *broad;
    uint8_t *marks;
    uint32_t *touched;
    uint32_t list_mask, count;
    uint32_t quick_mark; // Items with any other go through broad_touch().
} ab_toucher;

AB_INLINE ab_toucher broad_begin_touching(abut_broad *broad) {
    ab_tiers *tiers = &broad->tiers;
    tiers->stray_cells.count = 0;
    update_subset(tiers);
    return (ab_toucher){broad,
                        tiers->marks,
                        tiers->touched,
                        tiers->list_mask,
                        broad->touched_count,
                        subset_hides(tiers) ? UINT32_MAX : MARK_STRAY};
}

AB_INLINE void broad_end_touching(const ab_toucher *toucher) {
    toucher->broad->touched_count = toucher->count;
}

AB_INLINE void broad_touch_next(ab_toucher *toucher, uint32_t item) {
    if (AB_RARELY(toucher->marks[item] != toucher->quick_mark)) {
        broad_end_touching(toucher);
        broad_touch(toucher->broad, item);
        toucher->count = toucher->broad->touched_count;
        return;
    }
    toucher->touched[toucher->count++ & toucher->list_mask] = item;
    toucher->marks[item] = MARK_STRAY | MARK_TOUCHED;
}

// Touches the eight items from `first` on, if that needs no list. Else it does nothing, and is
// false.
AB_INLINE bool broad_touch_eight(ab_toucher *toucher, uint32_t first) {
    uint64_t marks = 0, touched = in_each_byte(MARK_STRAY | MARK_TOUCHED);
    memcpy(&marks, toucher->marks + first, sizeof marks);
    if (marks != in_each_byte(MARK_STRAY) || toucher->quick_mark != MARK_STRAY ||
        toucher->count <= toucher->list_mask) {
        return false;
    }
    memcpy(toucher->marks + first, &touched, sizeof touched);
    toucher->count += sizeof marks;
    return true;
}

// As ab_broad_find(), but only the pairs with a touched item, and only those count to `limit`.
abut_status ab_broad_find_touched(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                  size_t limit);

// Leaves no item touched.
void ab_broad_untouch(abut_broad *broad);

// Forgets where every item was and in which group, after all were replaced. It leaves none touched.
void ab_broad_reset(abut_broad *broad);

// Visits each item whose bounds meet the region as they stand now, once, in any order, until the
// visitor returns false. Safe from many threads. lookup.h has its other forms.
bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context);

#endif
