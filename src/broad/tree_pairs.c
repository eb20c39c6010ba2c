// Many seekers go down a tree together, a level at a time. So none waits for memory, and the only
// branch that is hard to predict is on how many children a node gives.
#include "broad/tree_pairs.h"

#include "base/bits.h"
#include "broad/jobs.h"

enum { BATCH = 256, SEEKERS_PER_SHARE = 512 };

typedef struct pair_hunt {
    const ab_tiers *tiers;
    const abut_bounds *bounds;
    ab_seekers seekers;
    ab_sink *sink;
} pair_hunt;

// A seeker, and a node of some level or a place among the tree's items.
typedef struct visit {
    uint32_t seeker, index;
} visit;

// This and descend() return false once the search is past its limit.
static bool meet_items(const pair_hunt *hunt, uint32_t tier, const visit *visits, size_t count) {
    const uint32_t *items = hunt->tiers->trees[tier].items;
    const uint8_t *marks = hunt->tiers->marks;
    uint32_t seeks = hunt->seekers.untouched_too ? MARK_TOUCHED : 0;
    abut_pair pairs[BATCH + AB_TREE_FAN] = {{0}};
    size_t likely = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t seeker = visits[i].seeker, other = items[visits[i].index];
        // Of two seekers, the lower finds the pair.
        uint32_t yields = (marks[other] | seeks) & (other <= seeker);
        pairs[likely] = pair_of(seeker, other);
        likely += ((marks[other] & ~(uint32_t)MARK_TOUCHED) | yields) == tier_mark(tier);
    }
    for (size_t i = 0; i < likely; i++) {
        abut_pair pair = pairs[i];
        pairs[found] = pair;
        found += really_meet(&hunt->bounds[pair.a], &hunt->bounds[pair.b]);
    }
    return hand_in(hunt->sink, pairs, found);
}

static bool descend(const pair_hunt *hunt, uint32_t tier, uint32_t level, const visit *visits,
                    size_t count) {
    const ab_node *nodes = tree_node(&hunt->tiers->trees[tier], level, 0);
    const abut_bounds *bounds = hunt->bounds;
    uint32_t masks[BATCH + AB_TREE_FAN];
    for (size_t i = 0; i < count; i++) {
        masks[i] = children_met(&nodes[visits[i].index], &bounds[visits[i].seeker]);
    }
    visit below[BATCH + AB_TREE_FAN];
    size_t held = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t met = masks[i], first = visits[i].index * AB_TREE_FAN, seeker = visits[i].seeker;
        do {
            // Two at a time. With no bit left, it writes rubbish that is not counted.
            for (int twice = 0; twice < 2; twice++) {
                below[held] =
                    (visit){seeker, first + (uint32_t)lowest_bit(met | 1U << AB_TREE_FAN)};
                held += met != 0;
                met &= met - 1;
            }
        } while (met != 0);
        if (held >= BATCH || i + 1 == count) {
            if (!(level == 0 ? meet_items(hunt, tier, below, held)
                             : descend(hunt, tier, level - 1, below, held))) {
                return false;
            }
            held = 0;
        }
    }
    return true;
}

static void hunt_share(void *data, ab_share share) {
    const pair_hunt *hunt = data;
    const ab_tiers *tiers = hunt->tiers;
    for (size_t next = share.begin; next < share.end;) {
        visit roots[BATCH];
        size_t count = 0;
        for (; next < share.end && count < BATCH; next++) {
            uint32_t item = hunt->seekers.items[next], mark = tiers->marks[item];
            if (mark >= MARK_FIRST_TIER && (hunt->seekers.untouched_too || mark & MARK_TOUCHED)) {
                roots[count++] = (visit){item, 0};
            }
        }
        for (uint32_t tier = 0; tier < tiers->tier_count; tier++) {
            const ab_tree *tree = &tiers->trees[tier];
            if (tree->count > 0 && !descend(hunt, tier, tree->top, roots, count)) {
                return;
            }
        }
    }
}

void ab_tree_pairs(const ab_tiers *tiers, const abut_bounds *bounds, ab_seekers seekers,
                   const abut_tasks *tasks, ab_sink *sink) {
    pair_hunt hunt = {tiers, bounds, seekers, sink};
    ab_share_out(tasks, seekers.count, SEEKERS_PER_SHARE, hunt_share, &hunt);
}
