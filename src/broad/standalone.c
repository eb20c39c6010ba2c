// The public broad phase, abut_broad, for use without a world. It keeps a copy of the last update's
// bounds, to see which of them changed.
#include "broad/broad.h"

#include "base/error.h"
#include "base/heap.h"
#include "broad/pair_sort.h"
#include "broad/region_search.h"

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

AB_INLINE abut_status check_item_bounds(const abut_bounds *bounds) {
    abut_status status = first_failure(check_vec(bounds->min), check_vec(bounds->max));
    bool inverted = bounds->max.x < bounds->min.x || bounds->max.y < bounds->min.y;
    return first_failure(status, inverted ? ABUT_NEGATIVE_SIZE : ABUT_OK);
}

AB_INLINE bool bounds_are_unchanged(const abut_broad *broad, const abut_bounds *bounds,
                                    size_t item) {
    if (item >= broad->last_bounds.count) {
        return false;
    }
    uint64_t now[4], was[4];
    memcpy(now, &bounds[item], sizeof now);
    memcpy(was, (const abut_bounds *)broad->last_bounds.items + item, sizeof was);
    return ((now[0] ^ was[0]) | (now[1] ^ was[1]) | (now[2] ^ was[2]) | (now[3] ^ was[3])) == 0;
}

AB_INLINE bool few_changed(const abut_broad *broad, uint32_t count) {
    return broad->moved_count < count / AB_TREE_RATIO;
}

// Checks the bounds, and marks as moved the items that changed or were removed. Once many have
// changed it stops marking, since the update will then start from nothing.
static abut_status mark_changed_bounds(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                       abut_error *error) {
    bool few = few_changed(broad, count);
    for (uint32_t i = 0; i < count; i++) {
        if (few && bounds_are_unchanged(broad, bounds, i)) {
            continue;
        }
        abut_status status = check_item_bounds(&bounds[i]);
        if (status != ABUT_OK) {
            return ab_fail(error, status, "bounds[%u]: %s", (unsigned)i, abut_status_text(status));
        }
        if (few) {
            broad_mark_moved(broad, i);
            few = few_changed(broad, count);
        }
    }
    for (uint32_t i = count; i < broad->last_bounds.count && few_changed(broad, count); i++) {
        broad_mark_moved(broad, i);
    }
    return ABUT_OK;
}

AB_INLINE bool pair_stays(const abut_broad *broad, abut_pair pair) {
    return !broad_has_moved(broad, pair.a) && !broad_has_moved(broad, pair.b);
}

// Merges the newly found pairs with those pairs of the last update in which neither item moved.
static abut_status merge_with_last_pairs(abut_broad *broad, size_t limit) {
    const abut_pair *old = broad->last_pairs.items, *fresh = broad->pairs.items;
    size_t fresh_count = broad->pairs.count, next = 0, count = 0;
    if (!reserve_scratch(&broad->desc.allocator, &broad->found,
                         broad->last_pairs.count + fresh_count, sizeof *old)) {
        return ABUT_OUT_OF_MEMORY;
    }
    abut_pair *merged = broad->found.items;
    for (size_t i = 0; i < broad->last_pairs.count; i++) {
        while (next < fresh_count && pair_rank(fresh[next]) < pair_rank(old[i])) {
            merged[count++] = fresh[next++];
        }
        merged[count] = old[i];
        count += pair_stays(broad, old[i]);
    }
    while (next < fresh_count) {
        merged[count++] = fresh[next++];
    }
    swap_arrays(&broad->pairs, &broad->found);
    broad->pairs.count = count;
    broad->found.count = 0;
    return count > limit ? ABUT_OVER_LIMIT : ABUT_OK;
}

static abut_status update_moved_items(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                      size_t limit) {
    swap_arrays(&broad->pairs, &broad->last_pairs);
    abut_status status = ab_broad_find_moved(broad, bounds, count, limit);
    status = status != ABUT_OK ? status : merge_with_last_pairs(broad, limit);
    if (status != ABUT_OK) {
        swap_arrays(&broad->pairs, &broad->last_pairs);
        return status;
    }
    for (uint32_t i = 0; i < broad->moved_count; i++) {
        uint32_t item = broad->forest.moved[i];
        if (item < count) {
            ((abut_bounds *)broad->last_bounds.items)[item] = bounds[item];
        }
    }
    return ABUT_OK;
}

static abut_status update_all_items(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                    size_t limit) {
    ab_broad_reset(broad);
    abut_status status = ab_broad_find(broad, bounds, count, limit);
    if (status == ABUT_OK && count > 0) {
        memcpy(broad->last_bounds.items, bounds, count * sizeof *bounds);
    }
    return status;
}

static abut_status update_standalone(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                                     abut_error *error) {
    if (!broad_reserve_ahead(broad, count) ||
        !reserve_scratch(&broad->desc.allocator, &broad->last_bounds, count, sizeof *bounds)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "broad phase");
    }
    abut_status status = mark_changed_bounds(broad, bounds, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    size_t limit = ab_broad_limit(broad, count);
    status = few_changed(broad, count) && broad->desc.kind != ABUT_BROAD_GRID
                 ? update_moved_items(broad, bounds, count, limit)
                 : update_all_items(broad, bounds, count, limit);
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status, "more than %u pairs of bounds meet: raise max_pairs",
                       (unsigned)limit);
    }
    return ab_blame(error, status, "broad phase");
}

abut_status abut_broad_update(abut_broad *broad, const abut_bounds *bounds, size_t count,
                              abut_error *error) {
    if (!broad || (!bounds && count > 0)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, broad ? "bounds" : "broad");
    }
    if (count > ABUT_MAX_BODIES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "count: more than %d bounds", ABUT_MAX_BODIES);
    }
    abut_status status = update_standalone(broad, bounds, (uint32_t)count, error);
    if (status == ABUT_OK) {
        broad->last_bounds.count = count;
        ab_broad_clear_moved(broad);
    } else {
        ab_broad_reset(broad); // The trees may hold bounds that were refused.
    }
    return status;
}

const abut_pair *abut_broad_pairs(const abut_broad *broad, size_t *count) {
    if (count) {
        *count = broad ? broad->pairs.count : 0;
    }
    return broad ? broad->pairs.items : NULL;
}

// The lowest indices found so far, as a max-heap.
typedef struct index_list {
    uint32_t *indices;
    size_t capacity, count, total;
} index_list;

static bool item_index_before(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static bool list_index(void *context, uint32_t item) {
    index_list *list = context;
    list->total++;
    if (list->count < list->capacity) {
        list->indices[list->count] = item;
        heap_rise(list->indices, sizeof item, list->count++, item_index_before);
    } else if (list->count > 0 && item < list->indices[0]) {
        list->indices[0] = item;
        heap_sink(list->indices, list->count, sizeof item, 0, item_index_before);
    }
    return true;
}

abut_listed abut_broad_query(const abut_broad *broad, abut_bounds area, uint32_t *indices,
                             size_t capacity) {
    abut_status status =
        !broad || (!indices && capacity > 0) ? ABUT_BAD_ARGUMENT : check_item_bounds(&area);
    if (status != ABUT_OK) {
        return (abut_listed){.status = status};
    }
    index_list list = {indices, capacity, 0, 0};
    ab_broad_search(broad, broad->last_bounds.items, (uint32_t)broad->last_bounds.count,
                    &(ab_region){area, &(ab_reach){{0, 0}, 0, 0}}, list_index, &list);
    heap_sort(indices, list.count, sizeof *indices, item_index_before);
    return (abut_listed){.count = list.count, .dropped = list.total - list.count};
}
