#include "broad/categories.h"

bool ab_allow_categories(ab_tiers *tiers, const abut_allocator *allocator) {
    if (!tiers->has_categories) {
        tiers->has_categories = true;
        if (!ab_tiers_grow(tiers, allocator, tiers->capacity)) {
            tiers->has_categories = false;
        }
    }
    return tiers->has_categories;
}

bool ab_count_waste(ab_tiers *tiers, const ab_tiers *filed, uint32_t count, uint32_t ignore) {
    if (!tiers->categories || !ignore) {
        return false;
    }
    uint32_t strays = atomic_load(&filed->stray_count), hidden = atomic_load(&filed->hidden);
    bool listed = strays <= filed->list_mask;
    uint32_t ignored = 0, seen = 0, categories = 0;
    for (uint32_t i = 0; i < (listed ? strays : count); i++) {
        uint32_t own = tiers->categories[listed ? filed->strays[i] : i];
        if (!(own & hidden)) {
            ignored += (own & ignore) != 0;
            seen += (own & ignore) == 0;
            categories |= own & ignore;
        }
    }
    if (ignored <= seen) {
        return false;
    }
    tiers->wasted += ignored;
    tiers->wasted_categories |= categories;
    return tiers->wasted >= count / 2;
}

void ab_aim_subset(ab_tiers *tiers, uint32_t ignore, bool alone) {
    uint32_t hidden = subset_hides(tiers);
    if (hidden == 0 || alone) {
        forget_subset(tiers);
        atomic_store(&tiers->subset->hidden, ignore & (tiers->wasted_categories | hidden));
    }
    tiers->wasted = tiers->wasted_categories = 0;
}
