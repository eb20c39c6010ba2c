// Following one ray through the trees, nearest first.
#ifndef ABUT_BROAD_TREE_RAY_SEARCH_H
#define ABUT_BROAD_TREE_RAY_SEARCH_H

#include "base/region.h"
#include "broad/tree/forest.h"

typedef struct ab_item_visitor {
    bool (*visit)(void *context, uint32_t item); // Returns false to stop the search.
    // Hears early of an item that may be visited, to fetch its data. It may be null.
    void (*expect)(void *context, uint32_t item);
    void *context;
} ab_item_visitor;

// Whether the times at which a region meets the tree's nodes fit in floats.
bool ab_tree_suits_ray(const ab_tree *tree, const ab_region *region);

// Visits each item of such a tier that the region meets, and some that it narrowly misses. False if
// the visitor stopped it.
bool ab_tree_follow_ray(const ab_tiers *tiers, uint32_t tier, uint32_t ignore,
                        const ab_region *region, const ab_item_visitor *visitor);

#endif
