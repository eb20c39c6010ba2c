// Finds pairs by searching the forest with the items' own bounds.
#ifndef ABUT_BROAD_TREE_TREE_PAIRS_H
#define ABUT_BROAD_TREE_TREE_PAIRS_H

#include "broad/pair_sink.h"
#include "broad/tree/forest.h"

// The items whose pairs are wanted: the moved ones in `items`, or all of them if `unmoved_too` is
// set.
typedef struct ab_wanted_items {
    const uint32_t *items;
    uint32_t count;
    bool unmoved_too;
} ab_wanted_items;

// Adds to the sink each pair that has a wanted item, once, in no fixed order. The forest must have
// no dirty items, and ab_group_forest() must have been called on it.
void ab_tree_pairs(const ab_forest *forest, const abut_bounds *bounds, ab_wanted_items queries,
                   const abut_tasks *tasks, ab_sink *sink);

#endif
