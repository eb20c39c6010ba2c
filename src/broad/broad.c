// Chooses how an update finds its pairs (grid, trees, pair cache or brute force), runs that search,
// and sorts the result.
#include "broad/broad.h"

#include "base/error.h"
#include "base/tasks/parallel_for.h"
#include "broad/grid/build_grid.h"
#include "broad/grid/grid_pairs.h"
#include "broad/pair_sort.h"
#include "broad/tree/cached_pairs.h"
#include "broad/tree/tree_pairs.h"

// A packed crowd has about four pairs per item, so only a pile-up reaches the default limit.
enum { DEFAULT_PAIRS = 1 << 20, DEFAULT_PAIRS_PER_ITEM = 16 };

// After the grid has proved too slow, this many updates go straight to the trees.
enum { UPDATES_WITHOUT_GRID = 31 };

enum { LEAST_BROAD_CAPACITY = 64 };

typedef enum pair_method { BY_BRUTE_FORCE, BY_GRID, BY_TREE, BY_PAIR_CACHE } pair_method;

typedef struct pair_request {
    const abut_bounds *bounds;
    uint32_t count;
    size_t limit;
    bool all; // If false, only the pairs with a moved item are wanted.
} pair_request;

abut_status ab_broad_check(const abut_broad_desc *desc, abut_error *error) {
    if ((unsigned)desc->kind > ABUT_BROAD_TREE) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "kind: %d is not a kind of broad phase",
                       (int)desc->kind);
    }
    abut_status status = ab_blame(error, check_size(desc->cell_size), "cell_size");
    if (status == ABUT_OK) {
        status = ab_check_tasks(&desc->tasks, error);
    }
    return status == ABUT_OK ? ab_check_allocator(&desc->allocator, error) : status;
}

void ab_broad_free(abut_broad *broad) {
    ab_grid_free(&broad->grid, &broad->desc.allocator);
    ab_pair_cache_free(&broad->pair_cache, &broad->desc.allocator);
    ab_forest_free(&broad->forest, &broad->desc.allocator);
    ab_groups_free(&broad->groups, &broad->desc.allocator);
    ab_array_free(&broad->desc.allocator, &broad->last_bounds, sizeof(abut_bounds));
    ab_array_free(&broad->desc.allocator, &broad->last_pairs, sizeof(abut_pair));
    ab_array_free(&broad->desc.allocator, &broad->pairs, sizeof(abut_pair));
    ab_array_free(&broad->desc.allocator, &broad->found, sizeof(abut_pair));
}

size_t ab_broad_limit(const abut_broad *broad, size_t count) {
    uint64_t limit = broad->desc.max_pairs;
    if (limit == 0) {
        limit = (uint64_t)count * DEFAULT_PAIRS_PER_ITEM;
        limit = limit > DEFAULT_PAIRS ? limit : DEFAULT_PAIRS;
    }
    return limit < AB_MOST_PAIRS ? (size_t)limit : AB_MOST_PAIRS;
}

bool ab_broad_reserve(abut_broad *broad, uint32_t count) {
    uint32_t had = broad->forest.capacity;
    if (count <= had && had > 0) {
        return true;
    }
    uint32_t capacity = count > LEAST_BROAD_CAPACITY ? count : LEAST_BROAD_CAPACITY;
    return ab_pair_cache_grow(&broad->pair_cache, &broad->desc.allocator, capacity) &&
           ab_grid_reserve(&broad->grid, &broad->desc.allocator, capacity) &&
           ab_forest_grow(&broad->forest, &broad->desc.allocator, capacity);
}

bool ab_broad_reserve_groups(abut_broad *broad) {
    if (!broad->groups.of_item) {
        ab_pair_cache_forget(&broad->pair_cache);
    }
    return ab_groups_reserve(&broad->groups, &broad->desc.allocator, &broad->forest);
}

void ab_broad_clear_moved(abut_broad *broad) {
    uint8_t *marks = broad->forest.marks;
    if (broad_lists_moved(broad)) {
        for (uint32_t i = 0; i < broad->moved_count; i++) {
            marks[broad->forest.moved[i]] &= (uint8_t)~MARK_MOVED;
        }
    } else {
        for (size_t i = 0, count = broad->forest.capacity; i < count; i++) {
            marks[i] &= (uint8_t)~MARK_MOVED;
        }
        // So many items moved that a tree built in this frame would be out of date already. So let
        // the next frame's first searches try every item again.
        atomic_store(&broad->forest.full_scans, 0);
    }
    broad->moved_count = 0;
}

void ab_broad_reset(abut_broad *broad) {
    ab_broad_clear_moved(broad);
    ab_pair_cache_forget(&broad->pair_cache);
    forest_forget(&broad->forest);
    broad->groups.current = false;
}

static void try_every_pair(const abut_broad *broad, const pair_request *request, ab_sink *sink) {
    const abut_bounds *bounds = request->bounds;
    for (uint32_t one = 0; one < request->count; one++) {
        if (!request->all && !broad_has_moved(broad, one)) {
            continue;
        }
        for (uint32_t other = request->all ? one + 1 : 0; other < request->count; other++) {
            abut_pair pair = ordered_pair(one, other);
            if (bounds_meet(bounds[one], bounds[other]) &&
                (other > one || !broad_has_moved(broad, other)) &&
                !sink_add_overlapping(sink, bounds, &pair, 1)) {
                return;
            }
        }
    }
}

