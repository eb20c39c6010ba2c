// Finds the items whose bounds overlap a box, or a box that is swept along a line.
//
// A search goes through each tree of the forest, and then tests the dirty items one by one. A box
// or a short sweep uses tree/box_search.h, and a long sweep uses tree/ray_search.h.
#include "broad/region_search.h"

#include "base/bits.h"
#include "base/simd/duo.h"
#include "broad/pair_sink.h"
#include "broad/tree/ignored_categories.h"

enum {
    // Testing this many dirty items takes about as long as searching one more tree.
    MOST_DIRTY = 24,
    // A caller that moves an item after each search would soon outdate a new tree, so it puts up
    // with more dirty items.
    MOST_DIRTY_ALONE = AB_DIRTY_ROWS * AB_TREE_FAN,
    // Scanning the dirty items this often takes about as long as building their tree.
    DIRTY_SCANS_PER_BUILD = 64,
    // Testing every item this often takes about as long as building a tree of them all.
    MOST_FULL_SCANS = 8
};

// A relative margin that is far larger than the rounding error in a sweep's position or time.
#define SWEEP_SLACK 0x1p-46

// A sweep no longer than this many leaves is quickest searched as the box around it.
#define SHORT_SWEEP_IN_LEAVES 1.5

typedef struct region_search {
    const ab_region *region;
    const ab_item_visitor *visitor;
    ab_box_search around; // The search of the box around the region.
} region_search;

// A child of a node that the region reaches, with its nearness_of().
typedef struct near_child {
    double nearness;
    uint32_t index;
} near_child;

