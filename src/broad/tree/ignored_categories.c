// Decides when a subset pays: once searches have ignored half as many dirty items as there are
// items in all.
#include "broad/tree/ignored_categories.h"

bool ab_allow_categories(ab_forest *forest, const abut_allocator *allocator) {
    if (!forest->has_categories) {
        forest->has_categories = true;
        if (!ab_forest_grow(forest, allocator, forest->capacity)) {
            forest->has_categories = false;
        }
    }
    return forest->has_categories;
}

void ab_count_waste(ab_forest *forest, const ab_forest *searched, uint32_t count, uint32_t ignore) {
    uint32_t dirty = atomic_load(&searched->dirty_count), hidden = searched->hidden;
    bool listed = dirty <= searched->list_mask;
    uint32_t ignored = 0, seen = 0, categories = 0;
    for (uint32_t i = 0; i < (listed ? dirty : count); i++) {
        ab_common_categories own = forest->categories[listed ? searched->dirty[i] : i];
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
    forest->wasted += ignored;
    forest->wasted_categories |= categories;
    if (forest->wasted >= count / 2) {
        forest->to_hide = ignore & (forest->wasted_categories | subset_hides(forest));
        forest->wasted = forest->wasted_categories = 0;
    }
}
