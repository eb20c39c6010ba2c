// Follows a ray, or a swept box, through a tree, nearest item first.
//
// A best-first traversal with the slab test. The time at which a ray crosses a child's side is
// linear in that side's cell number. So all 16 children of a node are clipped at once, in floats,
// and a child that the ray misses is never read.
#include "broad/tree/ray_search.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tolerance.h"

// Up to MOST_IN_ORDER pending children are kept sorted by time. Past that, the search goes depth
// first, which bounds how many can be pending.
enum {
    MOST_IN_ORDER = 32,
    MOST_PENDING_CHILDREN = MOST_IN_ORDER + AB_TREE_FAN * AB_MOST_TREE_HEIGHT
};

// A ray that runs along one axis is given this slope, so that its times on the other axis are
// finite.
#define LEAST_RAY_SLOPE 0x1p-60

// Times are widened by these margins, which far exceed a float's relative rounding error and what
// it loses to underflow.
#define FLOAT_TIME_SLACK 0x1p-20
#define LEAST_FLOAT_TIME 0x1p-100

// The largest time allowed. A sum of a few such times still fits in a float.
#define MOST_FLOAT_TIME 0x1p120

// The x part or the y part of a ray.
typedef struct ray_axis {
    double time_per_unit; // Time per unit of length. Negative if the ray goes backwards.
    double front, back;   // Where the swept box's leading and trailing sides start.
    // Added to a child's cell numbers, to give the edges where the ray enters and leaves.
    double entry_cell, exit_cell;
    int entry_side, exit_side;
} ray_axis;

// One axis of a ray within one node. The ray enters a child whose near side is in cell `c` at the
// time `c * step + entry`, and leaves one whose far side is there at `c * step + exit`.
typedef struct node_crossing {
    const uint8_t *entry_cells, *exit_cells;
    float step, entry, exit;
} node_crossing;

typedef struct pending_child {
    float time;
    uint32_t above_items; // 0 for an item. For a node, its height plus 1.
    uint32_t index;
} pending_child;

AB_INLINE double least_travel(const ab_reach *reach) {
    return vec_largest(reach->delta) * LEAST_RAY_SLOPE;
}

AB_INLINE double sweep_and_tree_size(const ab_tree *tree, const ab_region *region) {
    return bounds_magnitude(tree_node(tree, tree->root_height, 0)->bounds) +
           bounds_magnitude(region->bounds) + region->reach->margin + AB_LEAST_EXTENT;
}

bool ab_tree_suits_ray(const ab_tree *tree, const ab_region *region) {
    return region->reach->limit <= 1 &&
           sweep_and_tree_size(tree, region) < least_travel(region->reach) * MOST_FLOAT_TIME;
}

AB_INLINE ray_axis ray_axis_of(int axis, double low, double high, double delta, double least) {
    int back = delta < 0;
    const double sides[] = {high + 2 * least, low - 2 * least};
    return (ray_axis){.time_per_unit = (1 - 2 * back) / greater(fabs(delta), least),
                      .front = sides[back],
                      .back = sides[1 - back],
                      .entry_cell = back - 1,
                      .exit_cell = -back,
                      .entry_side = axis + 2 * back,
                      .exit_side = axis + 2 - 2 * back};
}

AB_INLINE node_crossing cross_node(const ab_node *node, const ray_axis *ray, double low,
                                   double high) {
    double whole = (high - low + AB_LEAST_EXTENT) * ray->time_per_unit,
           step = whole * (1.0 / AB_NODE_CELLS);
    double entry = (low - ray->front) * ray->time_per_unit,
           exit = (low - ray->back) * ray->time_per_unit;
    double slack = (fabs(entry) + fabs(exit) + fabs(whole)) * FLOAT_TIME_SLACK + LEAST_FLOAT_TIME;
    return (node_crossing){node->sides[ray->entry_side], node->sides[ray->exit_side], (float)step,
                           (float)(entry + step * ray->entry_cell - slack),
                           (float)(exit + step * ray->exit_cell + slack)};
}

// clip_children() returns a bit for each child that the ray may reach by the time `limit`, and
// writes each child's time of entry to `times`.
#ifdef AB_BROAD_SSE2
AB_INLINE __m128 four_times(const uint8_t *cells, int four, float step, float start) {
    __m128i zero = _mm_setzero_si128(), all = _mm_loadu_si128((const __m128i *)cells);
    __m128i half = four < 2 ? _mm_unpacklo_epi8(all, zero) : _mm_unpackhi_epi8(all, zero);
    __m128i some = four % 2 ? _mm_unpackhi_epi16(half, zero) : _mm_unpacklo_epi16(half, zero);
    return _mm_add_ps(_mm_mul_ps(_mm_cvtepi32_ps(some), _mm_set1_ps(step)), _mm_set1_ps(start));
}

