// The time at which a ray crosses a side of a child is linear in that side's cell number, so all 16
// children are clipped at once, in floats, and nothing is read of those that it misses.
#include "broad/tree/ray_search.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tolerance.h"

// Up to this many waiting children are kept in order. Past that, the search goes depth first, which
// bounds their number.
enum { MOST_IN_ORDER = 32, MOST_WAITING = MOST_IN_ORDER + AB_TREE_FAN * AB_TREE_LEVELS };

// A ray along one axis is given this slope, so that its times on the other are finite.
#define LEAST_SLOPE 0x1p-60

// Far more than a float time is off by, as a share of its terms; and than it loses to underflow.
#define TIME_SLACK 0x1p-20
#define LEAST_TIME 0x1p-100

// Leaves room below the largest float for a sum of a few times.
#define MOST_TIME 0x1p120

// A ray on one axis.
typedef struct ray_axis {
    double pace;                  // Time for each unit of length. Negative if it goes backwards.
    double front, back;           // Where its leading and trailing sides start.
    double entry_cell, exit_cell; // What turns a child's cell numbers into cells from the origin.
    int entry_side, exit_side;
} ray_axis;

// A ray on one axis of one node: a side in cell `c` is crossed at `c * step`, plus `entry` or
// `exit`.
typedef struct crossing {
    const uint8_t *entry_cells, *exit_cells;
    float step, entry, exit;
} crossing;

typedef struct waiting_child {
    float time;
    uint32_t height; // 0 for an item, and else the node's level plus 1.
    uint32_t index;
} waiting_child;

AB_INLINE double least_travel(const ab_reach *reach) {
    return vec_largest(reach->delta) * LEAST_SLOPE;
}

AB_INLINE double span_of(const ab_tree *tree, const ab_region *region) {
    return bounds_magnitude(tree_node(tree, tree->top, 0)->bounds) +
           bounds_magnitude(region->bounds) + region->reach->margin + AB_LEAST_EXTENT;
}

bool ab_tree_suits_ray(const ab_tree *tree, const ab_region *region) {
    return region->reach->limit <= 1 &&
           span_of(tree, region) < least_travel(region->reach) * MOST_TIME;
}

AB_INLINE ray_axis axis_of(int axis, double low, double high, double delta, double least) {
    int back = delta < 0;
    const double sides[] = {high + 2 * least, low - 2 * least};
    return (ray_axis){.pace = (1 - 2 * back) / greater(fabs(delta), least),
                      .front = sides[back],
                      .back = sides[1 - back],
                      .entry_cell = back - 1,
                      .exit_cell = -back,
                      .entry_side = axis + 2 * back,
                      .exit_side = axis + 2 - 2 * back};
}

AB_INLINE crossing crossing_of(const ab_node *node, const ray_axis *ray, double low, double high) {
    double whole = (high - low + AB_LEAST_EXTENT) * ray->pace, step = whole * (1.0 / AB_NODE_CELLS);
    double entry = (low - ray->front) * ray->pace, exit = (low - ray->back) * ray->pace;
    double slack = (fabs(entry) + fabs(exit) + fabs(whole)) * TIME_SLACK + LEAST_TIME;
    return (crossing){node->sides[ray->entry_side], node->sides[ray->exit_side], (float)step,
                      (float)(entry + step * ray->entry_cell - slack),
                      (float)(exit + step * ray->exit_cell + slack)};
}

// Returns a bit for each child that the ray may meet by `limit`, and writes when it would.
#ifdef AB_STAMP_SSE2
AB_INLINE __m128 four_times(const uint8_t *cells, int four, float step, float start) {
    __m128i zero = _mm_setzero_si128(), all = _mm_loadu_si128((const __m128i *)cells);
    __m128i half = four < 2 ? _mm_unpacklo_epi8(all, zero) : _mm_unpackhi_epi8(all, zero);
    __m128i some = four % 2 ? _mm_unpackhi_epi16(half, zero) : _mm_unpacklo_epi16(half, zero);
    return _mm_add_ps(_mm_mul_ps(_mm_cvtepi32_ps(some), _mm_set1_ps(step)), _mm_set1_ps(start));
}

