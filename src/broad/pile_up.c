// Counts each item's pairs in a search of one tree, which stops at the limit.
#include "broad/pile_up.h"

#include "broad/tree/batch_search.h"

typedef struct pair_tally {
    const ab_groups *groups;
    const abut_bounds *bounds;
    uint32_t *tallies; // How many pairs each item has.
    uint32_t busiest;
    size_t count, limit;
} pair_tally;

static bool are_a_pair(const pair_tally *tally, uint32_t one, uint32_t other) {
    abut_pair pair = ordered_pair(one, other);
    return one != other && bounds_meet_branchless(&tally->bounds[one], &tally->bounds[other]) &&
           ab_filter_pairs(tally->groups, &pair, 1) > 0;
}

// A pair is counted for its smaller item, so that a zone which covers the whole level is not
// mistaken for a pile.
static bool tally_pile_pairs(void *context, const ab_candidate *candidates, size_t count) {
    pair_tally *tally = context;
    for (size_t i = 0; i < count; i++) {
        uint32_t one = candidates[i].query, other = candidates[i].other;
        if (one < other && are_a_pair(tally, one, other)) {
            bool larger = bounds_size(tally->bounds[one]) > bounds_size(tally->bounds[other]);
            uint32_t item = larger ? other : one;
            if (++tally->tallies[item] > tally->tallies[tally->busiest]) {
                tally->busiest = item;
            }
            tally->count++;
        }
    }
    return tally->count <= tally->limit;
}

ab_pile_up ab_find_pile_up(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                           size_t limit) {
    const ab_groups *groups = &broad->groups;
    const ab_tree *tree = &broad->forest.trees[0];
    forest_forget(&broad->forest); // The update then puts every item in the first tree.
    ab_forest_update(&broad->forest, &broad->grid, bounds, count);
    ab_group_forest(groups, &broad->forest);
    pair_tally tally = {groups, bounds, broad->grid.keys.items, .limit = limit};
    memset(tally.tallies, 0, count * sizeof *tally.tallies);
    ab_search_tree_batch(
        &(ab_batch_search){tree, bounds, tally_pile_pairs, &tally, groups->of_item, groups->meets},
        tree->items, tree->count);
    // Report the area that all of the pile's bounds share. Their centres would mislead for long
    // bounds, such as those of fast bullets that leave one muzzle.
    abut_bounds shared = bounds[tally.busiest];
    uint32_t piled = 1;
    for (uint32_t item = 0; item < count; item++) {
        if (are_a_pair(&tally, tally.busiest, item)) {
            piled++;
            shared =
                bounds_meet(shared, bounds[item]) ? bounds_common(shared, bounds[item]) : shared;
        }
    }
    return (ab_pile_up){bounds_center(shared), piled};
}
