// Chooses the tracked items and their fat bounds, caches their pairs, and decides when to rebuild
// the cache or do without it.
#include "broad/tree/pair_cache.h"

#include "base/hints.h"
#include "broad/tree/batch_search.h"

enum {
    // At most one item in 32 is tracked, which keeps the memory to about two bytes per item.
    ITEMS_PER_TRACKED = 32,
    // Fewer moving items than this search the trees quickly enough with no cache.
    LEAST_TRACKED = 16,
    TRACKED_PER_ESCAPED = 4,
    SEARCHES_PER_TRACKED = 2,  // Caching one item's pairs costs about this many searches.
    LEAST_CACHE_AGE = 4,       // A cache that lasts fewer updates costs more than it saves.
    UPDATES_WITHOUT_CACHE = 60 // After such a cache, this many updates go without one.
};

// Fat bounds cover an item's predicted path for UPDATES_AHEAD updates, but for no more than
// MOST_FAT_TRAVEL times its size. In case the item veers, they also have a margin all round:
// FAT_MARGIN times the sum of its size and that path's length.
#define UPDATES_AHEAD 24.0
#define MOST_FAT_TRAVEL 3.0
#define FAT_MARGIN 0.08

static void *carve_cache(ab_pair_cache *cache, size_t count, size_t item_size) {
    return carve_block(cache->block, &cache->block_size, count, item_size);
}

// Divides the block among the arrays. With a null block, it only sets `block_size`.
static void lay_out_cache(ab_pair_cache *cache, uint32_t capacity) {
    ab_tree *fat_bounds = &cache->fat_tree, *escaped = &cache->escaped_tree;
    fat_bounds->capacity = capacity / ITEMS_PER_TRACKED;
    escaped->capacity = fat_bounds->capacity / TRACKED_PER_ESCAPED;
    cache->block_size = 0;
    cache->fat_bounds = carve_cache(cache, fat_bounds->capacity, sizeof(abut_bounds));
    cache->origins = carve_cache(cache, fat_bounds->capacity, sizeof(abut_vec));
    fat_bounds->nodes = carve_cache(cache, tree_node_count(fat_bounds->capacity), sizeof(ab_node));
    escaped->nodes = carve_cache(cache, tree_node_count(escaped->capacity), sizeof(ab_node));
    cache->fat_groups =
        carve_cache(cache, tree_node_count(fat_bounds->capacity), sizeof(ab_group_set));
    cache->escaped_groups =
        carve_cache(cache, tree_node_count(escaped->capacity), sizeof(ab_group_set));
    fat_bounds->items = carve_cache(cache, fat_bounds->capacity, sizeof(uint32_t));
    escaped->items = carve_cache(cache, escaped->capacity, sizeof(uint32_t));
    cache->tracked_items = carve_cache(cache, fat_bounds->capacity, sizeof(uint32_t));
    cache->escaped = carve_cache(cache, escaped->capacity, sizeof(uint32_t));
    cache->roles = carve_cache(cache, capacity / AB_ROLES_PER_WORD + 1, sizeof(uint32_t));
    cache->groups = carve_cache(cache, fat_bounds->capacity, 1);
}

bool ab_pair_cache_grow(ab_pair_cache *cache, const abut_allocator *allocator, uint32_t capacity) {
    ab_pair_cache_free(cache, allocator);
    if (capacity / ITEMS_PER_TRACKED < LEAST_TRACKED) {
        return true;
    }
    ab_pair_cache grown = {0};
    lay_out_cache(&grown, capacity);
    grown.block = ab_allocate(allocator, grown.block_size, 1);
    if (!grown.block) {
        return false;
    }
    lay_out_cache(&grown, capacity);
    memset(grown.roles, 0, (capacity / AB_ROLES_PER_WORD + 1) * sizeof *grown.roles);
    *cache = grown;
    return true;
}

void ab_pair_cache_free(ab_pair_cache *cache, const abut_allocator *allocator) {
    ab_release(allocator, cache->block, cache->block_size, 1);
    *cache = (ab_pair_cache){0};
}

AB_INLINE void add_role(ab_pair_cache *cache, uint32_t item, uint32_t role) {
    cache->roles[item / AB_ROLES_PER_WORD] |= role << item % AB_ROLES_PER_WORD * 2;
}

void ab_pair_cache_forget(ab_pair_cache *cache) {
    for (uint32_t i = 0; i < cache->count; i++) {
        cache->roles[cache->tracked_items[i] / AB_ROLES_PER_WORD] = 0;
    }
    for (uint32_t i = 0; i < cache->escaped_count; i++) {
        cache->roles[cache->escaped[i] / AB_ROLES_PER_WORD] = 0;
    }
    cache->count = cache->escaped_count = cache->escaped_tree.count = cache->pair_count = 0;
    cache->age = cache->searches = 0;
    cache->pairs = NULL;
}

