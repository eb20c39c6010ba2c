#include "broad/broad.h"

#include "base/error.h"
#include "broad/jobs.h"
#include "broad/search.h"
#include "broad/sort.h"

// A packed crowd has about four pairs an item, so only a pile-up reaches the default limit.
enum { DEFAULT_PAIRS = 1 << 20, DEFAULT_PAIRS_PER_ITEM = 16 };

abut_status ab_broad_check(const abut_broad_desc *desc, abut_error *error) {
    abut_status status = ab_blame(error, check_size(desc->cell_size), "cell_size");
    if (status == ABUT_OK) {
        status = ab_check_tasks(&desc->tasks, error);
    }
    return status == ABUT_OK ? ab_check_allocator(&desc->allocator, error) : status;
}

void ab_broad_free(abut_broad *broad) {
    ab_grid_free(&broad->grid, &broad->desc.allocator);
    ab_array_free(&broad->desc.allocator, &broad->marks, 1);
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

static void publish_found(abut_broad *broad, size_t count, uint32_t item_count) {
    if (ab_sort_pairs(broad->found.items, broad->pairs.items, count, item_count) ==
        broad->found.items) {
        ab_array sorted = broad->found;
        broad->found = broad->pairs;
        broad->pairs = sorted;
    }
    broad->pairs.count = count;
    broad->found.count = 0;
}

abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit) {
    const abut_allocator *allocator = &broad->desc.allocator;
    if (!ab_grid_build(&broad->grid, &broad->desc, bounds, count)) {
        return ABUT_OUT_OF_MEMORY;
    }
    // Tasks may not allocate, so a search that overflows is run again with room.
    for (;;) {
        size_t capacity = broad->found.capacity;
        size_t found = ab_grid_search(&broad->grid, bounds, &broad->desc.tasks, broad->found.items,
                                      capacity, limit);
        if (found > limit) {
            return ABUT_OVER_LIMIT;
        }
        if (found <= capacity) {
            if (!reserve_scratch(allocator, &broad->pairs, found, sizeof(abut_pair))) {
                return ABUT_OUT_OF_MEMORY;
            }
            publish_found(broad, found, count);
            return ABUT_OK;
        }
        if (!reserve_scratch(allocator, &broad->found, found, sizeof(abut_pair))) {
            return ABUT_OUT_OF_MEMORY;
        }
    }
}

abut_broad *abut_broad_create(const abut_broad_desc *desc, abut_error *error) {
    abut_broad_desc options = desc ? *desc : (abut_broad_desc){0};
    if (ab_broad_check(&options, error) != ABUT_OK) {
        return NULL;
    }
    abut_broad *broad = ab_allocate(&options.allocator, 1, sizeof *broad);
    if (!broad) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "broad phase");
        return NULL;
    }
    *broad = (abut_broad){.desc = options};
    return broad;
}

void abut_broad_destroy(abut_broad *broad) {
    if (broad) {
        abut_allocator allocator = broad->desc.allocator;
        ab_broad_free(broad);
        ab_release(&allocator, broad, 1, sizeof *broad);
    }
}

static abut_status check_all_bounds(const abut_bounds *bounds, size_t count, abut_error *error) {
    if (count > ABUT_MAX_BODIES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "count: more than %d bounds", ABUT_MAX_BODIES);
    }
    for (size_t i = 0; i < count; i++) {
        abut_status status = first_failure(check_vec(bounds[i].min), check_vec(bounds[i].max));
        if (bounds[i].max.x < bounds[i].min.x || bounds[i].max.y < bounds[i].min.y) {
            status = first_failure(status, ABUT_NEGATIVE_SIZE);
        }
        if (status != ABUT_OK) {
            return ab_fail(error, status, "bounds[%u]: %s", (unsigned)i, abut_status_text(status));
        }
    }
    return ABUT_OK;
}

abut_status abut_broad_update(abut_broad *broad, const abut_bounds *bounds, size_t count,
                              abut_error *error) {
    if (!broad || (!bounds && count > 0)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, broad ? "bounds" : "broad");
    }
    abut_status status = check_all_bounds(bounds, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    size_t limit = ab_broad_limit(broad, count);
    status = ab_broad_find(broad, bounds, (uint32_t)count, limit);
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status, "more than %u pairs of bounds meet: raise max_pairs",
                       (unsigned)limit);
    }
    return ab_blame(error, status, "broad phase");
}

const abut_pair *abut_broad_pairs(const abut_broad *broad, size_t *count) {
    if (count) {
        *count = broad ? broad->pairs.count : 0;
    }
    return broad ? broad->pairs.items : NULL;
}
