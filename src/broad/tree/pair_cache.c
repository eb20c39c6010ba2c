#include "broad/tree/pair_cache.h"

#include "base/hints.h"
#include "broad/tree/batch_search.h"

enum {
    ITEMS_PER_ROAMER = 32, // At least, which keeps the memory to about two bytes an item.
    LEAST_ROAMERS = 16,    // Fewer search the trees in next to no time.
    ROAMERS_PER_OUTSIDER = 4,
    UPKEEP_PER_ROAMER = 2, // Linking a roamer costs about as much as this many searches.
    LEAST_AGE = 4,         // Links that last fewer finds cost more than they save,
    REST_FINDS = 60        // and are not tried again for this long.
};

// A range reaches this many finds ahead, but no more than MOST_TRAVEL of the roamer's size. All
// round, it has a share of that size and of that travel to spare, for a roamer that veers.
#define FINDS_AHEAD 24.0
#define MOST_TRAVEL 3.0
#define SPARE_SHARE 0.08

static void *carve(ab_roam *roam, size_t count, size_t item_size) {
    return carve_block(roam->block, &roam->block_size, count, item_size);
}

// Shares out the block among the arrays. Without a block it only measures.
static void lay_out(ab_roam *roam, uint32_t capacity) {
    ab_tree *ranges = &roam->range_tree, *outsiders = &roam->outsider_tree;
    ranges->capacity = capacity / ITEMS_PER_ROAMER;
    outsiders->capacity = ranges->capacity / ROAMERS_PER_OUTSIDER;
    roam->block_size = 0;
    roam->ranges = carve(roam, ranges->capacity, sizeof(abut_bounds));
    roam->origins = carve(roam, ranges->capacity, sizeof(abut_vec));
    ranges->nodes = carve(roam, tree_node_count(ranges->capacity), sizeof(ab_node));
    outsiders->nodes = carve(roam, tree_node_count(outsiders->capacity), sizeof(ab_node));
    roam->range_groups = carve(roam, tree_node_count(ranges->capacity), sizeof(ab_group_set));
    roam->outsider_groups = carve(roam, tree_node_count(outsiders->capacity), sizeof(ab_group_set));
    ranges->items = carve(roam, ranges->capacity, sizeof(uint32_t));
    outsiders->items = carve(roam, outsiders->capacity, sizeof(uint32_t));
    roam->roamers = carve(roam, ranges->capacity, sizeof(uint32_t));
    roam->outsiders = carve(roam, outsiders->capacity, sizeof(uint32_t));
    roam->roles = carve(roam, capacity / AB_ROLES_PER_WORD + 1, sizeof(uint32_t));
    roam->groups = carve(roam, ranges->capacity, 1);
}

bool ab_roam_grow(ab_roam *roam, const abut_allocator *allocator, uint32_t capacity) {
    ab_roam_free(roam, allocator);
    if (capacity / ITEMS_PER_ROAMER < LEAST_ROAMERS) {
        return true;
    }
    ab_roam grown = {0};
    lay_out(&grown, capacity);
    grown.block = ab_allocate(allocator, grown.block_size, 1);
    if (!grown.block) {
        return false;
    }
    lay_out(&grown, capacity);
    memset(grown.roles, 0, (capacity / AB_ROLES_PER_WORD + 1) * sizeof *grown.roles);
    *roam = grown;
    return true;
}

void ab_roam_free(ab_roam *roam, const abut_allocator *allocator) {
    ab_release(allocator, roam->block, roam->block_size, 1);
    *roam = (ab_roam){0};
}

AB_INLINE void add_role(ab_roam *roam, uint32_t item, uint32_t role) {
    roam->roles[item / AB_ROLES_PER_WORD] |= role << item % AB_ROLES_PER_WORD * 2;
}

void ab_roam_forget(ab_roam *roam) {
    for (uint32_t i = 0; i < roam->count; i++) {
        roam->roles[roam->roamers[i] / AB_ROLES_PER_WORD] = 0;
    }
    for (uint32_t i = 0; i < roam->outsider_count; i++) {
        roam->roles[roam->outsiders[i] / AB_ROLES_PER_WORD] = 0;
    }
    roam->count = roam->outsider_count = roam->outsider_tree.count = roam->link_count = 0;
    roam->age = roam->upkeep = 0;
    roam->links = NULL;
}