static abut_bounds fat_bounds_of(abut_bounds now, abut_vec velocity) {
    double size = vec_largest(vec_sub(now.max, now.min)), speed = vec_largest(velocity);
    double updates = speed * UPDATES_AHEAD > size * MOST_FAT_TRAVEL ? size * MOST_FAT_TRAVEL / speed
                                                                    : UPDATES_AHEAD;
    return bounds_grown(bounds_swept(now, vec_scale(velocity, updates)),
                        (size + speed * updates) * FAT_MARGIN);
}

static void track_item(ab_pair_cache *cache, uint32_t item, abut_bounds now, abut_vec velocity) {
    add_role(cache, item, ROLE_TRACKED);
    cache->tracked_items[cache->count] = item;
    cache->origins[cache->count] = now.min;
    cache->fat_bounds[cache->count++] = fat_bounds_of(now, velocity);
}

// Tracks the moved items. While there is room, it also keeps tracking items that moved since the
// last rebuild but not in this update, as they may only have paused. An item that was tracked
// before is expected to keep its average velocity.
static void choose_tracked_items(ab_pair_cache *cache, const ab_cache_scene *scene) {
    uint32_t before = cache->count, age = cache->age;
    uint32_t room_for_paused = cache->fat_tree.capacity - scene->moved_count;
    ab_pair_cache_forget(cache);
    for (uint32_t i = 0; i < before; i++) {
        uint32_t item = cache->tracked_items[i];
        if (!item_is_present(scene->bounds, scene->count, item)) {
            continue;
        }
        abut_vec travel = vec_sub(scene->bounds[item].min, cache->origins[i]);
        bool paused = !(scene->forest->marks[item] & MARK_MOVED);
        if (!paused || (room_for_paused > 0 && !vec_is_zero(travel))) {
            room_for_paused -= paused;
            track_item(cache, item, scene->bounds[item], vec_scale(travel, 1.0 / age));
        }
    }
    for (uint32_t i = 0; i < scene->moved_count; i++) {
        uint32_t item = scene->forest->moved[i];
        if (role_of(cache, item) == ROLE_STILL &&
            item_is_present(scene->bounds, scene->count, item)) {
            track_item(cache, item, scene->bounds[item], vec(0, 0));
        }
    }
}

typedef struct cache_builder {
    ab_pair_cache *cache;
    const ab_cache_scene *scene;
    size_t room;
    uint32_t tree_index;
} cache_builder;

// Whether the table of groups allows a pair. The groups' `confirm` is not asked, since its answer
// may change while the pair is cached.
AB_INLINE bool may_cache_pair(const cache_builder *job, uint32_t tracked, uint32_t other) {
    const ab_groups *groups = job->scene->groups;
    return !groups->of_item ||
           groups_may_meet(groups, (abut_pair){job->cache->tracked_items[tracked], other});
}

// Caches the pairs between tracked items and still ones. Returns false if the room for pairs is
// full.
static bool cache_pairs_with_still(void *context, const ab_candidate *candidates, size_t count) {
    const cache_builder *job = context;
    ab_pair_cache *cache = job->cache;
    const abut_bounds *bounds = job->scene->bounds;
    ab_candidate still[AB_MOST_CANDIDATES];
    size_t held = 0, made = cache->pair_count;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = candidates[i].other;
        if (tree_holds(job->scene->forest, job->tree_index, other) &&
            role_of(cache, other) == ROLE_STILL &&
            may_cache_pair(job, candidates[i].query, other)) {
            prefetch(&bounds[other]);
            still[held++] = candidates[i];
        }
    }
    for (size_t i = 0; i < held && made < job->room; i++) {
        ab_candidate visit = still[i];
        cache->pairs[made] =
            (ab_cached_pair){bounds[visit.other], cache->tracked_items[visit.query], visit.other};
        made += bounds_meet_branchless(&cache->fat_bounds[visit.query], &bounds[visit.other]);
    }
    cache->pair_count = (uint32_t)made;
    return made < job->room;
}

// Caches the pairs of two tracked items. Returns false if the room for pairs is full.
static bool cache_pairs_of_tracked(void *context, const ab_candidate *candidates, size_t count) {
    const cache_builder *job = context;
    ab_pair_cache *cache = job->cache;
    for (size_t i = 0; i < count && cache->pair_count < job->room; i++) {
        uint32_t one = candidates[i].query, other = candidates[i].other;
        if (one < other &&
            bounds_meet_branchless(&cache->fat_bounds[one], &cache->fat_bounds[other]) &&
            may_cache_pair(job, one, cache->tracked_items[other])) {
            cache->pairs[cache->pair_count++] = (ab_cached_pair){
                cache->fat_bounds[other], cache->tracked_items[one], cache->tracked_items[other]};
        }
    }
    return cache->pair_count < job->room;
}

