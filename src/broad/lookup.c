// Finding the items in a region.
#include "broad/broad.h"

#include "base/bits.h"
#include "broad/sink.h"
#include "broad/threads.h"

enum {
    MOST_STRAYS = 24, // Trying this many takes about as long as searching one more tree.
    // Where each search is followed by a change, filing is soon undone.
    MOST_STRAYS_ALONE = AB_STRAY_ROWS * AB_TREE_FAN,
    MOST_SCANS = 8 // Trying every item this often takes about as long as building their tree.
};

// A word has a bit for each child of this many nodes.
enum { NODES_A_WORD = 64 / AB_TREE_FAN };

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

AB_INLINE bool search_leaf(const lookup *look, uint32_t tier, uint32_t index, uint32_t met) {
    const uint32_t *items = look->tiers->trees[tier].items + (size_t)index * AB_TREE_FAN;
    for (; met != 0; met &= met - 1) {
        uint32_t item = items[lowest_bit(met)];
        if (tier_holds(look->tiers, tier, item) &&
            really_meet(&look->bounds[item], &look->region->bounds) &&
            !look->visit(look->context, item)) {
            return false;
        }
    }
    return true;
}

// For a region that is a plain box. It cannot shrink, so the order is of no account. It looks in
// the nodes of one level that have a bit in `nodes`, counted from `first`. It tests them all before
// it goes down, so that the processor works on them side by side.
static bool search_box(const lookup *look, uint32_t tier, uint32_t level, uint32_t first,
                       uint64_t nodes);
AB_INLINE bool search_level(const lookup *look, uint32_t tier, uint32_t level, uint32_t first,
                            uint64_t nodes) {
    const ab_node *row = tree_node(&look->tiers->trees[tier], level, first);
    uint32_t children[NODES_A_WORD * AB_TREE_FAN];
    uint64_t fruitful = 0;
    for (; nodes != 0; nodes &= nodes - 1) {
        int i = lowest_bit_64(nodes);
        children[i] = children_met(&row[i], &look->region->bounds);
        fruitful |= (uint64_t)(children[i] != 0) << i;
    }
    for (; fruitful != 0; fruitful &= fruitful - 1) {
        uint32_t i = (uint32_t)lowest_bit_64(fruitful);
        if (!(level == 0
                  ? search_leaf(look, tier, first + i, children[i])
                  : search_box(look, tier, level - 1, (first + i) * AB_TREE_FAN, children[i]))) {
            return false;
        }
    }
    return true;
}

static bool search_box(const lookup *look, uint32_t tier, uint32_t level, uint32_t first,
                       uint64_t nodes) {
    return search_level(look, tier, level, first, nodes);
}

// A root with few children tells little, so the search starts at them.
AB_INLINE bool search_tree_for_box(const lookup *look, uint32_t tier) {
    const ab_tree *tree = &look->tiers->trees[tier];
    uint32_t below =
        tree->top > 0 ? tree->firsts[tree->top] - tree->firsts[tree->top - 1] : UINT32_MAX;
    if (below > NODES_A_WORD) {
        return search_box(look, tier, tree->top, 0, 1);
    }
    if (tree->top == 1) {
        return search_box(look, tier, 0, 0, (1U << below) - 1);
    }
    uint64_t nodes = 0;
    for (uint32_t i = 0; i < below; i++) {
        nodes |= (uint64_t)children_met(tree_node(tree, tree->top - 1, i), &look->region->bounds)
                 << AB_TREE_FAN * i;
    }
    return search_level(look, tier, tree->top - 2, 0, nodes);
}

AB_INLINE bool is_plain_box(const ab_region *region) {
    return greater(vec_largest(region->reach->delta), region->reach->margin) <= 0;
}

// A box around all of a region.
static abut_bounds box_around(const ab_region *region) {
    const abut_bounds everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const ab_reach *reach = region->reach;
    abut_bounds box = region->bounds;
    if (!vec_is_zero(reach->delta)) {
        box = reach->limit < INFINITY ? bounds_swept(box, vec_scale(reach->delta, reach->limit))
                                      : everywhere;
    }
    double scale = bounds_magnitude(box) + reach->margin;
    return bounds_grown(box, reach->margin + scale * SWEEP_SLACK + AB_LEAST_EXTENT);
}

AB_INLINE bool try_item(const lookup *look, uint32_t count, uint32_t item, const abut_bounds *box) {
    return item >= count || !really_meet(&look->bounds[item], box) ||
           !is_present(look->bounds, count, item) ||
           (box == &look->region->bounds ? look->visit(look->context, item) : offer(look, item));
}

