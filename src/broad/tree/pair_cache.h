// A pair cache with fat bounds, for a few items that keep moving among many still ones.
//
// Each moving item is tracked: it gets fat bounds, which cover where it is heading. One tree search
// lists everything that overlaps the fat bounds as a cached pair, and later updates test only those
// pairs. An item has escaped if it leaves its fat bounds or its filter group, or moves without
// being tracked. An escaped item's cached pairs are void, and it searches the trees on every
// update. Once those searches have cost enough, the cache is rebuilt.
#ifndef ABUT_BROAD_TREE_PAIR_CACHE_H
#define ABUT_BROAD_TREE_PAIR_CACHE_H

#include "broad/pair_sink.h"
#include "broad/tree/forest.h"

// An item's role takes two bits. A tracked item that has escaped has both bits set.
enum { ROLE_STILL = 0, ROLE_TRACKED = 1, ROLE_ESCAPED = 2, AB_ROLES_PER_WORD = 16 };

typedef struct ab_cached_pair {
    abut_bounds box; // The bounds of `other`, or its fat bounds if it is tracked too.
    uint32_t tracked, other;
} ab_cached_pair;

typedef struct ab_pair_cache {
    uint32_t *roles, *tracked_items, *escaped;
    abut_bounds *fat_bounds; // The fat bounds of each tracked item.
    abut_vec *origins;       // Where each tracked item was `age` updates ago.
    uint8_t *groups;         // Each tracked item's filter group when the cache was built.
    // The groups under the nodes of the two trees below.
    ab_group_set *fat_groups, *escaped_groups;
    // These borrow the grid's memory. Null during the first update, which only measures the items'
    // velocities.
    ab_cached_pair *pairs;
    // A tree of the fat bounds. Its items are indices into `tracked_items`.
    ab_tree fat_tree;
    ab_tree escaped_tree;
    uint32_t count, escaped_count, pair_count;
    uint32_t age;
    uint32_t searches;        // The searches by escaped items since the cache was built.
    uint32_t updates_to_skip; // How many more updates skip the cache, after one that did not pay.
    void *block;              // One allocation that holds every array but `pairs`.
    size_t block_size;
} ab_pair_cache;

// The input of one update. The forest's list of moved items must be complete.
typedef struct ab_cache_scene {
    ab_forest *forest;
    ab_grid *grid;
    const ab_groups *groups;
    const abut_bounds *bounds;
    uint32_t count, moved_count;
} ab_cache_scene;

// Empties the cache, and makes room for a scene of `capacity` items. Returns false if memory ran
// out.
bool ab_pair_cache_grow(ab_pair_cache *cache, const abut_allocator *allocator, uint32_t capacity);

void ab_pair_cache_free(ab_pair_cache *cache, const abut_allocator *allocator);

// Empties the cache. This must be called when the grid is rebuilt, or when items change without
// ab_pair_cache_update() seeing it.
void ab_pair_cache_forget(ab_pair_cache *cache);

// Brings the cache up to date with the moved items. Returns false if the cache cannot serve this
// update, so that the pairs must be found another way.
bool ab_pair_cache_update(ab_pair_cache *cache, const ab_cache_scene *scene);

AB_INLINE uint32_t role_of(const ab_pair_cache *cache, uint32_t item) {
    return cache->roles[item / AB_ROLES_PER_WORD] >> item % AB_ROLES_PER_WORD * 2 & 3;
}

#endif