static abut_bounds range_of(abut_bounds now, abut_vec pace) {
    double size = vec_largest(vec_sub(now.max, now.min)), speed = vec_largest(pace);
    double finds =
        speed * FINDS_AHEAD > size * MOST_TRAVEL ? size * MOST_TRAVEL / speed : FINDS_AHEAD;
    return bounds_grown(bounds_swept(now, vec_scale(pace, finds)),
                        (size + speed * finds) * SPARE_SHARE);
}

static void enlist(ab_roam *roam, uint32_t item, abut_bounds now, abut_vec pace) {
    add_role(roam, item, ROLE_ROAMER);
    roam->roamers[roam->count] = item;
    roam->origins[roam->count] = now.min;
    roam->ranges[roam->count++] = range_of(now, pace);
}

// Makes roamers of the touched items, and of the last roamers that got anywhere, which may only
// have paused. Those that roamed before are expected to keep their pace.
static void choose_roamers(ab_roam *roam, const ab_roam_scene *scene) {
    uint32_t before = roam->count, age = roam->age;
    uint32_t room_for_paused = roam->range_tree.capacity - scene->touched_count;
    ab_roam_forget(roam);
    for (uint32_t i = 0; i < before; i++) {
        uint32_t item = roam->roamers[i];
        if (!is_present(scene->bounds, scene->count, item)) {
            continue;
        }
        abut_vec way = vec_sub(scene->bounds[item].min, roam->origins[i]);
        bool paused = !(scene->tiers->marks[item] & MARK_TOUCHED);
        if (!paused || (room_for_paused > 0 && !vec_is_zero(way))) {
            room_for_paused -= paused;
            enlist(roam, item, scene->bounds[item], vec_scale(way, 1.0 / age));
        }
    }
    for (uint32_t i = 0; i < scene->touched_count; i++) {
        uint32_t item = scene->tiers->touched[i];
        if (role_of(roam, item) == ROLE_SETTLED && is_present(scene->bounds, scene->count, item)) {
            enlist(roam, item, scene->bounds[item], vec(0, 0));
        }
    }
}

typedef struct linker {
    ab_roam *roam;
    const ab_roam_scene *scene;
    size_t room;
    uint32_t tier;
} linker;

// Only by the table: what `confirm` says may change while a link lasts.
AB_INLINE bool may_link(const linker *job, uint32_t roamer, uint32_t other) {
    const ab_groups *groups = job->scene->groups;
    return !groups->of_item ||
           groups_may_meet(groups, (abut_pair){job->roam->roamers[roamer], other});
}

// This and the next two return false if the links may not fit.
static bool link_settled(void *context, const ab_visit *visits, size_t count) {
    const linker *job = context;
    ab_roam *roam = job->roam;
    const abut_bounds *bounds = job->scene->bounds;
    ab_visit settled[AB_MOST_VISITS];
    size_t held = 0, made = roam->link_count;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = visits[i].other;
        if (tier_holds(job->scene->tiers, job->tier, other) &&
            role_of(roam, other) == ROLE_SETTLED && may_link(job, visits[i].seeker, other)) {
            prefetch(&bounds[other]);
            settled[held++] = visits[i];
        }
    }
    for (size_t i = 0; i < held && made < job->room; i++) {
        ab_visit visit = settled[i];
        roam->links[made] =
            (ab_roam_link){bounds[visit.other], roam->roamers[visit.seeker], visit.other};
        made += really_meet(&roam->ranges[visit.seeker], &bounds[visit.other]);
    }
    roam->link_count = (uint32_t)made;
    return made < job->room;
}

static bool link_roamers(void *context, const ab_visit *visits, size_t count) {
    const linker *job = context;
    ab_roam *roam = job->roam;
    for (size_t i = 0; i < count && roam->link_count < job->room; i++) {
        uint32_t one = visits[i].seeker, other = visits[i].other;
        if (one < other && really_meet(&roam->ranges[one], &roam->ranges[other]) &&
            may_link(job, one, roam->roamers[other])) {
            roam->links[roam->link_count++] =
                (ab_roam_link){roam->ranges[other], roam->roamers[one], roam->roamers[other]};
        }
    }
    return roam->link_count < job->room;
}

