// Finds the items of a tree that overlap a box, and passes them to a visitor in batches.
#ifndef ABUT_BROAD_TREE_BOX_SEARCH_H
#define ABUT_BROAD_TREE_BOX_SEARCH_H

#include "base/hints.h"
#include "broad/tree/forest.h"

enum {
    AB_FULL_BATCH = 24, // A batch this long goes to the visitor.
    // Up to 64 items are added between checks of the length.
    AB_LONGEST_BATCH = AB_FULL_BATCH + 64
};

// Receives a batch of items, and may overwrite the list. Returns false to stop the search.
typedef bool (*ab_batch_visitor)(void *context, uint32_t *items, size_t count);

typedef struct ab_box_search {
    const ab_forest *forest;
    const abut_bounds *bounds;
    uint32_t ignore; // Categories to skip. Zero if the forest keeps none.
    bool use_avx2;
    abut_bounds box; // The visitor may shrink it.
    ab_batch_visitor visit;
    void *context;
    size_t count;
    uint32_t batch[AB_LONGEST_BATCH];
} ab_box_search;

AB_INLINE bool flush_item_batch(ab_box_search *search) {
    size_t count = search->count;
    search->count = 0;
    return count == 0 || search->visit(search->context, search->batch, count);
}

AB_INLINE bool flush_item_batch_if_full(ab_box_search *search) {
    return !AB_RARELY(search->count >= AB_FULL_BATCH) || flush_item_batch(search);
}

// Adds to the batch the items of one tree that overlap the box, and some that narrowly miss it. The
// caller must flush the batch at the end. Returns false if the visitor stopped the search.
bool ab_search_tree(ab_box_search *search, uint32_t tree_index);

#endif