// Sets `box` round the part of the region that lies within `bounds`. Returns false if no part does.
AB_INLINE bool region_within(const ab_region *region, abut_bounds bounds, abut_bounds *box) {
    const ab_reach *reach = region->reach;
    abut_bounds from = region->bounds;
    abut_bounds grown = bounds_grown(
        (abut_bounds){vec_sub(bounds.min, from.max), vec_sub(bounds.max, from.min)}, reach->margin);
    double first = 0, last = reach->limit;
    clip_times(grown.min.x, grown.max.x, reach->delta.x, &first, &last);
    clip_times(grown.min.y, grown.max.y, reach->delta.y, &first, &last);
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

// The key for visiting nearest first: the time at which a sweep reaches the bounds, or the distance
// to them if the region does not move. Infinity if they are out of reach.
AB_INLINE double nearness_of(const ab_region *region, abut_bounds bounds) {
    double time = sweep_entry_time(region->bounds, region->reach->delta, region->reach, bounds);
    if (time == INFINITY || !vec_is_zero(region->reach->delta)) {
        return time;
    }
    abut_bounds gaps = bounds_common(region->bounds, bounds);
    return greater(gaps.min.x - gaps.max.x, gaps.min.y - gaps.max.y);
}

AB_INLINE bool visit_if_reached(const region_search *search, uint32_t item) {
    return !region_meets(search->region, search->around.bounds[item]) ||
           search->visitor->visit(search->visitor->context, item);
}

// Searches a subtree in doubles, for a sweep that ray_search.h cannot take. It goes nearest first,
// so that a visitor which shortens the sweep cuts off the remaining children.
static bool search_subtree(const region_search *search, uint32_t tree_index, uint32_t height,
                           uint32_t index) {
    const ab_forest *forest = search->around.forest;
    const ab_tree *tree = &forest->trees[tree_index];
    const ab_node *node = tree_node(tree, height, index);
    abut_bounds box;
    if (node_is_ignored(forest, tree_index, tree->firsts[height] + index, search->around.ignore) ||
        !region_within(search->region, node->bounds, &box)) {
        return true;
    }
    near_child children[AB_TREE_FAN];
    size_t count = 0;
    for (uint32_t met = children_met(node, &box); met != 0; met &= met - 1) {
        uint32_t child = index * AB_TREE_FAN + (uint32_t)lowest_bit(met);
        child = height == 0 ? tree->items[child] : child;
        if (height == 0 && !tree_shows(forest, tree_index, child, search->around.ignore)) {
            continue;
        }
        double nearness =
            nearness_of(search->region, height == 0 ? search->around.bounds[child]
                                                    : tree_node(tree, height - 1, child)->bounds);
        if (nearness == INFINITY) {
            continue;
        }
        size_t at = count++;
        for (; at > 0 && children[at - 1].nearness > nearness; at--) {
            children[at] = children[at - 1];
        }
        children[at] = (near_child){nearness, child};
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t child = children[i].index;
        if (!(height == 0 ? visit_if_reached(search, child)
                          : search_subtree(search, tree_index, height - 1, child))) {
            return false;
        }
    }
    return true;
}

AB_INLINE bool region_is_box(const ab_region *region) {
    return greater(vec_largest(region->reach->delta), region->reach->margin) <= 0;
}

// Sets `box` round the whole region, with a margin for rounding.
AB_INLINE void set_box_around(abut_bounds *box, const ab_region *region) {
    const ab_reach *reach = region->reach;
    duo zero = duo_all(0), travel = duo_load(&reach->delta);
    travel = duo_if_above(duo_abs(travel), zero, duo_scale(travel, reach->limit), zero);
    duo min = duo_add(duo_load(&region->bounds.min), duo_min(travel, zero));
    duo max = duo_add(duo_load(&region->bounds.max), duo_max(travel, zero));
    duo margin = duo_all(reach->margin);
    duo scale = duo_add(duo_largest(duo_max(duo_neg(min), max)), margin);
    margin = duo_add(margin, duo_add(duo_scale(scale, SWEEP_SLACK), duo_all(AB_LEAST_EXTENT)));
    duo_store(&box->min, duo_sub(min, margin));
    duo_store(&box->max, duo_add(max, margin));
}

static bool visit_overlapping(void *context, uint32_t *items, size_t count) {
    const region_search *search = context;
    const ab_item_visitor *visitor = search->visitor;
    for (size_t i = 0; i < count; i++) {
        if (bounds_meet_branchless(&search->around.bounds[items[i]], &search->around.box) &&
            !visitor->visit(visitor->context, items[i])) {
            return false;
        }
    }
    return true;
}

// The two nearest items of a batch, as keys. A key is the bits of the item's nearness, a double
// that is not negative and so sorts as an integer does. Its lowest bits are replaced by the item's
// index in the batch.
typedef struct nearest_two {
    uint64_t first, second;
} nearest_two;

enum { KEY_PLACES = 128 };
_Static_assert(AB_LONGEST_BATCH <= (int)KEY_PLACES, "a key has room for any place");

AB_INLINE uint64_t time_bits(double time) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

AB_INLINE void note_if_nearest(nearest_two *best, uint64_t time, size_t place) {
    uint64_t key = time / KEY_PLACES * KEY_PLACES + place,
             later = key < best->first ? best->first : key;
    best->first = key < best->first ? key : best->first;
    best->second = later < best->second ? later : best->second;
}

// Writes each item's nearness_of() to `times`, as bits and clamped to zero or more, and returns the
// two nearest. A time may be slightly early, so an item that the sweep narrowly misses may count as
// reached.
AB_INLINE nearest_two time_batch_items(const region_search *search, const uint32_t *items,
                                       size_t count, uint64_t *times) {
    const ab_region *region = search->region;
    const ab_reach *reach = region->reach;
    const abut_bounds *bounds = search->around.bounds;
    nearest_two best = {UINT64_MAX, UINT64_MAX};
    duo per_unit = duo_div(duo_all(1), duo_load(&reach->delta));
    if (duo_at_most(duo_abs(per_unit), duo_all(DBL_MAX)) != DUO_BOTH) {
        for (size_t i = 0; i < count; i++) {
            times[i] = time_bits(greater(nearness_of(region, bounds[items[i]]), 0));
            note_if_nearest(&best, times[i], i);
        }
        return best;
    }
    // The slab test of sweep_entry_time(), on both axes at once and with no division. Entering
    // early by SWEEP_SLACK makes up for the rounding of `per_unit`.
    duo min = duo_load(&region->bounds.min), max = duo_load(&region->bounds.max);
    duo margin = duo_all(reach->margin), limit = duo_all(reach->limit);
    duo early = duo_scale(per_unit, 1 - SWEEP_SLACK), zero = duo_all(0);
    duo per_low = duo_if_above(per_unit, zero, early, per_unit);
    duo per_high = duo_if_above(per_unit, zero, per_unit, early);
    for (size_t i = 0; i < count; i++) {
        const abut_bounds *other = &bounds[items[i]];
        duo low = duo_mul(duo_sub(duo_sub(duo_load(&other->min), max), margin), per_low);
        duo high = duo_mul(duo_add(duo_sub(duo_load(&other->max), min), margin), per_high);
        duo first = duo_largest(duo_max(duo_min(low, high), zero));
        duo last = duo_smallest(duo_min(duo_max(low, high), limit));
        times[i] = time_bits(duo_x(duo_if_above(first, last, duo_all(INFINITY), first)));
        note_if_nearest(&best, times[i], i);
    }
    return best;
}

// The bits of a sweep's limit or margin, clamped to be finite so that an item out of reach compares
// as greater.
AB_INLINE uint64_t finite_time_bits(double bound) {
    return time_bits(duo_x(duo_min(duo_max(duo_all(bound), duo_all(0)), duo_all(DBL_MAX))));
}

// Visits a batch nearest first, by selection. A hit on the nearest item usually shortens the sweep
// so much that no other is reached, so sorting the batch would be wasted.
static bool visit_nearest_first(void *context, uint32_t *items, size_t count) {
    region_search *search = context;
    const ab_item_visitor *visitor = search->visitor;
    const ab_reach *reach = search->region->reach;
    const double margin = reach->margin;
    const double *latest = vec_is_zero(reach->delta) ? &reach->margin : &reach->limit;
    uint64_t times[AB_LONGEST_BATCH];
    nearest_two best = time_batch_items(search, items, count, times);
    while (best.first / KEY_PLACES * KEY_PLACES <= finite_time_bits(*latest)) {
        size_t place = best.first % KEY_PLACES;
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a key names a place in use.
        uint32_t item = items[place];
        if (visitor->prefetch_item) {
            // The second nearest is often needed too, and this way the two cache misses overlap.
            visitor->prefetch_item(visitor->context, item);
            visitor->prefetch_item(
                visitor->context,
                items[best.second == UINT64_MAX ? place : best.second % KEY_PLACES]);
        }
        bool is_sure = visitor->prefetch_item && reach->margin == margin;
        if (!(is_sure ? visitor->visit(visitor->context, item) : visit_if_reached(search, item))) {
            return false;
        }
        if (best.second / KEY_PLACES * KEY_PLACES > finite_time_bits(*latest)) {
            break;
        }
        times[place] = time_bits(INFINITY);
        best = (nearest_two){UINT64_MAX, UINT64_MAX};
        for (size_t i = 0; i < count; i++) {
            note_if_nearest(&best, times[i], i);
        }
    }
    if (count >= AB_FULL_BATCH) {
        set_box_around(&search->around.box, search->region);
    }
    return true;
}

static bool visit_item_if_reached(void *context, uint32_t item) {
    return visit_if_reached(context, item);
}

AB_INLINE bool is_short_sweep(const ab_tree *tree, const ab_reach *reach) {
    duo travel = duo_add(duo_scale(duo_abs(duo_load(&reach->delta)), reach->limit),
                         duo_all(2 * reach->margin));
    return duo_at_most(travel, duo_scale(duo_load(&tree->typical_leaf), SHORT_SWEEP_IN_LEAVES)) ==
           DUO_BOTH;
}

static AB_NOINLINE bool search_long_sweep(region_search *search, uint32_t tree_index) {
    const ab_forest *forest = search->around.forest;
    const ab_tree *tree = &forest->trees[tree_index];
    if (!ab_tree_suits_ray(tree, search->region)) {
        return search_subtree(search, tree_index, tree->root_height, 0);
    }
    return ab_tree_follow_ray(forest, tree_index, search->around.ignore, search->region,
                              search->visitor->prefetch_item
                                  ? search->visitor
                                  : &(ab_item_visitor){visit_item_if_reached, NULL, search});
}

// Tests the `length` items that `list` names, or the first `length` items if it is null.
AB_INLINE bool test_items(ab_box_search *search, uint32_t count, const uint32_t *list,
                          uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        uint32_t item = list ? list[i] : i;
        if (item < count && bounds_meet_branchless(&search->bounds[item], &search->box) &&
            item_is_present(search->bounds, count, item) &&
            !item_is_ignored(search->forest, item, search->ignore)) {
            search->batch[search->count++] = item;
            if (!flush_item_batch_if_full(search)) {
                return false;
            }
        }
    }
    return true;
}

