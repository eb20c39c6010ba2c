#include "broad/tree/tree_pairs.h"

#include "base/tasks/parallel_for.h"
#include "broad/tree/batch_search.h"

enum { SEEKERS_PER_SHARE = 512 };

typedef struct pair_hunt {
    const ab_tiers *tiers;
    const abut_bounds *bounds;
    ab_seekers seekers;
    ab_sink *sink;
    uint32_t tier;
} pair_hunt;

// False once the search is past its limit.
static bool meet_items(void *context, const ab_visit *visits, size_t count) {
    const pair_hunt *hunt = context;
    const uint8_t *marks = hunt->tiers->marks;
    uint32_t seeks = hunt->seekers.untouched_too ? MARK_TOUCHED : 0;
    abut_pair pairs[AB_MOST_VISITS] = {{0}};
    size_t likely = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t seeker = visits[i].seeker, other = visits[i].other;
        // Of two seekers, the lower finds the pair.
        uint32_t yields = (marks[other] | seeks) & (other <= seeker);
        pairs[likely] = pair_of(seeker, other);
        likely += ((marks[other] & ~(uint32_t)MARK_TOUCHED) | yields) == tier_mark(hunt->tier);
    }
    return hand_in_meeting(hunt->sink, hunt->bounds, pairs, likely);
}

static void hunt_share(void *data, ab_share share) {
    pair_hunt hunt = *(const pair_hunt *)data;
    const ab_tiers *tiers = hunt.tiers;
    const ab_groups *groups = hunt.sink->groups;
    for (size_t next = share.begin; next < share.end;) {
        uint32_t seekers[AB_WALK_BATCH];
        size_t count = 0;
        for (; next < share.end && count < AB_WALK_BATCH; next++) {
            uint32_t item = hunt.seekers.items[next], mark = tiers->marks[item];
            if (mark >= MARK_FIRST_TIER && (hunt.seekers.untouched_too || mark & MARK_TOUCHED)) {
                seekers[count++] = item;
            }
        }
        for (hunt.tier = 0; hunt.tier < tiers->tier_count; hunt.tier++) {
            ab_tree_walker walk = {&tiers->trees[hunt.tier], hunt.bounds,  meet_items, &hunt,
                                   groups->of_item,          groups->meets};
            if (!ab_tree_walk(&walk, seekers, count)) {
                return;
            }
        }
    }
}

void ab_tree_pairs(const ab_tiers *tiers, const abut_bounds *bounds, ab_seekers seekers,
                   const abut_tasks *tasks, ab_sink *sink) {
    pair_hunt hunt = {tiers, bounds, seekers, sink, 0};
    ab_share_out(tasks, seekers.count, SEEKERS_PER_SHARE, hunt_share, &hunt);
}
