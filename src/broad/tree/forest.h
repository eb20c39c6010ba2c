// A forest of packed trees that keeps up with moving items, by the logarithmic method (Bentley and
// Saxe).
//
// Each tree has room for an eighth as many items as the one before. An item that changes becomes
// dirty: its mark no longer names its tree, so searches of that tree skip it. An update rebuilds
// the smallest tree that can hold the dirty items together with what is left in that tree and in
// the smaller ones. So still items end up in the first tree and stay there, while those that keep
// moving rebuild a tree of about their own number.
#ifndef ABUT_BROAD_TREE_FOREST_H
#define ABUT_BROAD_TREE_FOREST_H

#include "broad/grid/grid.h"
#include "broad/tree/dirty_bounds.h"

#include <stdatomic.h>

enum { AB_TREE_RATIO = 8, AB_MOST_TREES = 8 };

// An item's mark says where it is: dirty, absent, or in one of the trees (see tree_mark()). Its
// lowest bit, MARK_MOVED, is set if the item has changed since pairs were last found.
enum { MARK_MOVED = 1, MARK_DIRTY = 0, MARK_ABSENT = 2, MARK_FIRST_TREE = 4 };

// What a set of hitboxes has in common. The low half holds the categories that all of them have,
// and the high half those that none of them has. For the union of two sets, AND their values.
typedef uint64_t ab_common_categories;

AB_INLINE ab_common_categories common_categories_of(uint32_t category) {
    return (uint64_t)~category << 32 | category;
}

AB_INLINE uint32_t categories_in(ab_common_categories common) { return ~(uint32_t)(common >> 32); }

// Whether every hitbox in the set is known to have a category that is ignored.
AB_INLINE bool all_are_ignored(ab_common_categories common, uint32_t ignore) {
    return ignore && (((common & ignore) != 0) | ((categories_in(common) & ~ignore) == 0));
}

typedef struct ab_forest {
    uint8_t *marks;
    // The moved items and the dirty items. Each list is complete only while its count is at most
    // `list_mask`; after that, only the marks tell.
    uint32_t *moved, *dirty;
    uint32_t list_mask, capacity, tree_count;
    // Concurrent searches may change these three atomics. Only the search that has set `updating`
    // may change anything else.
    _Atomic uint32_t dirty_count;
    _Atomic uint32_t full_scans; // Searches that tested every item, since the last update.
    atomic_bool updating;
    ab_tree trees[AB_MOST_TREES]; // The largest first.
    void *block;                  // One allocation that holds all the arrays.
    size_t block_size;
    ab_dirty_bounds dirty_bounds;
    // The rest is zero unless the items have categories: see ignored_categories.h.
    bool has_categories;
    ab_common_categories *categories;            // The categories of each item.
    ab_common_categories *common[AB_MOST_TREES]; // What the items under each node have in common.
    struct ab_forest *subset; // A second forest without the hidden items. It shares `block`.
    uint32_t hidden;          // In a subset, items with one of these categories count as absent.
    // A search changes the fields below only if it has set `updating`, or is the only search.
    //
    // `wasted` counts the items put in trees for searches that ignored them, and
    // `wasted_categories` holds their categories.
    uint32_t wasted, wasted_categories;
    // The categories that the subset should hide once an item next changes, or zero.
    uint32_t to_hide;
    uint32_t dirty_scans;
} ab_forest;

// Makes room for `capacity` items. Categories and MARK_MOVED are kept, and every item becomes
// dirty. Returns false if memory ran out.
bool ab_forest_grow(ab_forest *forest, const abut_allocator *allocator, uint32_t capacity);

void ab_forest_free(ab_forest *forest, const abut_allocator *allocator);

// Puts every dirty item in a tree. It uses the grid's arrays as scratch, and so overwrites the
// grid.
void ab_forest_update(ab_forest *forest, ab_grid *grid, const abut_bounds *bounds, uint32_t count);

// Builds a tree with the grid's memory as scratch.
AB_INLINE void build_tree_in_scratch(ab_tree *tree, const abut_bounds *bounds, ab_grid *grid) {
    _Static_assert(sizeof(ab_packed_bounds) == sizeof(ab_entry),
                   "an array of packed bounds can hold entries");
    ab_tree_build(tree, bounds, grid->entries.items, grid->unsorted_packed.items);
}

// Takes an array from `block`, of which `*size` bytes are already taken, and adds to `*size`. With
// a null block it only measures, and returns null.
AB_INLINE void *carve_block(void *block, size_t *size, size_t count, size_t item_size) {
    size_t at = *size;
    *size += count * item_size;
    return block ? (char *)block + at : NULL;
}

AB_INLINE uint8_t tree_mark(uint32_t tree_index) {
    return (uint8_t)(MARK_FIRST_TREE + 2 * tree_index);
}

AB_INLINE bool tree_holds(const ab_forest *forest, uint32_t tree_index, uint32_t item) {
    return (forest->marks[item] & ~MARK_MOVED) == tree_mark(tree_index);
}

// Whether a search that ignores these categories skips an item. Callers pass zero for `ignore` if
// the forest keeps no categories.
AB_INLINE bool item_is_ignored(const ab_forest *forest, uint32_t item, uint32_t ignore) {
    return ignore && all_are_ignored(forest->categories[item], ignore);
}

AB_INLINE bool node_is_ignored(const ab_forest *forest, uint32_t tree_index, size_t node,
                               uint32_t ignore) {
    return ignore && all_are_ignored(forest->common[tree_index][node], ignore);
}

// Whether a search of this tree should visit an item that it has reached.
AB_INLINE bool tree_shows(const ab_forest *forest, uint32_t tree_index, uint32_t item,
                          uint32_t ignore) {
    return tree_holds(forest, tree_index, item) && !item_is_ignored(forest, item, ignore);
}

AB_INLINE bool item_is_present(const abut_bounds *bounds, uint32_t count, uint32_t item) {
    return item < count && bounds[item].min.x <= bounds[item].max.x;
}

AB_INLINE void forest_add_dirty(ab_forest *forest, uint32_t item) {
    uint32_t count = atomic_load_explicit(&forest->dirty_count, memory_order_relaxed);
    forest->dirty[count & forest->list_mask] = item;
    atomic_store_explicit(&forest->dirty_count, count + 1, memory_order_relaxed);
}

// Makes an item dirty in a forest that does not track MARK_MOVED, as a subset does not.
AB_INLINE void forest_make_dirty(ab_forest *forest, uint32_t item) {
    if (forest->marks[item] != MARK_DIRTY) {
        forest->marks[item] = MARK_DIRTY;
        forest_add_dirty(forest, item);
    } else {
        dirty_bounds_note_move(&forest->dirty_bounds, item);
    }
}

// Makes the next update rebuild from nothing, by pretending that the list of dirty items has
// overflowed.
AB_INLINE void forest_forget(ab_forest *forest) {
    atomic_store(&forest->dirty_count, forest->list_mask + 1);
    forest->dirty_bounds.count = 0;
}

#endif
