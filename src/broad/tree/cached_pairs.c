// The pairs of roamers and outsiders.
#include "broad/tree/pair_cache.h"

#include "base/hints.h"
#include "broad/tree/batch_search.h"

typedef struct roam_hunt {
    const ab_roam *roam;
    const ab_roam_scene *scene;
    ab_sink *sink;
    uint32_t tier;
} roam_hunt;

AB_INLINE bool either_touched(const roam_hunt *hunt, uint32_t one, uint32_t other) {
    const uint8_t *marks = hunt->scene->tiers->marks;
    return marks[one] & MARK_TOUCHED || marks[other] & MARK_TOUCHED;
}

// Each of these returns false once the search is past its limit.
static bool try_links(const roam_hunt *hunt, const ab_roam_link *links, size_t links_left) {
    enum { AHEAD = 32 };
    size_t count = links_left < AB_WALK_BATCH ? links_left : AB_WALK_BATCH;
    const ab_roam *roam = hunt->roam;
    const abut_bounds *bounds = hunt->scene->bounds;
    uint32_t last_item = hunt->scene->count - 1; // A roamer beyond it is an outsider.
    abut_pair pairs[AB_WALK_BATCH];
    size_t likely = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        prefetch(&links[links_left - i > AHEAD ? i + AHEAD : i]);
        uint32_t roamer = links[i].roamer;
        pairs[likely] = (abut_pair){roamer, links[i].other};
        likely += really_meet(&bounds[roamer < last_item ? roamer : last_item], &links[i].box);
    }
    for (size_t i = 0; i < likely; i++) {
        uint32_t roamer = pairs[i].a, other = pairs[i].b, role = role_of(roam, other);
        if (!((role_of(roam, roamer) | role) & ROLE_OUTSIDER) &&
            either_touched(hunt, roamer, other) &&
            (role == ROLE_SETTLED || really_meet(&bounds[roamer], &bounds[other]))) {
            pairs[found++] = pair_of(roamer, other);
        }
    }
    return hand_in(hunt->sink, pairs, ab_filter_pairs(hunt->sink->groups, pairs, found));
}

// Outsiders meet the items of one role, in the tree that holds those.
AB_INLINE bool meet_role(const roam_hunt *hunt, uint32_t role, const ab_visit *visits,
                         size_t count) {
    abut_pair pairs[AB_MOST_VISITS];
    size_t likely = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t seeker = visits[i].seeker;
        uint32_t other =
            role == ROLE_ROAMER ? hunt->roam->roamers[visits[i].other] : visits[i].other;
        bool wanted = role == ROLE_OUTSIDER ? seeker < other : role_of(hunt->roam, other) == role;
        if (wanted && either_touched(hunt, seeker, other) &&
            (role != ROLE_SETTLED || tier_holds(hunt->scene->tiers, hunt->tier, other))) {
            pairs[likely++] = pair_of(seeker, other);
        }
    }
    return hand_in_meeting(hunt->sink, hunt->scene->bounds, pairs, likely);
}

static bool meet_settled(void *hunt, const ab_visit *visits, size_t count) {
    return meet_role(hunt, ROLE_SETTLED, visits, count);
}

static bool meet_roamers(void *hunt, const ab_visit *visits, size_t count) {
    return meet_role(hunt, ROLE_ROAMER, visits, count);
}

static bool meet_outsiders(void *hunt, const ab_visit *visits, size_t count) {
    return meet_role(hunt, ROLE_OUTSIDER, visits, count);
}

static bool seek_in(roam_hunt *hunt, const ab_tree *tree,
                    bool (*arrive)(void *hunt, const ab_visit *visits, size_t count)) {
    const ab_tree *outsiders = &hunt->roam->outsider_tree;
    const ab_groups *groups = hunt->scene->groups;
    return ab_tree_walk(
        &(ab_tree_walker){tree, hunt->scene->bounds, arrive, hunt, groups->of_item, groups->meets},
        outsiders->items, outsiders->count);
}

void ab_roam_pairs(const ab_roam *roam, const ab_roam_scene *scene, ab_sink *sink) {
    roam_hunt hunt = {roam, scene, sink, 0};
    bool going = seek_in(&hunt, &roam->range_tree, meet_roamers) &&
                 seek_in(&hunt, &roam->outsider_tree, meet_outsiders);
    for (; going && hunt.tier < scene->tiers->tier_count; hunt.tier++) {
        going = seek_in(&hunt, &scene->tiers->trees[hunt.tier], meet_settled);
    }
    for (size_t first = 0; going && first < roam->link_count; first += AB_WALK_BATCH) {
        going = try_links(&hunt, roam->links + first, roam->link_count - first);
    }
}