static void find_pairs_in_trees(abut_broad *broad, const pair_request *request, ab_sink *sink) {
    ab_forest *forest = &broad->forest;
    bool listed = !request->all && broad_lists_moved(broad);
    if (!listed) {
        forest_forget(forest); // The update then puts every item in the first tree.
    }
    ab_forest_update(forest, &broad->grid, request->bounds, request->count);
    ab_group_forest(&broad->groups, forest);
    ab_wanted_items queries = {.items = listed ? forest->moved : forest->trees[0].items,
                               .count = listed ? broad->moved_count : forest->trees[0].count,
                               .unmoved_too = request->all};
    ab_tree_pairs(forest, request->bounds, queries, &broad->desc.tasks, sink);
}

// Returns false if the grid proved too slow, and the trees must take over.
static bool find_pairs_in_grid(abut_broad *broad, const pair_request *request, ab_sink *sink) {
    ab_grid_request search = {request->bounds, request->all ? NULL : broad->forest.marks,
                              broad->simd, broad->desc.kind == ABUT_BROAD_AUTO};
    if (!ab_grid_search(&broad->grid, &search, &broad->desc.tasks, sink)) {
        broad->updates_without_grid = UPDATES_WITHOUT_GRID;
        return false;
    }
    return true;
}

static bool few_moved(const abut_broad *broad, const pair_request *request) {
    return !request->all && broad->moved_count <= request->count / AB_TREE_RATIO;
}

static pair_method choose_pair_method(abut_broad *broad, const pair_request *request) {
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE) {
        return BY_BRUTE_FORCE;
    }
    if (broad->desc.kind == ABUT_BROAD_GRID) {
        return BY_GRID;
    }
    if (broad->desc.kind == ABUT_BROAD_TREE || few_moved(broad, request)) {
        return BY_TREE;
    }
    if (broad->updates_without_grid > 0) {
        broad->updates_without_grid--;
        return BY_TREE;
    }
    return BY_GRID;
}

static abut_status publish_pairs(abut_broad *broad, size_t count, uint32_t item_count) {
    if (!reserve_scratch(&broad->desc.allocator, &broad->pairs, count, sizeof(abut_pair))) {
        return ABUT_OUT_OF_MEMORY;
    }
    if (ab_sort_pairs(broad->found.items, broad->pairs.items, count, item_count,
                      &broad->desc.tasks) == broad->found.items) {
        swap_arrays(&broad->found, &broad->pairs);
    }
    broad->pairs.count = count;
    broad->found.count = 0;
    return ABUT_OK;
}

static abut_status find_and_sort_pairs(abut_broad *broad, const pair_request *request) {
    if (!broad_reserve_ahead(broad, request->count)) {
        return ABUT_OUT_OF_MEMORY;
    }
    pair_method method = choose_pair_method(broad, request);
    ab_cache_scene scene = {&broad->forest,  &broad->grid,   &broad->groups,
                            request->bounds, request->count, broad->moved_count};
    if (broad->desc.kind != ABUT_BROAD_AUTO || !few_moved(broad, request)) {
        ab_pair_cache_forget(&broad->pair_cache);
    } else if (ab_pair_cache_update(&broad->pair_cache, &scene)) {
        method = BY_PAIR_CACHE;
    }
    if (method == BY_GRID) {
        ab_grid_build(&broad->grid, &broad->desc, &broad->groups, request->bounds, request->count);
    }
    // Tasks may not allocate, so a search that overflows its buffer is run again with a larger one.
    for (;;) {
        ab_sink sink = {broad->found.items, broad->found.capacity, request->limit, &broad->groups,
                        0};
        if (method == BY_BRUTE_FORCE) {
            try_every_pair(broad, request, &sink);
        } else if (method == BY_PAIR_CACHE) {
            ab_find_cached_pairs(&broad->pair_cache, &scene, &sink);
        } else if (method == BY_TREE) {
            find_pairs_in_trees(broad, request, &sink);
        } else if (!find_pairs_in_grid(broad, request, &sink)) {
            method = BY_TREE;
            continue;
        }
        size_t found = atomic_load(&sink.count);
        if (found > request->limit) {
            return ABUT_OVER_LIMIT;
        }
        if (found <= sink.capacity) {
            return publish_pairs(broad, found, request->count);
        }
        if (!reserve_scratch(&broad->desc.allocator, &broad->found, found, sizeof(abut_pair))) {
            return ABUT_OUT_OF_MEMORY;
        }
    }
}

abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit) {
    return find_and_sort_pairs(broad, &(pair_request){bounds, count, limit, true});
}

abut_status ab_broad_find_moved(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                size_t limit) {
    return find_and_sort_pairs(broad,
                               &(pair_request){bounds, count, limit, broad->moved_count == count});
}