static bool test_all_items(ab_box_search *search, uint32_t count) {
    return test_items(search, count, NULL, count) && flush_item_batch(search);
}

AB_INLINE bool test_dirty_bounds(ab_box_search *search, ab_dirty_bounds *cells, uint32_t count,
                                 uint32_t dirty) {
    for (uint32_t first = 0; first < dirty; first += 64) {
        for (uint64_t met = dirty_items_met(cells, first, &search->box); met != 0; met &= met - 1) {
            const uint32_t *item = &search->forest->dirty[first + (uint32_t)lowest_bit_64(met)];
            cells->misses += !bounds_meet_branchless(&search->bounds[*item], &search->box);
            if (!test_items(search, count, item, 1)) {
                return false;
            }
        }
    }
    return true;
}

// Puts the dirty items in a tree. Returns false at once if another thread is doing so, and the
// caller must then keep out of the trees. Items do not move while searches run. So from the first
// search that finds too many dirty items until the tree is done, every search comes here before it
// reads a tree or a mark.
static AB_NOINLINE bool try_updating_forest(const ab_items *items, ab_forest *forest,
                                            uint32_t ignore) {
    abut_broad *broad = (abut_broad *)items->broad;
    if (atomic_exchange(&broad->forest.updating, true)) {
        return false;
    }
    if (ignore) {
        ab_count_waste(&broad->forest, forest, items->count, ignore);
    }
    ab_forest_update(forest, &broad->grid, items->bounds, items->count);
    atomic_store(&broad->forest.updating, false);
    return true;
}