AB_INLINE __m128 clip_four(crossing x, crossing y, float limit, int four, uint32_t *met) {
    __m128 first = _mm_max_ps(four_times(x.entry_cells, four, x.step, x.entry),
                              four_times(y.entry_cells, four, y.step, y.entry));
    __m128 last = _mm_min_ps(four_times(x.exit_cells, four, x.step, x.exit),
                             four_times(y.exit_cells, four, y.step, y.exit));
    first = _mm_max_ps(first, _mm_setzero_ps());
    last = _mm_min_ps(last, _mm_set1_ps(limit));
    *met |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(first, last)) << 4 * four;
    return first;
}

AB_INLINE uint32_t clip_children(const ab_node *node, crossing x, crossing y, float limit,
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
AB_INLINE uint32_t clip_children(const ab_node *node, crossing x, crossing y, float limit,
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

// Done before they are sorted, so that no mispredicted branch comes between two misses.
AB_INLINE void fetch_children(const ab_tiers *tiers, const ab_tree *tree, uint32_t level,
                              size_t index, uint32_t met, const ab_item_visitor *visitor) {
    for (; met != 0 && level <= 1 && visitor->expect; met &= met - 1) {
        size_t child = index * AB_TREE_FAN + (size_t)lowest_bit(met);
        if (level == 0) {
            prefetch(&tiers->marks[tree->items[child]]);
            visitor->expect(visitor->context, tree->items[child]);
        } else {
            const ab_node *leaf = tree_node(tree, 0, (uint32_t)child);
            prefetch(leaf);
            prefetch(&leaf->sides[3][AB_TREE_FAN - 1]);
            prefetch(&tree->items[child * AB_TREE_FAN]);
            prefetch(&tree->items[child * AB_TREE_FAN + AB_TREE_FAN - 1]);
        }
    }
}

bool ab_tree_follow_ray(const ab_tiers *tiers, uint32_t tier, uint32_t ignore,
                        const ab_region *region, const ab_item_visitor *visitor) {
    const ab_tree *tree = &tiers->trees[tier];
    const ab_reach *reach = region->reach;
    abut_bounds box = bounds_padded(bounds_grown(region->bounds, reach->margin));
    ray_axis across = axis_of(0, box.min.x, box.max.x, reach->delta.x, least_travel(reach));
    ray_axis down = axis_of(1, box.min.y, box.max.y, reach->delta.y, least_travel(reach));
    waiting_child waiting[MOST_WAITING]; // The nearest last.
    waiting[0] = (waiting_child){0, tree->top + 1, 0};
    for (size_t count = 1; count > 0;) {
        waiting_child next = waiting[--count];
        if (next.time > reach->limit) {
            continue;
        }
        if (next.height == 0) {
            if (tier_shows(tiers, tier, next.index, ignore) &&
                !visitor->visit(visitor->context, next.index)) {
                return false;
            }
            continue;
        }
        uint32_t level = next.height - 1;
        if (node_is_ignored(tiers, tier, tree->firsts[level] + next.index, ignore)) {
            continue;
        }
        const ab_node *node = tree_node(tree, level, next.index);
        float times[AB_TREE_FAN];
        uint32_t met =
            clip_children(node, crossing_of(node, &across, node->bounds.min.x, node->bounds.max.x),
                          crossing_of(node, &down, node->bounds.min.y, node->bounds.max.y),
                          (float)reach->limit, times);
        fetch_children(tiers, tree, level, next.index, met, visitor);
        size_t lowest = count + AB_TREE_FAN <= MOST_IN_ORDER ? 0 : count;
        for (; met != 0; met &= met - 1) {
            uint32_t place = (uint32_t)lowest_bit(met), child = next.index * AB_TREE_FAN + place;
            child = level == 0 ? tree->items[child] : child;
            size_t at = count++;
            for (; at > lowest && waiting[at - 1].time < times[place]; at--) {
                waiting[at] = waiting[at - 1];
            }
            waiting[at] = (waiting_child){times[place], level, child};
        }
    }
    return true;
}