static bool make_links(ab_roam *roam, const ab_roam_scene *scene) {
    ab_grid *grid = scene->grid;
    ab_tiers_file(scene->tiers, grid, scene->bounds, scene->count);
    ab_group_tiers(scene->groups, scene->tiers);
    const uint8_t *of_item = scene->groups->of_item;
    for (uint32_t i = 0; of_item && i < roam->count; i++) {
        roam->groups[i] = of_item[roam->roamers[i]];
    }
    roam->links = grid->stamps.items; // Building a tree leaves these alone.
    linker job = {roam, scene, grid->stamps.capacity * sizeof(ab_stamp) / sizeof(ab_roam_link), 0};
    ab_tree_walker walk = {NULL,
                           roam->ranges,
                           link_settled,
                           &job,
                           of_item ? roam->groups : NULL,
                           scene->groups->meets};
    for (; job.tier < scene->tiers->tier_count; job.tier++) {
        walk.tree = &scene->tiers->trees[job.tier];
        if (!ab_tree_walk(&walk, NULL, roam->count)) {
            return false;
        }
    }
    ab_tree *tree = &roam->range_tree;
    for (tree->count = 0; tree->count < roam->count; tree->count++) {
        tree->items[tree->count] = tree->count;
    }
    tiers_build_tree(tree, roam->ranges, grid);
    if (of_item) {
        ab_group_nodes(tree, roam->groups, roam->range_groups);
    }
    walk.tree = tree;
    walk.arrive = link_roamers;
    return ab_tree_walk(&walk, NULL, roam->count);
}

// This and the next return false if there are too many outsiders.
static bool add_outsider(ab_roam *roam, uint32_t item) {
    if (roam->outsider_count == roam->count / ROAMERS_PER_OUTSIDER) {
        return false;
    }
    add_role(roam, item, ROLE_OUTSIDER);
    roam->outsiders[roam->outsider_count++] = item;
    return true;
}

AB_INLINE bool lies_within(const abut_bounds *box, const abut_bounds *range) {
    abut_bounds reversed = {box->max, box->min};
    return really_meet(&reversed, range);
}

static bool find_outsiders(ab_roam *roam, const ab_roam_scene *scene) {
    const uint8_t *of_item = scene->groups->of_item;
    for (uint32_t i = 0; i < scene->touched_count; i++) {
        uint32_t item = scene->tiers->touched[i];
        if (role_of(roam, item) == ROLE_SETTLED && !add_outsider(roam, item)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < roam->count; i++) {
        uint32_t item = roam->roamers[i];
        if (AB_RARELY(item >= scene->count ||
                      !lies_within(&scene->bounds[item], &roam->ranges[i]) ||
                      (of_item && of_item[item] != roam->groups[i])) &&
            role_of(roam, item) == ROLE_ROAMER && !add_outsider(roam, item)) {
            return false;
        }
    }
    ab_tree *tree = &roam->outsider_tree;
    tree->count = 0;
    for (uint32_t i = 0; i < roam->outsider_count; i++) {
        tree->items[tree->count] = roam->outsiders[i];
        tree->count += is_present(scene->bounds, scene->count, roam->outsiders[i]);
    }
    tiers_build_tree(tree, scene->bounds, scene->grid);
    if (of_item) {
        ab_group_nodes(tree, of_item, roam->outsider_groups);
        ab_group_tiers(scene->groups, scene->tiers); // A query may have rebuilt one.
    }
    // Roamers that have mostly stopped are a burden too.
    roam->upkeep += roam->outsider_count;
    roam->upkeep += scene->touched_count < roam->count / 2 ? roam->count / LEAST_AGE : 0;
    return roam->upkeep <= roam->count * UPKEEP_PER_ROAMER;
}

static bool give_up(ab_roam *roam, uint32_t rest) {
    ab_roam_forget(roam);
    roam->rest = rest;
    return false;
}

bool ab_roam_follow(ab_roam *roam, const ab_roam_scene *scene) {
    if (roam->rest > 0 || scene->touched_count < LEAST_ROAMERS ||
        scene->touched_count > roam->range_tree.capacity) {
        return give_up(roam, roam->rest - (roam->rest > 0));
    }
    roam->age += roam->age < UINT32_MAX;
    if (roam->links && find_outsiders(roam, scene)) {
        return true;
    }
    if (roam->links && roam->age < LEAST_AGE) {
        return give_up(roam, REST_FINDS);
    }
    bool paces_known = roam->count > 0;
    choose_roamers(roam, scene);
    return paces_known && (make_links(roam, scene) || give_up(roam, REST_FINDS));
}
