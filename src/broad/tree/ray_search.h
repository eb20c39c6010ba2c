// Follows a ray, or a swept box, through a tree, nearest item first.
#ifndef ABUT_BROAD_TREE_RAY_SEARCH_H
#define ABUT_BROAD_TREE_RAY_SEARCH_H

#include "base/region.h"
#include "broad/tree/forest.h"

typedef struct ab_item_visitor {
    bool (*visit)(void *context, uint32_t item); // Returns false to stop the search.
    // Called ahead of `visit` for an item that may be visited, to prefetch its data. It may be
    // null.
    void (*prefetch_item)(void *context, uint32_t item);
    void *context;
} ab_item_visitor;

// Whether ab_tree_follow_ray() can take this sweep: the times at which it reaches the tree's nodes
// must fit in floats.
bool ab_tree_suits_ray(const ab_tree *tree, const ab_region *region);

// Visits each item of one tree that the sweep reaches, and some that it narrowly misses. Returns
// false if the visitor stopped the search.
bool ab_tree_follow_ray(const ab_forest *forest, uint32_t tree_index, uint32_t ignore,
                        const ab_region *region, const ab_item_visitor *visitor);

#endif
