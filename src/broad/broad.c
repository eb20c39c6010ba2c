#include "broad/broad.h"

#include "base/error.h"
#include "base/tasks/parallel_for.h"
#include "broad/grid/grid_pairs.h"
#include "broad/pair_sort.h"
#include "broad/tree/tree_pairs.h"

// A packed crowd has about four pairs an item, so only a pile-up reaches the default limit.
enum { DEFAULT_PAIRS = 1 << 20, DEFAULT_PAIRS_PER_ITEM = 16 };

// After the grid gives up, this many finds go straight to the tree.
enum { TREE_TURNS = 31 };

enum { LEAST_CAPACITY = 64 };

typedef enum method { BY_BRUTE_FORCE, BY_GRID, BY_TREE, BY_LINKS } method;

typedef struct pair_request {
    const abut_bounds *bounds;
    uint32_t count;
    size_t limit;
    bool all; // Or only the pairs with a touched item.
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
    ab_roam_free(&broad->roam, &broad->desc.allocator);
    ab_tiers_free(&broad->tiers, &broad->desc.allocator);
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
    uint32_t had = broad->tiers.capacity;
    if (count <= had && had > 0) {
        return true;
    }
    uint32_t capacity = count > LEAST_CAPACITY ? count : LEAST_CAPACITY;
    return ab_roam_grow(&broad->roam, &broad->desc.allocator, capacity) &&
           ab_grid_reserve(&broad->grid, &broad->desc.allocator, capacity) &&
           ab_tiers_grow(&broad->tiers, &broad->desc.allocator, capacity);
}

bool ab_broad_reserve_groups(abut_broad *broad) {
    if (!broad->groups.of_item) {
        ab_roam_forget(&broad->roam);
    }
    return ab_groups_reserve(&broad->groups, &broad->desc.allocator, &broad->tiers);
}

void ab_broad_untouch(abut_broad *broad) {
    uint8_t *marks = broad->tiers.marks;
    if (broad_lists_touched(broad)) {
        for (uint32_t i = 0; i < broad->touched_count; i++) {
            marks[broad->tiers.touched[i]] &= (uint8_t)~MARK_TOUCHED;
        }
    } else {
        for (size_t i = 0, count = broad->tiers.capacity; i < count; i++) {
            marks[i] &= (uint8_t)~MARK_TOUCHED;
        }
        atomic_store(&broad->tiers.scans, 0); // A tree would not have outlived this step.
    }
    broad->touched_count = 0;
}

void ab_broad_reset(abut_broad *broad) {
    ab_broad_untouch(broad);
    ab_roam_forget(&broad->roam);
    tiers_forget(&broad->tiers);
    broad->groups.current = false;
}

static void try_every_pair(const abut_broad *broad, const pair_request *request, ab_sink *sink) {
    const abut_bounds *bounds = request->bounds;
    for (uint32_t one = 0; one < request->count; one++) {
        if (!request->all && !broad_is_touched(broad, one)) {
            continue;
        }
        for (uint32_t other = request->all ? one + 1 : 0; other < request->count; other++) {
            abut_pair pair = pair_of(one, other);
            if (bounds_meet(bounds[one], bounds[other]) &&
                (other > one || !broad_is_touched(broad, other)) &&
                !hand_in_meeting(sink, bounds, &pair, 1)) {
                return;
            }
        }
    }
}

static void search_trees(abut_broad *broad, const pair_request *request, ab_sink *sink) {
    ab_tiers *tiers = &broad->tiers;
    bool listed = !request->all && broad_lists_touched(broad);
    if (!listed) {
        tiers_forget(tiers); // The first tier will then list every item.
    }
    ab_tiers_file(tiers, &broad->grid, request->bounds, request->count);
    ab_group_tiers(&broad->groups, tiers);
    ab_seekers seekers = {.items = listed ? tiers->touched : tiers->trees[0].items,
                          .count = listed ? broad->touched_count : tiers->trees[0].count,
                          .untouched_too = request->all};
    ab_tree_pairs(tiers, request->bounds, seekers, &broad->desc.tasks, sink);
}

// False if the tree must take over.
static bool search_grid(abut_broad *broad, const pair_request *request, ab_sink *sink) {
    ab_grid_request search = {request->bounds, request->all ? NULL : broad->tiers.marks,
                              broad->simd, broad->desc.kind == ABUT_BROAD_AUTO};
    if (!ab_grid_search(&broad->grid, &search, &broad->desc.tasks, sink)) {
        broad->tree_turns = TREE_TURNS;
        return false;
    }
    return true;
}

static bool few_touched(const abut_broad *broad, const pair_request *request) {
    return !request->all && broad->touched_count <= request->count / AB_TIER_RATIO;
}

static method choose_method(abut_broad *broad, const pair_request *request) {
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE) {
        return BY_BRUTE_FORCE;
    }
    if (broad->desc.kind == ABUT_BROAD_GRID) {
        return BY_GRID;
    }
    if (broad->desc.kind == ABUT_BROAD_TREE || few_touched(broad, request)) {
        return BY_TREE;
    }
    if (broad->tree_turns > 0) {
        broad->tree_turns--;
        return BY_TREE;
    }
    return BY_GRID;
}

static abut_status publish_found(abut_broad *broad, size_t count, uint32_t item_count) {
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

static abut_status find(abut_broad *broad, const pair_request *request) {
    if (!broad_reserve_ahead(broad, request->count)) {
        return ABUT_OUT_OF_MEMORY;
    }
    method way = choose_method(broad, request);
    ab_roam_scene scene = {&broad->tiers,   &broad->grid,   &broad->groups,
                           request->bounds, request->count, broad->touched_count};
    if (broad->desc.kind != ABUT_BROAD_AUTO || !few_touched(broad, request)) {
        ab_roam_forget(&broad->roam);
    } else if (ab_roam_follow(&broad->roam, &scene)) {
        way = BY_LINKS;
    }
    if (way == BY_GRID) {
        ab_grid_build(&broad->grid, &broad->desc, &broad->groups, request->bounds, request->count);
    }
    // Tasks may not allocate, so a search that overflows is run again with room.
    for (;;) {
        ab_sink sink = {broad->found.items, broad->found.capacity, request->limit, &broad->groups,
                        0};
        if (way == BY_BRUTE_FORCE) {
            try_every_pair(broad, request, &sink);
        } else if (way == BY_LINKS) {
            ab_roam_pairs(&broad->roam, &scene, &sink);
        } else if (way == BY_TREE) {
            search_trees(broad, request, &sink);
        } else if (!search_grid(broad, request, &sink)) {
            way = BY_TREE;
            continue;
        }
        size_t found = atomic_load(&sink.count);
        if (found > request->limit) {
            return ABUT_OVER_LIMIT;
        }
        if (found <= sink.capacity) {
            return publish_found(broad, found, request->count);
        }
        if (!reserve_scratch(&broad->desc.allocator, &broad->found, found, sizeof(abut_pair))) {
            return ABUT_OUT_OF_MEMORY;
        }
    }
}

abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit) {
    return find(broad, &(pair_request){bounds, count, limit, true});
}

abut_status ab_broad_find_touched(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                  size_t limit) {
    return find(broad, &(pair_request){bounds, count, limit, broad->touched_count == count});
}
