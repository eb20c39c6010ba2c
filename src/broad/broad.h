// The broad phase: finds the pairs among many bounds that overlap. An item is one set of bounds,
// named by its index.
//
// When many items move, it rebuilds a grid (grid/). When few do, it searches trees for just those
// (tree/). The trees also answer region searches (region_search.h). This header is the interface
// that the world uses; standalone.c builds the public abut_broad on it.
#ifndef ABUT_BROAD_BROAD_H
#define ABUT_BROAD_BROAD_H

#include "base/bits.h"
#include "base/hints.h"
#include "base/region.h"
#include "broad/scratch_array.h"
#include "broad/tree/ignored_categories.h"
#include "broad/tree/pair_cache.h"
#include "broad/tree/ray_search.h"

#include <abut/broad.h>

// The highest limit on pairs. Counts then stay within 32 bits, even if every task overshoots the
// limit.
#define AB_MOST_PAIRS ((size_t)INT32_MAX)

struct abut_broad {
    abut_broad_desc desc;
    abut_simd simd; // Only decides whether grids and lists are scanned with AVX2.
    ab_grid grid;
    ab_array pairs; // abut_pair: the last update's result, sorted.
    ab_array found; // abut_pair: scratch.
    ab_forest forest;
    ab_pair_cache pair_cache;
    ab_groups groups;
    uint32_t moved_count;
    // How many more updates use the trees before the grid is tried again.
    uint32_t updates_without_grid;
    // Only standalone.c uses these two.
    ab_array last_bounds; // abut_bounds: a copy of the last update's input.
    ab_array last_pairs;  // abut_pair: scratch.
};

abut_status ab_broad_check(const abut_broad_desc *desc, abut_error *error);

// Frees what a broad phase holds, but not the struct.
void ab_broad_free(abut_broad *broad);

// The most pairs that are allowed among `count` items.
size_t ab_broad_limit(const abut_broad *broad, size_t count);

// Finds all pairs and leaves them in `broad->pairs`. The bounds are not checked, and those that are
// bounds_empty() are left out. It fails with ABUT_OVER_LIMIT or ABUT_OUT_OF_MEMORY, and then the
// last pairs stay.
abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit);

// The functions below track items that change a few at a time. The caller owns the array of bounds,
// in which an unused index is bounds_empty(), and marks an item as moved after each change.

// Makes room for `count` items, so that marking and searching never allocate.
bool ab_broad_reserve(abut_broad *broad, uint32_t count);

// As ab_broad_reserve(), but it grows by a quarter more, so that a count which varies a little does
// not allocate again.
AB_INLINE bool broad_reserve_ahead(abut_broad *broad, uint32_t count) {
    return ab_broad_reserve(broad, count <= broad->forest.capacity ? count : count + count / 4);
}

// Makes room for filter groups, after ab_broad_reserve(). A caller that uses groups must call this
// before every ab_broad_find(). Returns false if memory ran out.
bool ab_broad_reserve_groups(abut_broad *broad);

// Whether `forest.moved` lists every moved item. If too many moved, only their marks tell.
AB_INLINE bool broad_lists_moved(const abut_broad *broad) {
    return broad->moved_count <= broad->forest.list_mask;
}

AB_INLINE bool broad_has_moved(const abut_broad *broad, uint32_t item) {
    return broad->forest.marks[item] & MARK_MOVED;
}

AB_INLINE void broad_mark_moved(abut_broad *broad, uint32_t item) {
    ab_forest *forest = &broad->forest;
    uint32_t mark = forest->marks[item], count = broad->moved_count;
    forest->moved[count & forest->list_mask] = item;
    broad->moved_count = count + (~mark & MARK_MOVED);
    forest->marks[item] = MARK_DIRTY | MARK_MOVED;
    if (AB_RARELY(mark > (MARK_DIRTY | MARK_MOVED))) {
        forest_add_dirty(forest, item);
    } else {
        dirty_bounds_note_move(&forest->dirty_bounds, item);
    }
    mark_dirty_in_subset(forest, item);
}

// A cursor for marking many items in a row. It keeps in registers what broad_mark_moved() would
// have to read again after each store. It is quickest for items that also moved in the last step.
typedef struct ab_move_marker {
    abut_broad *broad;
    uint8_t *marks;
    uint32_t *moved;
    uint32_t list_mask, count;
    uint32_t quick_mark; // An item with any other mark goes through broad_mark_moved().
} ab_move_marker;

AB_INLINE ab_move_marker broad_begin_marking(abut_broad *broad) {
    ab_forest *forest = &broad->forest;
    forest->dirty_bounds.count = 0;
    update_subset(forest);
    return (ab_move_marker){broad,
                            forest->marks,
                            forest->moved,
                            forest->list_mask,
                            broad->moved_count,
                            subset_hides(forest) ? UINT32_MAX : MARK_DIRTY};
}

AB_INLINE void broad_end_marking(const ab_move_marker *marker) {
    marker->broad->moved_count = marker->count;
}

AB_INLINE void broad_mark_next(ab_move_marker *marker, uint32_t item) {
    if (AB_RARELY(marker->marks[item] != marker->quick_mark)) {
        broad_end_marking(marker);
        broad_mark_moved(marker->broad, item);
        marker->count = marker->broad->moved_count;
        return;
    }
    marker->moved[marker->count++ & marker->list_mask] = item;
    marker->marks[item] = MARK_DIRTY | MARK_MOVED;
}

// Marks the eight items from `first` on with one store. That is possible only if all eight are
// already dirty and the list of moved items has overflowed. Otherwise it does nothing, and returns
// false.
AB_INLINE bool broad_mark_eight(ab_move_marker *marker, uint32_t first) {
    uint64_t marks = 0, moved = in_each_byte(MARK_DIRTY | MARK_MOVED);
    memcpy(&marks, marker->marks + first, sizeof marks);
    if (marks != in_each_byte(MARK_DIRTY) || marker->quick_mark != MARK_DIRTY ||
        marker->count <= marker->list_mask) {
        return false;
    }
    memcpy(marker->marks + first, &moved, sizeof moved);
    marker->count += sizeof marks;
    return true;
}

// As ab_broad_find(), but it finds only the pairs with a moved item, and only those count towards
// `limit`.
abut_status ab_broad_find_moved(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                size_t limit);

// Clears every item's MARK_MOVED.
void ab_broad_clear_moved(abut_broad *broad);

// Forgets where every item was and which group it was in, for when all items were replaced. It
// leaves none marked as moved.
void ab_broad_reset(abut_broad *broad);

#endif
