// One-dimensional clustering: finding coordinates that nearly agree, and choosing one value for
// each cluster of them.
//
// Single-linkage clustering of sorted values. A cluster is split where no one value would be within
// the range of all its items.
#include "load/weld/clusters.h"

#include "base/vec.h"

static int compare_group_then_value(const void *left, const void *right) {
    const cluster_item *a = left, *b = right;
    if (a->group != b->group) {
        return a->group < b->group ? -1 : 1;
    }
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    return (a->coord > b->coord) - (a->coord < b->coord);
}

static weld_range intersect_ranges(weld_range a, weld_range b) {
    return (weld_range){greater(a.low, b.low), lesser(a.high, b.high)};
}

static bool range_holds(weld_range range, double value) {
    return value >= range.low && value <= range.high;
}

// Counts the items at the start of the array that have the first item's group and value.
static size_t count_equal(const cluster_item *items, size_t count) {
    size_t equal = 1;
    while (equal < count && items[equal].group == items->group &&
           items[equal].value == items->value) {
        equal++;
    }
    return equal;
}

// Gives items that already have the same value the intersection of their ranges, so that clustering
// cannot pull them apart.
static void unify_ranges_of_equal_items(cluster_item *items, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = first + count_equal(items + first, count - first);
        weld_range range = items[first].range;
        for (size_t i = first; i < end; i++) {
            range = intersect_ranges(range, items[i].range);
        }
        for (size_t i = first; i < end; i++) {
            items[i].range = range;
        }
    }
}

// Returns how many items at the start of the array form one cluster. If a chain of near items is
// too long to share a value, it is cut at its widest gap. Only the later half is searched for that
// gap, so that the total work stays linear.
static size_t next_cluster_size(const cluster_item *items, size_t count, double tolerance) {
    weld_range range = items->range;
    size_t size = 1;
    for (; size < count; size++) {
        if (items[size].group != items->group ||
            items[size].value - items[size - 1].value > tolerance) {
            return size;
        }
        range = intersect_ranges(range, items[size].range);
        if (range.low > range.high) {
            break;
        }
    }
    size_t cut = size;
    for (size_t i = size; size < count && i > size / 2; i--) {
        if (items[i].value - items[i - 1].value > items[cut].value - items[cut - 1].value) {
            cut = i;
        }
    }
    return cut;
}

// Chooses a cluster's value. It is the first of these that all the items can reach:
//
//   1. The middle of a tile's side, if the cluster has items from both halves of the side.
//   2. A whole pixel that an item already has. The one with the most items is preferred.
//   3. The value that the most items have, if at least two do.
//   4. The whole pixel nearest to the median.
//   5. The median, clamped to the items' ranges.
//
// Items that differ only by rounding skip choices 2 to 4.
static double choose_value(const cluster_item *items, size_t count, bool on_tile_border) {
    weld_range range = items->range;
    size_t mirrored = 0;
    for (size_t i = 0; i < count; i++) {
        range = intersect_ranges(range, items[i].range);
        mirrored += items[i].mirrored;
    }
    if (on_tile_border && mirrored > 0 && mirrored < count &&
        range_holds(range, items->group / 2)) {
        return items->group / 2;
    }
    double median = clamp(items[count / 2].value, range.low, range.high);
    if (items[count - 1].value - items->value <= WELD_NOISE) {
        return median;
    }
    double best = range_holds(range, round(median)) ? round(median) : median;
    for (size_t i = 0, most = 1, equal = 0; i < count; i += equal) {
        equal = count_equal(items + i, count - i);
        size_t weight = items[i].value == floor(items[i].value) ? count + equal : equal;
        if (weight > most && range_holds(range, items[i].value)) {
            most = weight;
            best = items[i].value;
        }
    }
    return best;
}

void ab_cluster_and_snap(cluster_item *items, size_t count, double tolerance, bool on_tile_border) {
    qsort(items, count, sizeof *items, compare_group_then_value);
    unify_ranges_of_equal_items(items, count);
    for (size_t first = 0, size = 0; first < count; first += size) {
        size = next_cluster_size(items + first, count - first, tolerance);
        double value = choose_value(items + first, size, on_tile_border);
        bool disagreed = false;
        for (size_t i = first; i < first + size; i++) {
            disagreed |= items[i].value != value || items[i].mirrored != items[first].mirrored;
        }
        for (size_t i = first; i < first + size; i++) {
            items[i].value = value;
            items[i].disagreed = disagreed;
            items[i].has_others = size > 1;
        }
    }
}
