// Taking many boxes down a tree together.
#ifndef ABUT_BROAD_TREE_BATCH_SEARCH_H
#define ABUT_BROAD_TREE_BATCH_SEARCH_H

#include "broad/tree/tree.h"

enum { AB_WALK_BATCH = 256, AB_MOST_VISITS = AB_WALK_BATCH + AB_TREE_FAN };

// A seeker, and an item that it may meet. On the way down, a node in place of the item.
typedef struct ab_visit {
    uint32_t seeker, other;
} ab_visit;

typedef struct ab_tree_walker {
    const ab_tree *tree;
    const abut_bounds *boxes; // Of the seekers.
    // Takes up to AB_MOST_VISITS at a time, and returns false to stop the walk.
    bool (*arrive)(void *context, const ab_visit *visits, size_t count);
    void *context;
    // With these, a seeker skips the nodes that hold no group that it meets: see groups.h.
    const uint8_t *seeker_groups;
    const uint64_t *meets;
} ab_tree_walker;

// Seeks with the boxes that a list names, or without one with the first `count`. False if stopped.
bool ab_tree_walk(const ab_tree_walker *walk, const uint32_t *seekers, size_t count);

#endif
