#include "broad/pile_up.h"

#include "broad/tree/batch_search.h"

typedef struct pair_census {
    const ab_groups *groups;
    const abut_bounds *bounds;
    uint32_t *tallies; // For each item.
    uint32_t busiest;
    size_t count, limit;
} pair_census;

static bool are_a_pair(const pair_census *census, uint32_t one, uint32_t other) {
    abut_pair pair = pair_of(one, other);
    return one != other && really_meet(&census->bounds[one], &census->bounds[other]) &&
           ab_filter_pairs(census->groups, &pair, 1) > 0;
}

// A pair counts for its smaller item, so a zone that covers the whole level is not taken for a
// pile.
static bool tally_pairs(void *context, const ab_visit *visits, size_t count) {
    pair_census *census = context;
    for (size_t i = 0; i < count; i++) {
        uint32_t one = visits[i].seeker, other = visits[i].other;
        if (one < other && are_a_pair(census, one, other)) {
            bool larger = bounds_size(census->bounds[one]) > bounds_size(census->bounds[other]);
            uint32_t item = larger ? other : one;
            if (++census->tallies[item] > census->tallies[census->busiest]) {
                census->busiest = item;
            }
            census->count++;
        }
    }
    return census->count <= census->limit;
}

ab_pile_up ab_find_pile_up(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                           size_t limit) {
    const ab_groups *groups = &broad->groups;
    const ab_tree *tree = &broad->tiers.trees[0];
    tiers_forget(&broad->tiers); // The first tier will then list every item.
    ab_tiers_file(&broad->tiers, &broad->grid, bounds, count);
    ab_group_tiers(groups, &broad->tiers);
    pair_census census = {groups, bounds, broad->grid.keys.items, .limit = limit};
    memset(census.tallies, 0, count * sizeof *census.tallies);
    ab_tree_walk(
        &(ab_tree_walker){tree, bounds, tally_pairs, &census, groups->of_item, groups->meets},
        tree->items, tree->count);
    // Long bounds, such as those of bullets that leave one muzzle, pile up where they all overlap.
    abut_bounds shared = bounds[census.busiest];
    uint32_t piled = 1;
    for (uint32_t item = 0; item < count; item++) {
        if (are_a_pair(&census, census.busiest, item)) {
            piled++;
            shared =
                bounds_meet(shared, bounds[item]) ? bounds_common(shared, bounds[item]) : shared;
        }
    }
    return (ab_pile_up){bounds_center(shared), piled};
}
