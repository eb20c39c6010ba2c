// Finding the items of a tree that meet a box, in batches.
#ifndef ABUT_BROAD_TREE_BOX_SEARCH_H
#define ABUT_BROAD_TREE_BOX_SEARCH_H

#include "base/hints.h"
#include "broad/tree/forest.h"

enum {
    AB_FULL_BATCH = 24,                   // A batch that is this long is handed over.
    AB_LONGEST_BATCH = AB_FULL_BATCH + 64 // Up to 64 items are added before it is looked at.
};

// Takes some items, whose list it may overwrite. Returns false to stop the search.
typedef bool (*ab_batch_visitor)(void *context, uint32_t *items, size_t count);

typedef struct ab_box_search {
    const ab_tiers *tiers;
    const abut_bounds *bounds;
    uint32_t ignore; // Zero unless the tiers have categories.
    bool wide;       // Whether to use AVX2.
    abut_bounds box; // The visitor may shrink it.
    ab_batch_visitor visit;
    void *context;
    size_t count;
    uint32_t batch[AB_LONGEST_BATCH];
} ab_box_search;

AB_INLINE bool hand_over(ab_box_search *search) {
    size_t count = search->count;
    search->count = 0;
    return count == 0 || search->visit(search->context, search->batch, count);
}

AB_INLINE bool hand_over_if_full(ab_box_search *search) {
    return !AB_RARELY(search->count >= AB_FULL_BATCH) || hand_over(search);
}

// Collects the items of a tier that meet the box, and some that narrowly miss it. It may leave some
// in the batch. False if the visitor stopped it.
bool ab_search_tree(ab_box_search *search, uint32_t tier);

#endif
