// Finding the items in a region.
#include "broad/broad.h"

#include "base/bits.h"
#include "broad/sink.h"
#include "broad/threads.h"

enum {
    MOST_STRAYS = 24, // Trying this many takes about as long as searching one more tree.
    MOST_SCANS = 8    // Trying every item this often takes about as long as building their tree.
};

// Far more than the rounding in working out where a sweep is, as a share of the numbers involved.
#define SWEEP_SLACK 0x1p-46

typedef struct lookup {
    const ab_tiers *tiers;
    const abut_bounds *bounds;
    const ab_region *region;
    bool (*visit)(void *context, uint32_t item);
    void *context;
} lookup;

// A child that the region meets, and how soon.
typedef struct branch {
    double nearness;
    uint32_t index;
} branch;

// A box around the part of the region that lies within `bounds`. False if there is none.
AB_INLINE bool region_within(const ab_region *region, abut_bounds bounds, abut_bounds *box) {
    const ab_reach *reach = region->reach;
    abut_bounds from = region->bounds;
    abut_bounds rim = bounds_grown(
        (abut_bounds){vec_sub(bounds.min, from.max), vec_sub(bounds.max, from.min)}, reach->margin);
    double first = 0, last = reach->limit;
    clip_times(rim.min.x, rim.max.x, reach->delta.x, &first, &last);
    clip_times(rim.min.y, rim.max.y, reach->delta.y, &first, &last);
    if (first > last) {
        return false;
    }
    double scale = bounds_magnitude(from) + bounds_magnitude(bounds) + reach->margin;
    *box = from;
    if (!vec_is_zero(reach->delta)) {
        abut_vec end = vec_scale(reach->delta, last);
        scale += last < INFINITY ? vec_largest(end) : INFINITY;
        *box = bounds_join(bounds_moved(from, vec_scale(reach->delta, first)),
                           bounds_moved(from, end));
    }
    *box = scale < INFINITY
               ? bounds_grown(*box, reach->margin + scale * SWEEP_SLACK + AB_LEAST_EXTENT)
               : bounds;
    return true;
}

// When a sweep meets the bounds, or else how far off they are. Infinity if they are out of reach.
AB_INLINE double nearness_of(const ab_region *region, abut_bounds bounds) {
    double time = sweep_meets(region->bounds, region->reach->delta, region->reach, bounds);
    if (time == INFINITY || !vec_is_zero(region->reach->delta)) {
        return time;
    }
    abut_bounds gaps = bounds_common(region->bounds, bounds);
    return greater(gaps.min.x - gaps.max.x, gaps.min.y - gaps.max.y);
}

AB_INLINE bool offer(const lookup *look, uint32_t item) {
    return !region_meets(look->region, look->bounds[item]) || look->visit(look->context, item);
}

// Goes nearest first, so that a visitor that shrinks the reach soon cuts off the rest.
static bool search_node(const lookup *look, uint32_t tier, uint32_t level, uint32_t index) {
    const ab_tree *tree = &look->tiers->trees[tier];
    const ab_node *node = tree_node(tree, level, index);
    abut_bounds box;
    if (!region_within(look->region, node->bounds, &box)) {
        return true;
    }
    branch branches[AB_TREE_FAN];
    size_t count = 0;
    for (uint32_t met = children_met(node, &box); met != 0; met &= met - 1) {
        uint32_t child = index * AB_TREE_FAN + (uint32_t)lowest_bit(met);
        child = level == 0 ? tree->items[child] : child;
        if (level == 0 && !tier_holds(look->tiers, tier, child)) {
            continue;
        }
        double nearness =
            nearness_of(look->region, level == 0 ? look->bounds[child]
                                                 : tree_node(tree, level - 1, child)->bounds);
        if (nearness == INFINITY) {
            continue;
        }
        size_t at = count++;
        for (; at > 0 && branches[at - 1].nearness > nearness; at--) {
            branches[at] = branches[at - 1];
        }
        branches[at] = (branch){nearness, child};
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t child = branches[i].index;
        if (!(level == 0 ? offer(look, child) : search_node(look, tier, level - 1, child))) {
            return false;
        }
    }
    return true;
}

