// Searches one tree with many query boxes at once.
#ifndef ABUT_BROAD_TREE_BATCH_SEARCH_H
#define ABUT_BROAD_TREE_BATCH_SEARCH_H

#include "broad/tree/tree.h"

enum { AB_QUERY_BATCH = 256, AB_MOST_CANDIDATES = AB_QUERY_BATCH + AB_TREE_FAN };

// The index of a query box, and an item that it may overlap. During the descent, `other` is a node.
typedef struct ab_candidate {
    uint32_t query, other;
} ab_candidate;

typedef struct ab_batch_search {
    const ab_tree *tree;
    const abut_bounds *boxes; // The query boxes.
    // Receives up to AB_MOST_CANDIDATES at a time. Returns false to stop the search.
    bool (*report)(void *context, const ab_candidate *candidates, size_t count);
    void *context;
    // The filter group of each query box, and the table of which groups collide. With these, a
    // query skips the nodes that hold nothing it may collide with. `query_groups` may be null.
    const uint8_t *query_groups;
    const uint64_t *meets;
} ab_batch_search;

// Searches with the `count` boxes that `queries` names, or with the first `count` if it is null.
// Returns false if `report` stopped the search.
bool ab_search_tree_batch(const ab_batch_search *batch, const uint32_t *queries, size_t count);

#endif
