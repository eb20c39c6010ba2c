#include "broad/region_search.h"

#include "base/bits.h"
#include "base/simd/duo.h"
#include "base/tasks/threads.h"
#include "broad/pair_sink.h"
#include "broad/tree/ignored_categories.h"

enum {
    MOST_STRAYS = 24, // Trying this many takes about as long as searching one more tree.
    // Where each search is followed by a change, filing is soon undone.
    MOST_STRAYS_ALONE = AB_STRAY_ROWS * AB_TREE_FAN,
    SIFTINGS_A_FILING = 64, // Sifting the strays this often takes about as long as filing them.
    MOST_SCANS = 8 // Trying every item this often takes about as long as building their tree.
};

// Far more than the rounding in working out where a sweep is, as a share of the numbers involved.
#define SWEEP_SLACK 0x1p-46

// Up to this long, in leaves, a sweep is quickest found by the box around it.
#define SHORT_SWEEP 1.5

typedef struct lookup {
    const ab_region *region;
    const ab_item_visitor *visitor;
    ab_box_search near; // For the box around the region.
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
    return !region_meets(look->region, look->near.bounds[item]) ||
           look->visitor->visit(look->visitor->context, item);
}

// Goes nearest first, so that a visitor that shrinks the reach soon cuts off the rest.
static bool search_node(const lookup *look, uint32_t tier, uint32_t level, uint32_t index) {
    const ab_tiers *tiers = look->near.tiers;
    const ab_tree *tree = &tiers->trees[tier];
    const ab_node *node = tree_node(tree, level, index);
    abut_bounds box;
    if (node_is_ignored(tiers, tier, tree->firsts[level] + index, look->near.ignore) ||
        !region_within(look->region, node->bounds, &box)) {
        return true;
    }
    branch branches[AB_TREE_FAN];
    size_t count = 0;
    for (uint32_t met = children_met(node, &box); met != 0; met &= met - 1) {
        uint32_t child = index * AB_TREE_FAN + (uint32_t)lowest_bit(met);
        child = level == 0 ? tree->items[child] : child;
        if (level == 0 && !tier_shows(tiers, tier, child, look->near.ignore)) {
            continue;
        }
        double nearness =
            nearness_of(look->region, level == 0 ? look->near.bounds[child]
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

AB_INLINE bool is_plain_box(const ab_region *region) {
    return greater(vec_largest(region->reach->delta), region->reach->margin) <= 0;
}

// A box around all of a region.
AB_INLINE void set_box_around(abut_bounds *box, const ab_region *region) {
    const ab_reach *reach = region->reach;
    duo zero = duo_all(0), way = duo_load(&reach->delta);
    way = duo_if_above(duo_abs(way), zero, duo_scale(way, reach->limit), zero);
    duo min = duo_add(duo_load(&region->bounds.min), duo_min(way, zero));
    duo max = duo_add(duo_load(&region->bounds.max), duo_max(way, zero));
    duo margin = duo_all(reach->margin);
    duo scale = duo_add(duo_largest(duo_max(duo_neg(min), max)), margin);
    margin = duo_add(margin, duo_add(duo_scale(scale, SWEEP_SLACK), duo_all(AB_LEAST_EXTENT)));
    duo_store(&box->min, duo_sub(min, margin));
    duo_store(&box->max, duo_add(max, margin));
}

static bool visit_each(void *context, uint32_t *items, size_t count) {
    const lookup *look = context;
    const ab_item_visitor *visitor = look->visitor;
    for (size_t i = 0; i < count; i++) {
        if (really_meet(&look->near.bounds[items[i]], &look->near.box) &&
            !visitor->visit(visitor->context, items[i])) {
            return false;
        }
    }
    return true;
}

// The two least keys of a batch. A key is the bits of how soon an item is met, which sort as the
// number does, with its place in the batch for the lowest of them.
typedef struct soonest {
    uint64_t first, second;
} soonest;

enum { PLACES = 128 };
_Static_assert(AB_LONGEST_BATCH <= (int)PLACES, "a key has room for any place");

AB_INLINE uint64_t bits_of(double time) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

AB_INLINE void rank(soonest *best, uint64_t time, size_t place) {
    uint64_t key = time / PLACES * PLACES + place, later = key < best->first ? best->first : key;
    best->first = key < best->first ? key : best->first;
    best->second = later < best->second ? later : best->second;
}

// Writes the bits of each item's nearness_of(), or of zero if that is less. A time may be a little
// early, so an item that the sweep narrowly misses may get one.
AB_INLINE soonest time_items(const lookup *look, const uint32_t *items, size_t count,
                             uint64_t *times) {
    const ab_region *region = look->region;
    const ab_reach *reach = region->reach;
    const abut_bounds *bounds = look->near.bounds;
    soonest best = {UINT64_MAX, UINT64_MAX};
    duo per_unit = duo_div(duo_all(1), duo_load(&reach->delta));
    if (duo_at_most(duo_abs(per_unit), duo_all(DBL_MAX)) != DUO_BOTH) {
        for (size_t i = 0; i < count; i++) {
            times[i] = bits_of(greater(nearness_of(region, bounds[items[i]]), 0));
            rank(&best, times[i], i);
        }
        return best;
    }
    // The slab test of sweep_meets(), on both axes at once and with no division. Entering early by
    // SWEEP_SLACK makes up for the rounding of `per_unit`.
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
        times[i] = bits_of(duo_x(duo_if_above(first, last, duo_all(INFINITY), first)));
        rank(&best, times[i], i);
    }
    return best;
}

// The bits of a limit or a margin, which stay below those of infinity.
AB_INLINE uint64_t finite_bits(double bound) {
    return bits_of(duo_x(duo_min(duo_max(duo_all(bound), duo_all(0)), duo_all(DBL_MAX))));
}

// A hit on the first mostly shrinks the reach past all the others, so they are not sorted.
static bool visit_soonest_first(void *context, uint32_t *items, size_t count) {
    lookup *look = context;
    const ab_item_visitor *visitor = look->visitor;
    const ab_reach *reach = look->region->reach;
    const double margin = reach->margin;
    const double *latest = vec_is_zero(reach->delta) ? &reach->margin : &reach->limit;
    uint64_t times[AB_LONGEST_BATCH];
    soonest best = time_items(look, items, count, times);
    while (best.first / PLACES * PLACES <= finite_bits(*latest)) {
        size_t place = best.first % PLACES;
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a key names a place in use.
        uint32_t item = items[place];
        if (visitor->expect) {
            // The runner-up is often needed too, and the two cache misses overlap.
            visitor->expect(visitor->context, item);
            visitor->expect(visitor->context,
                            items[best.second == UINT64_MAX ? place : best.second % PLACES]);
        }
        bool is_sure = visitor->expect && reach->margin == margin;
        if (!(is_sure ? visitor->visit(visitor->context, item) : offer(look, item))) {
            return false;
        }
        if (best.second / PLACES * PLACES > finite_bits(*latest)) {
            break;
        }
        times[place] = bits_of(INFINITY);
        best = (soonest){UINT64_MAX, UINT64_MAX};
        for (size_t i = 0; i < count; i++) {
            rank(&best, times[i], i);
        }
    }
    if (count >= AB_FULL_BATCH) {
        set_box_around(&look->near.box, look->region);
    }
    return true;
}

static bool offer_item(void *context, uint32_t item) { return offer(context, item); }

AB_INLINE bool is_short_sweep(const ab_tree *tree, const ab_reach *reach) {
    duo way = duo_add(duo_scale(duo_abs(duo_load(&reach->delta)), reach->limit),
                      duo_all(2 * reach->margin));
    return duo_at_most(way, duo_scale(duo_load(&tree->usual_leaf), SHORT_SWEEP)) == DUO_BOTH;
}

static AB_NOINLINE bool search_far(lookup *look, uint32_t tier) {
    const ab_tiers *tiers = look->near.tiers;
    const ab_tree *tree = &tiers->trees[tier];
    if (!ab_tree_suits_ray(tree, look->region)) {
        return search_node(look, tier, tree->top, 0);
    }
    return ab_tree_follow_ray(tiers, tier, look->near.ignore, look->region,
                              look->visitor->expect ? look->visitor
                                                    : &(ab_item_visitor){offer_item, NULL, look});
}

// Tries the items that a list names, or without one the first `length`.
AB_INLINE bool scan(ab_box_search *search, uint32_t count, const uint32_t *list, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        uint32_t item = list ? list[i] : i;
        if (item < count && really_meet(&search->bounds[item], &search->box) &&
            is_present(search->bounds, count, item) &&
            !item_is_ignored(search->tiers, item, search->ignore)) {
            search->batch[search->count++] = item;
            if (!hand_over_if_full(search)) {
                return false;
            }
        }
    }
    return true;
}

static bool scan_all(ab_box_search *search, uint32_t count) {
    return scan(search, count, NULL, count) && hand_over(search);
}

AB_INLINE bool sift_strays(ab_box_search *search, ab_stray_cells *cells, uint32_t count,
                           uint32_t strays) {
    for (uint32_t first = 0; first < strays; first += 64) {
        for (uint64_t met = strays_met(cells, first, &search->box); met != 0; met &= met - 1) {
            const uint32_t *item = &search->tiers->strays[first + (uint32_t)lowest_bit_64(met)];
            cells->misses += !really_meet(&search->bounds[*item], &search->box);
            if (!scan(search, count, item, 1)) {
                return false;
            }
        }
    }
    return true;
}

// Nothing is touched while searches run. So if there are too many strays, every search comes here
// before it reads a tree or a mark, and one of them files for all.
static AB_NOINLINE void file_for_all(const ab_items *items, ab_tiers *tiers, uint32_t ignore) {
    abut_broad *broad = (abut_broad *)items->broad;
    while (atomic_exchange(&broad->tiers.filing, true)) {
#if AB_HAS_THREADS
        thread_yield();
#endif
    }
    if (ignore) {
        ab_count_waste(&broad->tiers, tiers, items->count, ignore);
    }
    ab_tiers_file(tiers, &broad->grid, items->bounds, items->count);
    atomic_store(&broad->tiers.filing, false);
}

AB_INLINE bool uses_avx2(const abut_broad *broad) {
    return (broad->simd == ABUT_SIMD_AUTO ? simd_best() : broad->simd) == ABUT_SIMD_AVX2;
}

// `near` has its box and its visitor. `sweep` is null if the region is that box.
AB_INLINE bool search(const ab_items *items, ab_box_search *near, lookup *sweep, bool alone) {
    const abut_broad *broad = items->broad;
    uint32_t count = items->count, ignore = broad->tiers.categories ? items->ignore : 0;
    ab_tiers *tiers = tiers_for((ab_tiers *)&broad->tiers, ignore);
    near->tiers = tiers;
    near->bounds = items->bounds;
    near->ignore = ignore;
    near->wide = uses_avx2(broad);
    near->count = 0;
    uint32_t strays = atomic_load(&tiers->stray_count);
    if (broad->desc.kind == ABUT_BROAD_BRUTE_FORCE || count <= MOST_STRAYS ||
        (strays > tiers->list_mask && atomic_fetch_add(&tiers->scans, 1) < MOST_SCANS)) {
        return scan_all(near, count);
    }
    if (strays > (alone ? MOST_STRAYS_ALONE : MOST_STRAYS)) {
        file_for_all(items, tiers, ignore);
        strays = 0;
    }
    bool sifts = alone && !sweep;
    if (sifts && strays > 0) {
        if (ignore && AB_RARELY(++tiers->siftings % SIFTINGS_A_FILING == 0)) {
            ab_count_waste((ab_tiers *)&broad->tiers, tiers, count, ignore);
        }
        ab_update_stray_cells(&tiers->stray_cells, items->bounds, tiers->strays, strays,
                              &near->box);
    }
    for (uint32_t tier = 0; tier < tiers->tier_count; tier++) {
        const ab_tree *tree = &tiers->trees[tier];
        if (tree->count > 0 &&
            !(!sweep || is_short_sweep(tree, sweep->region->reach) ? ab_search_tree(near, tier)
                                                                   : search_far(sweep, tier))) {
            return false;
        }
    }
    return (sifts ? sift_strays(near, &tiers->stray_cells, count, strays)
                  : scan(near, count, tiers->strays, strays)) &&
           hand_over(near);
}

AB_NOINLINE bool ab_lookup_box(const ab_items *items, const abut_bounds *box,
                               ab_batch_visitor visit, void *context) {
    ab_box_search near;
    near.box = *box;
    near.visit = visit;
    near.context = context;
    return search(items, &near, NULL, false);
}

AB_INLINE bool search_region(const ab_items *items, const ab_region *region,
                             const ab_item_visitor *visitor, bool alone) {
    lookup look;
    bool plain = is_plain_box(region);
    look.region = region;
    look.visitor = visitor;
    look.near.context = &look;
    if (plain) {
        look.near.box = region->bounds;
        look.near.visit = visit_each;
    } else {
        set_box_around(&look.near.box, region);
        look.near.visit = visit_soonest_first;
    }
    return search(items, &look.near, plain ? NULL : &look, alone);
}

AB_NOINLINE bool ab_lookup(const ab_items *items, const ab_region *region,
                           const ab_item_visitor *visitor) {
    return search_region(items, region, visitor, false);
}

bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context) {
    return ab_lookup(&(ab_items){broad, bounds, count, 0}, region,
                     &(ab_item_visitor){visit, NULL, context});
}

#if AB_HAS_X86
// The same code as search_alone(), which AVX2's three-operand instructions make shorter.
__attribute__((target("avx2"))) static bool
search_alone_avx2(const ab_items *items, const ab_region *region, const ab_item_visitor *visitor) {
    return search_region(items, region, visitor, true);
}
#endif

static AB_NOINLINE bool search_alone(const ab_items *items, const ab_region *region,
                                     const ab_item_visitor *visitor) {
    return search_region(items, region, visitor, true);
}

bool ab_lookup_alone(const ab_items *items, const ab_region *region,
                     const ab_item_visitor *visitor) {
#if AB_HAS_X86
    if (uses_avx2(items->broad)) {
        return search_alone_avx2(items, region, visitor);
    }
#endif
    return search_alone(items, region, visitor);
}
