// Makes the items that a search ignores cost it nothing.
//
// Each item has some categories, and a search leaves out the items that have one which it ignores.
// Each node knows what its items have in common, so a search can skip a whole node of them.
//
// A crowd that keeps moving would still make searches rebuild the trees again and again, even
// searches that ignore it. Once most of the rebuilding has been wasted like that, a second forest
// is kept without those categories: the subset. Every search that ignores all of them uses the
// subset, where far fewer items move.
#ifndef ABUT_BROAD_TREE_IGNORED_CATEGORIES_H
#define ABUT_BROAD_TREE_IGNORED_CATEGORIES_H

#include "base/hints.h"
#include "broad/tree/forest.h"

// Makes room for categories, in a forest that already has room for some items. Every item starts
// with none. Returns false if memory ran out.
bool ab_allow_categories(ab_forest *forest, const abut_allocator *allocator);

// The categories that the subset leaves out, or zero if it is not in use.
AB_INLINE uint32_t subset_hides(const ab_forest *forest) {
    return forest->subset ? forest->subset->hidden : 0;
}

// Makes the subset rebuild from nothing, for when all items were replaced.
AB_INLINE void forget_subset(ab_forest *forest) {
    if (forest->subset) {
        forest_forget(forest->subset);
    }
}

// Switches the subset to the categories that searches have asked it to hide. This is put off until
// an item changes, because no search can be running then.
AB_INLINE void update_subset(ab_forest *forest) {
    if (AB_RARELY(forest->to_hide)) {
        forget_subset(forest);
        forest->subset->hidden = forest->to_hide;
        forest->to_hide = 0;
    }
}

AB_INLINE void mark_dirty_in_subset(ab_forest *forest, uint32_t item) {
    if (forest->subset) {
        update_subset(forest);
        uint32_t hidden = forest->subset->hidden;
        if (hidden && !item_is_ignored(forest, item, hidden)) {
            forest_make_dirty(forest->subset, item);
        }
    }
}

// Sets an item's categories. The caller must then mark the item as moved.
AB_INLINE void set_categories(ab_forest *forest, uint32_t item, ab_common_categories categories) {
    mark_dirty_in_subset(forest, item);
    forest->categories[item] = categories;
}

// The forest for a search to use: the subset if the search ignores all that it hides, and else the
// whole.
AB_INLINE ab_forest *forest_for(ab_forest *forest, uint32_t ignore) {
    uint32_t hidden = ignore ? subset_hides(forest) : 0;
    return hidden && !(hidden & ~ignore) ? forest->subset : forest;
}

// Called by a search that must process all the dirty items of `searched`, which is `forest` or its
// subset. If the search ignores most of them, they count as wasted work. Enough waste asks for a
// subset without them.
void ab_count_waste(ab_forest *forest, const ab_forest *searched, uint32_t count, uint32_t ignore);

#endif