AB_INLINE __m128 clip_four(node_crossing x, node_crossing y, float limit, int four, uint32_t *met) {
    __m128 first = _mm_max_ps(four_times(x.entry_cells, four, x.step, x.entry),
                              four_times(y.entry_cells, four, y.step, y.entry));
    __m128 last = _mm_min_ps(four_times(x.exit_cells, four, x.step, x.exit),
                             four_times(y.exit_cells, four, y.step, y.exit));
    first = _mm_max_ps(first, _mm_setzero_ps());
    last = _mm_min_ps(last, _mm_set1_ps(limit));
    *met |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(first, last)) << 4 * four;
    return first;
}

AB_INLINE uint32_t clip_children(const ab_node *node, node_crossing x, node_crossing y, float limit,
                                 float *times) {
    uint32_t met = 0;
    __m128i missing = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)node->sides[0]),
                                     _mm_set1_epi8((char)AB_NO_CHILD));
    __m128 firsts[] = {clip_four(x, y, limit, 0, &met), clip_four(x, y, limit, 1, &met),
                       clip_four(x, y, limit, 2, &met), clip_four(x, y, limit, 3, &met)};
    memcpy(times, firsts, sizeof firsts);
    return met & ~(uint32_t)_mm_movemask_epi8(missing);
}
#else
AB_INLINE uint32_t clip_children(const ab_node *node, node_crossing x, node_crossing y, float limit,
                                 float *times) {
    uint32_t met = 0;
    for (int i = 0; i < AB_TREE_FAN; i++) {
        double first = greater((float)x.entry_cells[i] * x.step + x.entry,
                               (float)y.entry_cells[i] * y.step + y.entry);
        double last = lesser((float)x.exit_cells[i] * x.step + x.exit,
                             (float)y.exit_cells[i] * y.step + y.exit);
        times[i] = (float)greater(first, 0);
        met |= (uint32_t)(times[i] <= lesser(last, limit) && node->sides[0][i] != AB_NO_CHILD) << i;
    }
    return met;
}
#endif

// Prefetches the leaves or items that the ray reaches. This comes before sorting them, so that no
// mispredicted branch separates their cache misses.
AB_INLINE void prefetch_children(const ab_forest *forest, const ab_tree *tree, uint32_t height,
                                 size_t index, uint32_t met, const ab_item_visitor *visitor) {
    for (; met != 0 && height <= 1 && visitor->prefetch_item; met &= met - 1) {
        size_t child = index * AB_TREE_FAN + (size_t)lowest_bit(met);
        if (height == 0) {
            prefetch(&forest->marks[tree->items[child]]);
            visitor->prefetch_item(visitor->context, tree->items[child]);
        } else {
            const ab_node *leaf = tree_node(tree, 0, (uint32_t)child);
            prefetch(leaf);
            prefetch(&leaf->sides[3][AB_TREE_FAN - 1]);
            prefetch(&tree->items[child * AB_TREE_FAN]);
            prefetch(&tree->items[child * AB_TREE_FAN + AB_TREE_FAN - 1]);
        }
    }
}

bool ab_tree_follow_ray(const ab_forest *forest, uint32_t tree_index, uint32_t ignore,
                        const ab_region *region, const ab_item_visitor *visitor) {
    const ab_tree *tree = &forest->trees[tree_index];
    const ab_reach *reach = region->reach;
    abut_bounds box = bounds_padded(bounds_grown(region->bounds, reach->margin));
    ray_axis across = ray_axis_of(0, box.min.x, box.max.x, reach->delta.x, least_travel(reach));
    ray_axis down = ray_axis_of(1, box.min.y, box.max.y, reach->delta.y, least_travel(reach));
    pending_child pending[MOST_PENDING_CHILDREN]; // A stack, with the nearest child on top.
    pending[0] = (pending_child){0, tree->root_height + 1, 0};
    for (size_t count = 1; count > 0;) {
        pending_child next = pending[--count];
        if (next.time > reach->limit) {
            continue;
        }
        if (next.above_items == 0) {
            if (tree_shows(forest, tree_index, next.index, ignore) &&
                !visitor->visit(visitor->context, next.index)) {
                return false;
            }
            continue;
        }
        uint32_t height = next.above_items - 1;
        if (node_is_ignored(forest, tree_index, tree->firsts[height] + next.index, ignore)) {
            continue;
        }
        const ab_node *node = tree_node(tree, height, next.index);
        float times[AB_TREE_FAN];
        uint32_t met =
            clip_children(node, cross_node(node, &across, node->bounds.min.x, node->bounds.max.x),
                          cross_node(node, &down, node->bounds.min.y, node->bounds.max.y),
                          (float)reach->limit, times);
        prefetch_children(forest, tree, height, next.index, met, visitor);
        size_t lowest = count + AB_TREE_FAN <= MOST_IN_ORDER ? 0 : count;
        for (; met != 0; met &= met - 1) {
            uint32_t place = (uint32_t)lowest_bit(met), child = next.index * AB_TREE_FAN + place;
            child = height == 0 ? tree->items[child] : child;
            size_t at = count++;
            for (; at > lowest && pending[at - 1].time < times[place]; at--) {
                pending[at] = pending[at - 1];
            }
            pending[at] = (pending_child){times[place], height, child};
        }
    }
    return true;
}
