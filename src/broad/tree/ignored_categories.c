#include "broad/tree/ignored_categories.h"

bool ab_allow_categories(ab_tiers *tiers, const abut_allocator *allocator) {
    if (!tiers->has_categories) {
        tiers->has_categories = true;
        if (!ab_tiers_grow(tiers, allocator, tiers->capacity)) {
            tiers->has_categories = false;
        }
    }
    return tiers->has_categories;
}

void ab_count_waste(ab_tiers *tiers, const ab_tiers *searched, uint32_t count, uint32_t ignore) {
    uint32_t strays = atomic_load(&searched->stray_count), hidden = searched->hidden;
    bool listed = strays <= searched->list_mask;
    uint32_t ignored = 0, seen = 0, categories = 0;
    for (uint32_t i = 0; i < (listed ? strays : count); i++) {
        ab_common own = tiers->categories[listed ? searched->strays[i] : i];
        if (!all_are_ignored(own, hidden)) {
            bool wasted = all_are_ignored(own, ignore);
            ignored += wasted;
            seen += !wasted;
            categories |= wasted ? categories_in(own) & ignore : 0;
        }
    }
    if (ignored <= seen) {
        return;
    }
    tiers->wasted += ignored;
    tiers->wasted_categories |= categories;
    if (tiers->wasted >= count / 2) {
        tiers->to_hide = ignore & (tiers->wasted_categories | subset_hides(tiers));
        tiers->wasted = tiers->wasted_categories = 0;
    }
}
