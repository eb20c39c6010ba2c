// Finding pairs in the trees.
#ifndef ABUT_BROAD_TREE_TREE_PAIRS_H
#define ABUT_BROAD_TREE_TREE_PAIRS_H

#include "broad/pair_sink.h"
#include "broad/tree/forest.h"

// The items whose pairs are wanted: those of a list that are touched, or all of it.
typedef struct ab_seekers {
    const uint32_t *items;
    uint32_t count;
    bool untouched_too;
} ab_seekers;

// Hands in each pair with a seeker, once, in no fixed order. There must be no strays, and the
// nodes must know their groups.
void ab_tree_pairs(const ab_tiers *tiers, const abut_bounds *bounds, ab_seekers seekers,
                   const abut_tasks *tasks, ab_sink *sink);

#endif