AB_INLINE bool broad_uses_avx2(const abut_broad *broad) {
    return (broad->simd == ABUT_SIMD_AUTO ? simd_best() : broad->simd) == ABUT_SIMD_AVX2;
}

// The body of every search. The caller has set the box and the visitor of `around`. `sweep` is null
// if the region is just that box. `alone` is true for ab_search_region_alone().
AB_INLINE bool search_forest(const ab_items *items, ab_box_search *around, region_search *sweep,
                             bool alone) {
    const abut_broad *broad = items->broad;
    uint32_t count = items->count, ignore = broad->forest.categories ? items->ignore : 0;
    ab_forest *forest = forest_for((ab_forest *)&broad->forest, ignore);
    around->forest = forest;
    around->bounds = items->bounds;
    around->ignore = ignore;
    around->use_avx2 = broad_uses_avx2(broad);
    around->count = 0;
    uint32_t dirty = atomic_load(&forest->dirty_count);
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE || count <= MOST_DIRTY ||
        (dirty > forest->list_mask && atomic_fetch_add(&forest->full_scans, 1) < MOST_FULL_SCANS)) {
        return test_all_items(around, count);
    }
    if (dirty > (alone ? MOST_DIRTY_ALONE : MOST_DIRTY)) {
        if (!try_updating_forest(items, forest, ignore)) {
            return test_all_items(around, count);
        }
        dirty = 0;
    }
    bool uses_dirty_bounds = alone && !sweep;
    if (uses_dirty_bounds && dirty > 0) {
        if (ignore && AB_RARELY(++forest->dirty_scans % DIRTY_SCANS_PER_BUILD == 0)) {
            ab_count_waste((ab_forest *)&broad->forest, forest, count, ignore);
        }
        ab_update_dirty_bounds(&forest->dirty_bounds, items->bounds, forest->dirty, dirty,
                               &around->box);
    }
    for (uint32_t tree_index = 0; tree_index < forest->tree_count; tree_index++) {
        const ab_tree *tree = &forest->trees[tree_index];
        if (tree->count > 0 && !(!sweep || is_short_sweep(tree, sweep->region->reach)
                                     ? ab_search_tree(around, tree_index)
                                     : search_long_sweep(sweep, tree_index))) {
            return false;
        }
    }
    return (uses_dirty_bounds ? test_dirty_bounds(around, &forest->dirty_bounds, count, dirty)
                              : test_items(around, count, forest->dirty, dirty)) &&
           flush_item_batch(around);
}

AB_NOINLINE bool ab_search_box(const ab_items *items, const abut_bounds *box,
                               ab_batch_visitor visit, void *context) {
    ab_box_search around;
    around.box = *box;
    around.visit = visit;
    around.context = context;
    return search_forest(items, &around, NULL, false);
}

AB_INLINE bool search_any_region(const ab_items *items, const ab_region *region,
                                 const ab_item_visitor *visitor, bool alone) {
    region_search search;
    bool plain = region_is_box(region);
    search.region = region;
    search.visitor = visitor;
    search.around.context = &search;
    if (plain) {
        search.around.box = region->bounds;
        search.around.visit = visit_overlapping;
    } else {
        set_box_around(&search.around.box, region);
        search.around.visit = visit_nearest_first;
    }
    return search_forest(items, &search.around, plain ? NULL : &search, alone);
}

AB_NOINLINE bool ab_search_region(const ab_items *items, const ab_region *region,
                                  const ab_item_visitor *visitor) {
    return search_any_region(items, region, visitor, false);
}

bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context) {
    return ab_search_region(&(ab_items){broad, bounds, count, 0}, region,
                            &(ab_item_visitor){visit, NULL, context});
}

#if AB_HAS_X86
// The same source as search_alone(), compiled for AVX2, whose three-operand instructions make it
// shorter.
__attribute__((target("avx2"))) static bool
search_alone_avx2(const ab_items *items, const ab_region *region, const ab_item_visitor *visitor) {
    return search_any_region(items, region, visitor, true);
}
#endif

static AB_NOINLINE bool search_alone(const ab_items *items, const ab_region *region,
                                     const ab_item_visitor *visitor) {
    return search_any_region(items, region, visitor, true);
}

bool ab_search_region_alone(const ab_items *items, const ab_region *region,
                            const ab_item_visitor *visitor) {
#if AB_HAS_X86
    if (broad_uses_avx2(items->broad)) {
        return search_alone_avx2(items, region, visitor);
    }
#endif
    return search_alone(items, region, visitor);
}