// For a region that is a plain box. It cannot shrink, so the order is of no account.
static bool search_box(const lookup *look, uint32_t tier, uint32_t level, uint32_t index) {
    const ab_tree *tree = &look->tiers->trees[tier];
    const abut_bounds *box = &look->region->bounds;
    uint32_t first = index * AB_TREE_FAN;
    for (uint32_t met = children_met(tree_node(tree, level, index), box); met != 0;
         met &= met - 1) {
        uint32_t child = first + (uint32_t)lowest_bit(met);
        if (level > 0) {
            if (!search_box(look, tier, level - 1, child)) {
                return false;
            }
            continue;
        }
        uint32_t item = tree->items[child];
        if (really_meet(&look->bounds[item], box) && tier_holds(look->tiers, tier, item) &&
            !offer(look, item)) {
            return false;
        }
    }
    return true;
}

// Tries the items of a list, or without one the first `length` items.
static bool scan(const lookup *look, uint32_t count, const uint32_t *list, uint32_t length) {
    const abut_bounds everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const ab_reach *reach = look->region->reach;
    abut_bounds box = look->region->bounds;
    if (!vec_is_zero(reach->delta)) {
        box = reach->limit < INFINITY ? bounds_swept(box, vec_scale(reach->delta, reach->limit))
                                      : everywhere;
    }
    double scale = bounds_magnitude(box) + reach->margin;
    box = bounds_grown(box, reach->margin + scale * SWEEP_SLACK + AB_LEAST_EXTENT);
    for (uint32_t i = 0; i < length; i++) {
        uint32_t item = list ? list[i] : i;
        if (item < count && really_meet(&look->bounds[item], &box) &&
            is_present(look->bounds, count, item) && !offer(look, item)) {
            return false;
        }
    }
    return true;
}

// Nothing is touched while searches run. So if there are too many strays, every search comes here
// before it reads a tree or a mark, and one of them files for all.
static void file_for_all(abut_broad *broad, const abut_bounds *bounds, uint32_t count) {
    while (atomic_exchange(&broad->tiers.filing, true)) {
#if AB_HAS_THREADS
        thread_yield();
#endif
    }
    ab_tiers_file(&broad->tiers, &broad->grid, bounds, count);
    atomic_store(&broad->tiers.filing, false);
}

AB_INLINE bool search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                      const ab_region *region, const ab_item_visitor *visitor) {
    abut_broad *shared = (abut_broad *)broad;
    ab_tiers *tiers = &shared->tiers;
    lookup look = {tiers, bounds, region, visitor->visit, visitor->context};
    uint32_t strays = atomic_load(&tiers->stray_count);
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE || count <= MOST_STRAYS ||
        (strays > tiers->list_mask && atomic_fetch_add(&tiers->scans, 1) < MOST_SCANS)) {
        return scan(&look, count, NULL, count);
    }
    if (strays > MOST_STRAYS) {
        file_for_all(shared, bounds, count);
        strays = 0;
    }
    bool plain = vec_is_zero(region->reach->delta) && region->reach->margin == 0;
    for (uint32_t tier = 0; tier < tiers->tier_count; tier++) {
        const ab_tree *tree = &tiers->trees[tier];
        if (tree->count > 0 &&
            !(visitor->expect && ab_tree_suits_ray(tree, region)
                  ? ab_tree_follow_ray(tiers, tier, region, visitor)
                  : (plain ? search_box : search_node)(&look, tier, tree->top, 0))) {
            return false;
        }
    }
    return strays == 0 || scan(&look, count, tiers->strays, strays);
}

bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context) {
    return search(broad, bounds, count, region, &(ab_item_visitor){visit, NULL, context});
}

bool ab_broad_follow_ray(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                         const ab_region *region, const ab_item_visitor *visitor) {
    return search(broad, bounds, count, region, visitor);
}