// Caches every pair that the fat bounds allow. Returns false if they do not fit.
static bool cache_all_pairs(ab_pair_cache *cache, const ab_cache_scene *scene) {
    ab_grid *grid = scene->grid;
    ab_forest_update(scene->forest, grid, scene->bounds, scene->count);
    ab_group_forest(scene->groups, scene->forest);
    const uint8_t *of_item = scene->groups->of_item;
    for (uint32_t i = 0; of_item && i < cache->count; i++) {
        cache->groups[i] = of_item[cache->tracked_items[i]];
    }
    // Tree builds borrow other arrays of the grid, never this one.
    cache->pairs = grid->packed.items;
    cache_builder job = {
        cache, scene, grid->packed.capacity * sizeof(ab_packed_bounds) / sizeof(ab_cached_pair), 0};
    ab_batch_search batch = {NULL,
                             cache->fat_bounds,
                             cache_pairs_with_still,
                             &job,
                             of_item ? cache->groups : NULL,
                             scene->groups->meets};
    for (; job.tree_index < scene->forest->tree_count; job.tree_index++) {
        batch.tree = &scene->forest->trees[job.tree_index];
        if (!ab_search_tree_batch(&batch, NULL, cache->count)) {
            return false;
        }
    }
    ab_tree *tree = &cache->fat_tree;
    for (tree->count = 0; tree->count < cache->count; tree->count++) {
        tree->items[tree->count] = tree->count;
    }
    build_tree_in_scratch(tree, cache->fat_bounds, grid);
    if (of_item) {
        ab_group_nodes(tree, cache->groups, cache->fat_groups);
    }
    batch.tree = tree;
    batch.report = cache_pairs_of_tracked;
    return ab_search_tree_batch(&batch, NULL, cache->count);
}

// Returns false if too many items have escaped.
static bool add_escaped(ab_pair_cache *cache, uint32_t item) {
    if (cache->escaped_count == cache->count / TRACKED_PER_ESCAPED) {
        return false;
    }
    add_role(cache, item, ROLE_ESCAPED);
    cache->escaped[cache->escaped_count++] = item;
    return true;
}

AB_INLINE bool bounds_lie_within(const abut_bounds *box, const abut_bounds *fat) {
    abut_bounds reversed = {box->max, box->min};
    return bounds_meet_branchless(&reversed, fat);
}

// Lists the escaped items, and builds their tree. Returns false if the cache should be rebuilt.
static bool find_escaped(ab_pair_cache *cache, const ab_cache_scene *scene) {
    const uint8_t *of_item = scene->groups->of_item;
    for (uint32_t i = 0; i < scene->moved_count; i++) {
        uint32_t item = scene->forest->moved[i];
        if (role_of(cache, item) == ROLE_STILL && !add_escaped(cache, item)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < cache->count; i++) {
        uint32_t item = cache->tracked_items[i];
        if (AB_RARELY(item >= scene->count ||
                      !bounds_lie_within(&scene->bounds[item], &cache->fat_bounds[i]) ||
                      (of_item && of_item[item] != cache->groups[i])) &&
            role_of(cache, item) == ROLE_TRACKED && !add_escaped(cache, item)) {
            return false;
        }
    }
    ab_tree *tree = &cache->escaped_tree;
    tree->count = 0;
    for (uint32_t i = 0; i < cache->escaped_count; i++) {
        tree->items[tree->count] = cache->escaped[i];
        tree->count += item_is_present(scene->bounds, scene->count, cache->escaped[i]);
    }
    build_tree_in_scratch(tree, scene->bounds, scene->grid);
    if (of_item) {
        ab_group_nodes(tree, of_item, cache->escaped_groups);
        // A region search may have rebuilt a tree.
        ab_group_forest(scene->groups, scene->forest);
    }
    // Testing the cached pairs of items that have stopped is wasted too, so count that when over
    // half are still.
    cache->searches += cache->escaped_count;
    cache->searches += scene->moved_count < cache->count / 2 ? cache->count / LEAST_CACHE_AGE : 0;
    return cache->searches <= cache->count * SEARCHES_PER_TRACKED;
}

static bool drop_pair_cache(ab_pair_cache *cache, uint32_t updates_to_skip) {
    ab_pair_cache_forget(cache);
    cache->updates_to_skip = updates_to_skip;
    return false;
}

bool ab_pair_cache_update(ab_pair_cache *cache, const ab_cache_scene *scene) {
    if (cache->updates_to_skip > 0 || scene->moved_count < LEAST_TRACKED ||
        scene->moved_count > cache->fat_tree.capacity) {
        return drop_pair_cache(cache, cache->updates_to_skip - (cache->updates_to_skip > 0));
    }
    cache->age += cache->age < UINT32_MAX;
    if (cache->pairs && find_escaped(cache, scene)) {
        return true;
    }
    if (cache->pairs && cache->age < LEAST_CACHE_AGE) {
        return drop_pair_cache(cache, UPDATES_WITHOUT_CACHE);
    }
    bool velocities_known = cache->count > 0;
    choose_tracked_items(cache, scene);
    return velocities_known &&
           (cache_all_pairs(cache, scene) || drop_pair_cache(cache, UPDATES_WITHOUT_CACHE));
}
