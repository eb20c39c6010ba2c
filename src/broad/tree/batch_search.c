// The seekers go down a level at a time. So none waits for memory, and the only branch that is hard
// to predict is on how many children a node gives.
#include "broad/tree/batch_search.h"

#include "base/bits.h"
#include "base/hints.h"

static bool reach_items(const ab_tree_walker *walk, ab_visit *visits, size_t count) {
    const uint32_t *items = walk->tree->items;
    for (size_t i = 0; i < count; i++) {
        visits[i].other = items[visits[i].other];
    }
    return walk->arrive(walk->context, visits, count);
}

static bool descend(const ab_tree_walker *walk, uint32_t level, const ab_visit *visits,
                    size_t count) {
    enum { AHEAD = 12 };
    const ab_node *nodes = tree_node(walk->tree, level, 0);
    const abut_bounds *boxes = walk->boxes;
    uint32_t masks[AB_MOST_VISITS];
    for (size_t i = 0; i < count; i++) {
        if (level == 0 && i + AHEAD < count) {
            size_t leaf = visits[i + AHEAD].other;
            prefetch(&nodes[leaf]);
            prefetch(&nodes[leaf].sides[3][AB_TREE_FAN - 1]);
            prefetch(&walk->tree->items[leaf * AB_TREE_FAN]);
        }
        masks[i] = children_met(&nodes[visits[i].other], &boxes[visits[i].seeker]);
    }
    for (size_t i = 0; walk->seeker_groups && i < count; i++) {
        uint64_t held = walk->tree->groups[walk->tree->firsts[level] + visits[i].other];
        masks[i] = held & walk->meets[walk->seeker_groups[visits[i].seeker]] ? masks[i] : 0;
    }
    ab_visit below[AB_MOST_VISITS];
    size_t held = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t met = masks[i], first = visits[i].other * AB_TREE_FAN, seeker = visits[i].seeker;
        do {
            // Two at a time. With no bit left, it writes rubbish that is not counted.
            for (int twice = 0; twice < 2; twice++) {
                below[held] =
                    (ab_visit){seeker, first + (uint32_t)lowest_bit(met | 1U << AB_TREE_FAN)};
                held += met != 0;
                met &= met - 1;
            }
        } while (met != 0);
        if (held >= AB_WALK_BATCH || i + 1 == count) {
            if (!(level == 0 ? reach_items(walk, below, held)
                             : descend(walk, level - 1, below, held))) {
                return false;
            }
            held = 0;
        }
    }
    return true;
}

bool ab_tree_walk(const ab_tree_walker *walk, const uint32_t *seekers, size_t count) {
    for (size_t next = 0; next < count && walk->tree->count > 0;) {
        ab_visit roots[AB_WALK_BATCH];
        size_t held = 0;
        for (; next < count && held < AB_WALK_BATCH; next++) {
            roots[held++] = (ab_visit){seekers ? seekers[next] : (uint32_t)next, 0};
        }
        if (!descend(walk, walk->tree->top, roots, held)) {
            return false;
        }
    }
    return true;
}
