// Making the items that a search ignores cost it nothing.
//
// Each item has some categories, and a search leaves out those that have one that it ignores. Each
// node knows the categories that all of its items share, so a search skips a crowd of them at once.
//
// A crowd that keeps moving would still have to be filed again and again. So once most of the
// filing has been for searches that ignored what was filed, a second set of tiers is kept without
// those categories: the subset. Every search that ignores all of them uses it, and files only what
// has moved there.
#ifndef ABUT_BROAD_CATEGORIES_H
#define ABUT_BROAD_CATEGORIES_H

#include "broad/tiers.h"

// Makes room for categories, in tiers that have room for some items. All start with none. False if
// memory ran out.
bool ab_allow_categories(ab_tiers *tiers, const abut_allocator *allocator);

// The categories that the subset leaves out, or zero if it is not in use.
AB_INLINE uint32_t subset_hides(const ab_tiers *tiers) {
    return tiers->subset ? atomic_load_explicit(&tiers->subset->hidden, memory_order_acquire) : 0;
}

AB_INLINE bool subset_holds(const ab_tiers *tiers, uint32_t item) {
    uint32_t hidden = subset_hides(tiers);
    return hidden && !(tiers->categories[item] & hidden);
}

// The caller touches the item after this.
AB_INLINE void set_categories(ab_tiers *tiers, uint32_t item, uint32_t categories) {
    if (subset_holds(tiers, item)) {
        tiers_make_stray(tiers->subset, item);
    }
    tiers->categories[item] = categories;
}

// For after all items were replaced.
AB_INLINE void forget_subset(ab_tiers *tiers) {
    if (tiers->subset) {
        tiers_forget(tiers->subset);
    }
}

// The tiers that suit a search: these, or their subset.
AB_INLINE ab_tiers *tiers_for(ab_tiers *tiers, uint32_t ignore) {
    uint32_t hidden = ignore ? subset_hides(tiers) : 0;
    return hidden && !(hidden & ~ignore) ? tiers->subset : tiers;
}

// For a search that is about to file `filed`, which is `tiers` or their subset. Returns whether
// enough work has been wasted to pay for a new subset.
bool ab_count_waste(ab_tiers *tiers, const ab_tiers *filed, uint32_t count, uint32_t ignore);

// Makes the subset suit that search. One that is in use is changed only for a search that is alone.
void ab_aim_subset(ab_tiers *tiers, uint32_t ignore, bool alone);

#endif