static bool scan_all(const lookup *look, uint32_t count) {
    const abut_bounds box = box_around(look->region);
    for (uint32_t item = 0; item < count; item++) {
        if (!try_item(look, count, item, &box)) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool scan_strays(const lookup *look, uint32_t count, uint32_t strays, bool plain) {
    const abut_bounds *box = &look->region->bounds;
    abut_bounds around;
    if (!plain) {
        around = box_around(look->region);
        box = &around;
    }
    const uint32_t *items = look->tiers->strays;
    for (uint32_t i = 0; i < strays; i++) {
        if (!try_item(look, count, items[i], box)) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool sift_strays(const lookup *look, ab_stray_cells *cells, uint32_t count,
                           uint32_t strays) {
    const abut_bounds *box = &look->region->bounds;
    for (uint32_t first = 0; first < strays; first += 64) {
        for (uint64_t met = strays_met(cells, first, box); met != 0; met &= met - 1) {
            uint32_t item = look->tiers->strays[first + (uint32_t)lowest_bit_64(met)];
            if (!really_meet(&look->bounds[item], box)) {
                cells->misses++;
            } else if (!try_item(look, count, item, box)) {
                return false;
            }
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

// `sifts` is for a plain box, and a caller that is alone.
AB_INLINE bool search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                      const ab_region *region, const ab_item_visitor *visitor, uint32_t most_strays,
                      bool sifts) {
    abut_broad *shared = (abut_broad *)broad;
    ab_tiers *tiers = &shared->tiers;
    lookup look = {tiers, bounds, region, visitor->visit, visitor->context};
    uint32_t strays = atomic_load(&tiers->stray_count);
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE || count <= MOST_STRAYS ||
        (strays > tiers->list_mask && atomic_fetch_add(&tiers->scans, 1) < MOST_SCANS)) {
        return scan_all(&look, count);
    }
    if (strays > most_strays) {
        file_for_all(shared, bounds, count);
        strays = 0;
    }
    bool plain = sifts || is_plain_box(region);
    if (sifts) {
        ab_update_stray_cells(&tiers->stray_cells, bounds, tiers->strays, strays, &region->bounds);
    }
    for (uint32_t tier = 0; tier < tiers->tier_count; tier++) {
        const ab_tree *tree = &tiers->trees[tier];
        if (tree->count > 0 && !(!sifts && visitor->expect && ab_tree_suits_ray(tree, region)
                                     ? ab_tree_follow_ray(tiers, tier, region, visitor)
                                 : plain ? search_tree_for_box(&look, tier)
                                         : search_node(&look, tier, tree->top, 0))) {
            return false;
        }
    }
    return sifts ? sift_strays(&look, &tiers->stray_cells, count, strays)
                 : scan_strays(&look, count, strays, plain);
}

static bool search_unsifted(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                            const ab_region *region, const ab_item_visitor *visitor,
                            uint32_t most_strays) {
    return search(broad, bounds, count, region, visitor, most_strays, false);
}

bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context) {
    return search_unsifted(broad, bounds, count, region, &(ab_item_visitor){visit, NULL, context},
                           MOST_STRAYS);
}

#if AB_HAS_X86
// The same code as search_alone(), which AVX2's three-operand instructions make shorter.
__attribute__((target("avx2"))) static bool
search_alone_avx2(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                  const ab_region *region, const ab_item_visitor *visitor) {
    return search(broad, bounds, count, region, visitor, MOST_STRAYS_ALONE, true);
}
#endif

static AB_NOINLINE bool search_alone(const abut_broad *broad, const abut_bounds *bounds,
                                     uint32_t count, const ab_region *region,
                                     const ab_item_visitor *visitor) {
    return search(broad, bounds, count, region, visitor, MOST_STRAYS_ALONE, true);
}

bool ab_broad_search_alone(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                           const ab_region *region, bool (*visit)(void *context, uint32_t item),
                           void *context) {
    const ab_item_visitor visitor = {visit, NULL, context};
    if (AB_RARELY(!is_plain_box(region))) {
        return search_unsifted(broad, bounds, count, region, &visitor, MOST_STRAYS_ALONE);
    }
#if AB_HAS_X86
    if ((broad->simd == ABUT_SIMD_AUTO ? simd_best() : broad->simd) == ABUT_SIMD_AVX2) {
        return search_alone_avx2(broad, bounds, count, region, &visitor);
    }
#endif
    return search_alone(broad, bounds, count, region, &visitor);
}

bool ab_broad_follow_ray(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                         const ab_region *region, const ab_item_visitor *visitor) {
    return search_unsifted(broad, bounds, count, region, visitor, MOST_STRAYS);
}
