// Making the items that a search ignores cost it nothing.
//
// Each item has some categories, and a search leaves out those that have one that it ignores. Each
// node knows what all of its items have in common, so a search skips a crowd of them at once.
//
// A crowd that keeps moving would still have to be filed again and again. So once most of the
// filing has been for searches that ignored what was filed, a second set of tiers is kept without
// those categories: the subset. Every search that ignores all of them uses it, and files only what
// has moved there.
#ifndef ABUT_BROAD_TREE_IGNORED_CATEGORIES_H
#define ABUT_BROAD_TREE_IGNORED_CATEGORIES_H

#include "base/hints.h"
#include "broad/tree/forest.h"

// Makes room for categories, in tiers that have room for some items. All start with none. False if
// memory ran out.
bool ab_allow_categories(ab_tiers *tiers, const abut_allocator *allocator);

// The categories that the subset leaves out, or zero if it is not in use.
AB_INLINE uint32_t subset_hides(const ab_tiers *tiers) {
    return tiers->subset ? tiers->subset->hidden : 0;
}

// For after all items were replaced.
AB_INLINE void forget_subset(ab_tiers *tiers) {
    if (tiers->subset) {
        tiers_forget(tiers->subset);
    }
}

// Makes the change that searches have asked for. It waits for a change to an item, since no search
// is under way then.
AB_INLINE void update_subset(ab_tiers *tiers) {
    if (AB_RARELY(tiers->to_hide)) {
        forget_subset(tiers);
        tiers->subset->hidden = tiers->to_hide;
        tiers->to_hide = 0;
    }
}

AB_INLINE void touch_in_subset(ab_tiers *tiers, uint32_t item) {
    if (tiers->subset) {
        update_subset(tiers);
        uint32_t hidden = tiers->subset->hidden;
        if (hidden && !item_is_ignored(tiers, item, hidden)) {
            tiers_make_stray(tiers->subset, item);
        }
    }
}

// The caller touches the item after this.
AB_INLINE void set_categories(ab_tiers *tiers, uint32_t item, ab_common categories) {
    touch_in_subset(tiers, item);
    tiers->categories[item] = categories;
}

// The tiers that suit a search: these, or their subset.
AB_INLINE ab_tiers *tiers_for(ab_tiers *tiers, uint32_t ignore) {
    uint32_t hidden = ignore ? subset_hides(tiers) : 0;
    return hidden && !(hidden & ~ignore) ? tiers->subset : tiers;
}

// For a search that has to deal with all the strays of `searched`, which is `tiers` or their
// subset. If it ignores most of them, that is waste, and enough waste pays for a new subset.
void ab_count_waste(ab_tiers *tiers, const ab_tiers *searched, uint32_t count, uint32_t ignore);

#endif
