// Trees that keep up with items that change.
//
// An item that changes becomes a stray: its mark no longer names its tree, which then skips it.
// Strays are filed by rebuilding the smallest tier that can hold them along with what is left in it
// and in the smaller ones. So still items sink into the first tier and stay there, and those that
// keep moving rebuild a tree of about their own number.
#ifndef ABUT_BROAD_TREE_FOREST_H
#define ABUT_BROAD_TREE_FOREST_H

#include "broad/tree/dirty_bounds.h"

#include <stdatomic.h>

enum { AB_TIER_RATIO = 8, AB_MOST_TIERS = 8 };

// An item's mark is where it is, plus MARK_TOUCHED.
enum { MARK_TOUCHED = 1, MARK_STRAY = 0, MARK_ABSENT = 2, MARK_FIRST_TIER = 4 };

// What a set of hitboxes has in common: in the low half the categories that all of them have, and
// in the high half those that none has. That of two sets together is the AND of theirs.
typedef uint64_t ab_common;

AB_INLINE ab_common common_of(uint32_t category) { return (uint64_t)~category << 32 | category; }

AB_INLINE uint32_t categories_in(ab_common common) { return ~(uint32_t)(common >> 32); }

// Whether every hitbox in the set is known to have a category that is ignored.
AB_INLINE bool all_are_ignored(ab_common common, uint32_t ignore) {
    return ignore && (((common & ignore) != 0) | ((categories_in(common) & ~ignore) == 0));
}

typedef struct ab_tiers {
    uint8_t *marks;
    // Two lists of items, each complete only while its count is at most `list_mask`.
    uint32_t *touched, *strays;
    uint32_t list_mask, capacity, tier_count;
    // Searches change these, and nothing else unless they hold `filing`.
    _Atomic uint32_t stray_count;
    _Atomic uint32_t scans; // Searches that tried every item since the last filing.
    atomic_bool filing;
    ab_tree trees[AB_MOST_TIERS]; // The largest first.
    void *block;                  // It holds all of the arrays.
    size_t block_size;
    ab_stray_cells stray_cells;
    // The rest is zero unless the items have categories: see categories.h.
    bool has_categories;
    ab_common *categories;            // Of each item.
    ab_common *common[AB_MOST_TIERS]; // Of the items under each node.
    struct ab_tiers *subset;          // Its arrays are in the same block.
    uint32_t hidden;                  // Of a subset: items with one of these count as absent.
    // Searches change the rest, while they hold `filing` or are alone.
    uint32_t wasted, wasted_categories; // Items filed for searches that ignored them.
    uint32_t to_hide; // What the subset should hide from the next change on, or zero.
    uint32_t siftings;
} ab_tiers;

// Keeps the items' categories and which are touched, and forgets where they are. False if memory
// ran out.
bool ab_tiers_grow(ab_tiers *tiers, const abut_allocator *allocator, uint32_t capacity);

void ab_tiers_free(ab_tiers *tiers, const abut_allocator *allocator);

// Leaves no strays. It overwrites the grid, whose memory it borrows.
void ab_tiers_file(ab_tiers *tiers, ab_grid *grid, const abut_bounds *bounds, uint32_t count);

// Builds a tree with the grid's memory as scratch.
AB_INLINE void tiers_build_tree(ab_tree *tree, const abut_bounds *bounds, ab_grid *grid) {
    _Static_assert(sizeof(ab_stamp) == sizeof(ab_entry), "the stamps' memory holds entries");
    ab_tree_build(tree, bounds, grid->entries.items, grid->loose_stamps.items);
}

// Takes the next array from a block of which `size` bytes are taken. Null if there is no block.
AB_INLINE void *carve_block(void *block, size_t *size, size_t count, size_t item_size) {
    size_t at = *size;
    *size += count * item_size;
    return block ? (char *)block + at : NULL;
}

AB_INLINE uint8_t tier_mark(uint32_t tier) { return (uint8_t)(MARK_FIRST_TIER + 2 * tier); }

AB_INLINE bool tier_holds(const ab_tiers *tiers, uint32_t tier, uint32_t item) {
    return (tiers->marks[item] & ~MARK_TOUCHED) == tier_mark(tier);
}

// `ignore` is zero unless the items have categories, in these three.
AB_INLINE bool item_is_ignored(const ab_tiers *tiers, uint32_t item, uint32_t ignore) {
    return ignore && all_are_ignored(tiers->categories[item], ignore);
}

AB_INLINE bool node_is_ignored(const ab_tiers *tiers, uint32_t tier, size_t node, uint32_t ignore) {
    return ignore && all_are_ignored(tiers->common[tier][node], ignore);
}

AB_INLINE bool tier_shows(const ab_tiers *tiers, uint32_t tier, uint32_t item, uint32_t ignore) {
    return tier_holds(tiers, tier, item) && !item_is_ignored(tiers, item, ignore);
}

AB_INLINE bool is_present(const abut_bounds *bounds, uint32_t count, uint32_t item) {
    return item < count && bounds[item].min.x <= bounds[item].max.x;
}

AB_INLINE void tiers_add_stray(ab_tiers *tiers, uint32_t item) {
    uint32_t count = atomic_load_explicit(&tiers->stray_count, memory_order_relaxed);
    tiers->strays[count & tiers->list_mask] = item;
    atomic_store_explicit(&tiers->stray_count, count + 1, memory_order_relaxed);
}

// For tiers that keep no list of touched items.
AB_INLINE void tiers_make_stray(ab_tiers *tiers, uint32_t item) {
    if (tiers->marks[item] != MARK_STRAY) {
        tiers->marks[item] = MARK_STRAY;
        tiers_add_stray(tiers, item);
    } else {
        stray_cells_note_move(&tiers->stray_cells, item);
    }
}

// Has the next filing start afresh, as it does when the strays overflow their list.
AB_INLINE void tiers_forget(ab_tiers *tiers) {
    atomic_store(&tiers->stray_count, tiers->list_mask + 1);
    tiers->stray_cells.count = 0;
}

#endif
