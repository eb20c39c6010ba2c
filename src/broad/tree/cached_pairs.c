// Finds an update's pairs from the pair cache.
//
// Escaped items search the trees, and then every cached pair is tested against the present bounds.
// Each function here that returns a bool returns false once the sink is past its limit.
#include "broad/tree/cached_pairs.h"

#include "base/hints.h"
#include "broad/tree/batch_search.h"

typedef struct cache_search {
    const ab_pair_cache *cache;
    const ab_cache_scene *scene;
    ab_sink *sink;
    uint32_t tree_index;
} cache_search;

AB_INLINE bool either_moved(const cache_search *search, uint32_t one, uint32_t other) {
    const uint8_t *marks = search->scene->forest->marks;
    return marks[one] & MARK_MOVED || marks[other] & MARK_MOVED;
}

// Tests the next batch of cached pairs.
static bool test_cached_pairs(const cache_search *search, const ab_cached_pair *cached,
                              size_t cached_left) {
    enum { CACHED_PAIRS_AHEAD = 32 };
    size_t count = cached_left < AB_QUERY_BATCH ? cached_left : AB_QUERY_BATCH;
    const ab_pair_cache *cache = search->cache;
    const abut_bounds *bounds = search->scene->bounds;
    // A tracked item past this index was removed, and counts as escaped.
    uint32_t last_item = search->scene->count - 1;
    abut_pair pairs[AB_QUERY_BATCH];
    size_t likely = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        prefetch(&cached[cached_left - i > CACHED_PAIRS_AHEAD ? i + CACHED_PAIRS_AHEAD : i]);
        uint32_t tracked = cached[i].tracked;
        pairs[likely] = (abut_pair){tracked, cached[i].other};
        likely += bounds_meet_branchless(&bounds[tracked < last_item ? tracked : last_item],
                                         &cached[i].box);
    }
    for (size_t i = 0; i < likely; i++) {
        uint32_t tracked = pairs[i].a, other = pairs[i].b, role = role_of(cache, other);
        if (!((role_of(cache, tracked) | role) & ROLE_ESCAPED) &&
            either_moved(search, tracked, other) &&
            (role == ROLE_STILL || bounds_meet_branchless(&bounds[tracked], &bounds[other]))) {
            pairs[found++] = ordered_pair(tracked, other);
        }
    }
    return sink_add(search->sink, pairs, ab_filter_pairs(search->sink->groups, pairs, found));
}

// Adds the pairs between escaped items and the items of one role, from a search of the tree that
// holds that role.
AB_INLINE bool add_pairs_with_role(const cache_search *search, uint32_t role,
                                   const ab_candidate *candidates, size_t count) {
    abut_pair pairs[AB_MOST_CANDIDATES];
    size_t likely = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t query = candidates[i].query;
        uint32_t other = role == ROLE_TRACKED ? search->cache->tracked_items[candidates[i].other]
                                              : candidates[i].other;
        bool wanted = role == ROLE_ESCAPED ? query < other : role_of(search->cache, other) == role;
        if (wanted && either_moved(search, query, other) &&
            (role != ROLE_STILL || tree_holds(search->scene->forest, search->tree_index, other))) {
            pairs[likely++] = ordered_pair(query, other);
        }
    }
    return sink_add_overlapping(search->sink, search->scene->bounds, pairs, likely);
}

static bool add_pairs_with_still(void *search, const ab_candidate *candidates, size_t count) {
    return add_pairs_with_role(search, ROLE_STILL, candidates, count);
}

static bool add_pairs_with_tracked(void *search, const ab_candidate *candidates, size_t count) {
    return add_pairs_with_role(search, ROLE_TRACKED, candidates, count);
}

static bool add_pairs_with_escaped(void *search, const ab_candidate *candidates, size_t count) {
    return add_pairs_with_role(search, ROLE_ESCAPED, candidates, count);
}

static bool search_with_escaped(cache_search *search, const ab_tree *tree,
                                bool (*report)(void *search, const ab_candidate *candidates,
                                               size_t count)) {
    const ab_tree *escaped = &search->cache->escaped_tree;
    const ab_groups *groups = search->scene->groups;
    return ab_search_tree_batch(&(ab_batch_search){tree, search->scene->bounds, report, search,
                                                   groups->of_item, groups->meets},
                                escaped->items, escaped->count);
}

void ab_find_cached_pairs(const ab_pair_cache *cache, const ab_cache_scene *scene, ab_sink *sink) {
    cache_search search = {cache, scene, sink, 0};
    bool going = search_with_escaped(&search, &cache->fat_tree, add_pairs_with_tracked) &&
                 search_with_escaped(&search, &cache->escaped_tree, add_pairs_with_escaped);
    for (; going && search.tree_index < scene->forest->tree_count; search.tree_index++) {
        going = search_with_escaped(&search, &scene->forest->trees[search.tree_index],
                                    add_pairs_with_still);
    }
    for (size_t first = 0; going && first < cache->pair_count; first += AB_QUERY_BATCH) {
        going = test_cached_pairs(&search, cache->pairs + first, cache->pair_count - first);
    }
}
