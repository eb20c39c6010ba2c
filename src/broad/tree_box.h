// Finding the items of a tree that meet a box.
//
// The search goes down a level at a time, with the children of up to four nodes as the bits of one
// word. It collects items in a batch without a branch for each, so the only branch that is hard to
// predict is the end of each level's loop.
#ifndef ABUT_BROAD_TREE_BOX_H
#define ABUT_BROAD_TREE_BOX_H

#include "base/bits.h"
#include "base/hints.h"
#include "broad/sink.h"
#include "broad/tiers.h"

enum {
    AB_NODES_A_WORD = 64 / AB_TREE_FAN,
    AB_FULL_BATCH = 24,                   // A batch that is this long is handed over.
    AB_LONGEST_BATCH = AB_FULL_BATCH + 64 // A word's items are added before it is looked at.
};

// Takes some items, whose list it may overwrite. Returns false to stop the search.
typedef bool (*ab_batch_visitor)(void *context, uint32_t *items, size_t count);

typedef struct ab_box_search {
    const ab_tiers *tiers;
    const abut_bounds *bounds;
    uint32_t ignore; // Zero unless the tiers have categories.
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

// The child that a word's lowest bit stands for.
AB_INLINE uint32_t lowest_child(const uint32_t *nodes, uint64_t children) {
    uint32_t bit = (uint32_t)lowest_bit_64(children);
    return nodes[bit / AB_TREE_FAN] * AB_TREE_FAN + bit % AB_TREE_FAN;
}

AB_INLINE bool collect_items(ab_box_search *search, uint32_t tier, const uint32_t *leaves,
                             uint64_t children) {
    const ab_tiers *tiers = search->tiers;
    const uint32_t *items = tiers->trees[tier].items;
    const abut_bounds box = search->box;
    const uint32_t ignore = search->ignore;
    size_t count = search->count;
    for (; children != 0; children &= children - 1) {
        uint32_t item = items[lowest_child(leaves, children)];
        search->batch[count] = item;
        count += (size_t)tier_holds(tiers, tier, item) & really_meet(&search->bounds[item], &box) &
                 !item_is_ignored(tiers, item, ignore);
    }
    search->count = count;
    return hand_over_if_full(search);
}

// Goes on from some children of some nodes on one level. False if the visitor stopped it.
bool ab_search_children(ab_box_search *search, uint32_t tier, uint32_t level, const uint32_t *nodes,
                        uint64_t children);

AB_INLINE bool search_children(ab_box_search *search, uint32_t tier, uint32_t level,
                               const uint32_t *nodes, uint64_t children) {
    const ab_tiers *tiers = search->tiers;
    const ab_tree *tree = &tiers->trees[tier];
    const uint32_t ignore = search->ignore;
    uint32_t lists[2][AB_NODES_A_WORD];
    while (level-- > 0) {
        uint32_t *below = lists[level % 2], count = 0, first = tree->firsts[level];
        uint64_t grandchildren = 0;
        for (; children != 0; children &= children - 1) {
            uint32_t child = lowest_child(nodes, children);
            uint64_t met = node_is_ignored(tiers, tier, first + child, ignore)
                               ? 0
                               : children_met(&tree->nodes[first + child], &search->box);
            if (AB_RARELY(count == AB_NODES_A_WORD)) {
                if (!ab_search_children(search, tier, level, below, grandchildren)) {
                    return false;
                }
                grandchildren = count = 0;
            }
            below[count] = child;
            grandchildren |= met << AB_TREE_FAN * count;
            count += met != 0;
        }
        nodes = below;
        children = grandchildren;
    }
    return collect_items(search, tier, nodes, children);
}

// It may leave some items in the batch.
AB_INLINE bool search_tree_for_box(ab_box_search *search, uint32_t tier) {
    static const uint32_t root[AB_NODES_A_WORD] = {0};
    const ab_tree *tree = &search->tiers->trees[tier];
    uint32_t top = tree->top, count = top > 0 ? tree->firsts[top] - tree->firsts[top - 1] : 0;
    // A root with few children tells little, so all of them are tried.
    uint32_t children = count > 0 && count <= AB_NODES_A_WORD
                            ? (1U << count) - 1
                            : children_met(tree_node(tree, top, 0), &search->box);
    return search_children(search, tier, top, root, children);
}

#endif
