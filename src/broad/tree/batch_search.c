// Searches one tree with many query boxes at once.
//
// All the queries of a batch descend together, one height at a time. Their cache misses then
// overlap, and the only branch that is hard to predict is on how many children a node yields.
#include "broad/tree/batch_search.h"

#include "base/bits.h"
#include "base/hints.h"

static bool report_items(const ab_batch_search *batch, ab_candidate *candidates, size_t count) {
    const uint32_t *items = batch->tree->items;
    for (size_t i = 0; i < count; i++) {
        candidates[i].other = items[candidates[i].other];
    }
    return batch->report(batch->context, candidates, count);
}

static bool descend_together(const ab_batch_search *batch, uint32_t height,
                             const ab_candidate *candidates, size_t count) {
    enum { LEAVES_AHEAD = 12 };
    const ab_node *nodes = tree_node(batch->tree, height, 0);
    const abut_bounds *boxes = batch->boxes;
    uint32_t masks[AB_MOST_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        if (height == 0 && i + LEAVES_AHEAD < count) {
            size_t leaf = candidates[i + LEAVES_AHEAD].other;
            prefetch(&nodes[leaf]);
            prefetch(&nodes[leaf].sides[3][AB_TREE_FAN - 1]);
            prefetch(&batch->tree->items[leaf * AB_TREE_FAN]);
        }
        masks[i] = children_met(&nodes[candidates[i].other], &boxes[candidates[i].query]);
    }
    for (size_t i = 0; batch->query_groups && i < count; i++) {
        uint64_t held = batch->tree->groups[batch->tree->firsts[height] + candidates[i].other];
        masks[i] = held & batch->meets[batch->query_groups[candidates[i].query]] ? masks[i] : 0;
    }
    ab_candidate below[AB_MOST_CANDIDATES];
    size_t held = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t met = masks[i], first = candidates[i].other * AB_TREE_FAN,
                 query = candidates[i].query;
        do {
            // Take two bits per turn. With no bit left, the entry that is written is not counted.
            for (int twice = 0; twice < 2; twice++) {
                below[held] =
                    (ab_candidate){query, first + (uint32_t)lowest_bit(met | 1U << AB_TREE_FAN)};
                held += met != 0;
                met &= met - 1;
            }
        } while (met != 0);
        if (held >= AB_QUERY_BATCH || i + 1 == count) {
            if (!(height == 0 ? report_items(batch, below, held)
                              : descend_together(batch, height - 1, below, held))) {
                return false;
            }
            held = 0;
        }
    }
    return true;
}

bool ab_search_tree_batch(const ab_batch_search *batch, const uint32_t *queries, size_t count) {
    for (size_t next = 0; next < count && batch->tree->count > 0;) {
        ab_candidate roots[AB_QUERY_BATCH];
        size_t held = 0;
        for (; next < count && held < AB_QUERY_BATCH; next++) {
            roots[held++] = (ab_candidate){queries ? queries[next] : (uint32_t)next, 0};
        }
        if (!descend_together(batch, batch->tree->root_height, roots, held)) {
            return false;
        }
    }
    return true;
}
