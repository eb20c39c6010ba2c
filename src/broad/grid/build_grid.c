// Builds the grid: chooses its subgrids and their cell sizes, and sorts the items into them.
//
// A build makes a histogram of the items' sizes, cuts it into subgrids, computes each item's slot,
// and sorts by slot. Where one subgrid served last time, it first tries to skip the histogram.
#include "broad/grid/build_grid.h"

#include "base/hints.h"
#include "base/tasks/parallel_for.h"
#include "broad/grid/cell_sort.h"
#include "broad/grid/partitions.h"
#include "broad/grid/reuse_cell_size.h"

// The histogram's size classes are an eighth of an octave wide, so a size's class is its exponent
// and the top three bits of its mantissa.
enum {
    OCTAVE = 8,
    CLASS_SHIFT = 49,
    FIRST_CLASS = (1023 - 70) * OCTAVE, // The leading bits of LEAST_ITEM_SIZE.
    CLASS_COUNT = 128 * OCTAVE,         // Up to 2^58, beyond any valid bounds.
    SUBGRID_SPAN = 2 * OCTAVE,          // Sizes in one subgrid differ by at most a factor of 4.
    OUTLIER_GAP = 5,    // Items 1.5 times as large as the rest get their own subgrid
    OUTLIER_RARITY = 16 // if the rest outnumber them this many times.
};
#define LEAST_ITEM_SIZE 0x1p-70

// An item's size counts as at least this fraction of its distance from the origin, which keeps its
// quantized coordinates well within AB_MAX_QUANTA.
#define LEAST_RELATIVE_SIZE 0x1p-40

// The size of a subgrid's largest item, in quanta: less than a cell's 64, even after rounding. The
// number is irrational so that clusters which lie a round distance apart do not hash to the same
// slots.
#define LARGEST_ITEM_QUANTA 61.80339887498949

// Successive rows of cells start this fraction of the ring apart. The golden ratio spreads them
// evenly over the ring, whatever the scene's outline (Fibonacci hashing).
#define GOLDEN_FRACTION 0.6180339887498949

// The fewest slots with which a cell's eight neighbours all have slots of their own.
enum { LEAST_RING_SLOTS = 32 };

// A reused cell size is chosen afresh after this many builds, in case the items have changed and
// another size would be quicker.
enum { MOST_REUSES = 32 };

// With MANY_SUBGRIDS or more, the smallest cells are enlarged to a third of the distance between
// items. That is undone if the average item then has more than MOST_ITEMS_PER_SLOT in its slot.
enum { MANY_SUBGRIDS = 3, SPACING_SAMPLES = 32, CELLS_PER_SPACING = 3, MOST_ITEMS_PER_SLOT = 4 };

// The size class and the subgrid of an item whose bounds are empty.
enum { ABSENT_CLASS = CLASS_COUNT, ABSENT_SUBGRID = AB_MOST_SUBGRIDS };

// The histogram has one row of this length for each partition.
enum { HISTOGRAM_ROW = CLASS_COUNT + 1 };

typedef struct grid_build {
    ab_grid *grid;
    const abut_bounds *bounds;
    const uint8_t *groups; // The filter group of each item.
    ab_partitions partitions;
    double least_size;
    uint32_t absent_key; // The key of items with empty bounds. It sorts after every slot.
    uint8_t subgrid_of[AB_MOST_PARTITIONS * HISTOGRAM_ROW];
} grid_build;

static int size_class_of(double size) {
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return (int)(bits >> CLASS_SHIFT) - FIRST_CLASS;
}

static double largest_in_class(int size_class) {
    uint64_t bits = (uint64_t)(size_class + 1 + FIRST_CLASS) << CLASS_SHIFT;
    double size = 0;
    memcpy(&size, &bits, sizeof size);
    return size;
}

// Writes each item's place in the histogram to `keys`: its size class, in its partition's row.
static void classify_sizes(void *data, ab_task_range range) {
    const grid_build *build = data;
    const abut_bounds *bounds = build->bounds;
    uint32_t *keys = build->grid->keys.items;
    double least = build->least_size;
    for (size_t i = range.begin; i < range.end; i++) {
        double size = greater(bounds_size(bounds[i]), least);
        double least_here = vec_largest(bounds[i].min) * LEAST_RELATIVE_SIZE;
        keys[i] = (uint32_t)size_class_of(size);
        if (AB_RARELY(size < least_here)) {
            // The item is so small and so far out that cells of its size would overflow the
            // quantized coordinates, so it counts as `least_here`. That size varies with the
            // position, so it is rounded up to a multiple of four octaves. Otherwise a cloud of
            // points would need many subgrids.
            keys[i] = least_here == INFINITY
                          ? ABSENT_CLASS
                          : (uint32_t)size_class_of(least_here) | (4 * OCTAVE - 1);
        }
    }
    for (size_t i = range.begin; build->partitions.count > 1 && i < range.end; i++) {
        keys[i] += (uint32_t)build->partitions.of_group[build->groups[i]] * HISTOGRAM_ROW;
    }
}

// Whether a size class should join the subgrid that so far holds `held` larger items, the largest
// of which are in class `top`.
static bool joins_subgrid(const uint32_t *counts, int size_class, int top, uint32_t held) {
    if (held + counts[size_class] <= AB_FEW_ITEMS || top - size_class < OUTLIER_GAP) {
        return true;
    }
    if (top - size_class >= SUBGRID_SPAN) {
        return false;
    }
    uint32_t octave_below = 0;
    for (int i = size_class; i > size_class - OCTAVE && i >= 0; i--) {
        octave_below += counts[i];
    }
    return octave_below / OUTLIER_RARITY <= held;
}

// Adds the subgrids of one partition. `counts` is its row of the histogram.
static void choose_subgrids(grid_build *build, uint32_t partition, const uint32_t *counts) {
    ab_grid *grid = build->grid;
    uint8_t *subgrid_of = build->subgrid_of + (size_t)partition * HISTOGRAM_ROW;
    uint32_t most_subgrids = AB_MOST_SUBGRIDS - (build->partitions.count - 1 - partition);
    ab_subgrid *subgrid = NULL;
    int top = 0;
    subgrid_of[ABSENT_CLASS] = ABSENT_SUBGRID;
    for (int size_class = CLASS_COUNT - 1; size_class >= 0; size_class--) {
        if (counts[size_class] == 0) {
            continue;
        }
        if (!subgrid || (grid->subgrid_count < most_subgrids &&
                         !joins_subgrid(counts, size_class, top, subgrid->end - subgrid->begin))) {
            top = size_class;
            subgrid = &grid->subgrids[grid->subgrid_count++];
            *subgrid = (ab_subgrid){.scale = LARGEST_ITEM_QUANTA / largest_in_class(top),
                                    .begin = grid->entry_count,
                                    .partition = (uint8_t)partition,
                                    .meets = build->partitions.meets[partition]};
        }
        subgrid_of[size_class] = (uint8_t)(grid->subgrid_count - 1);
        grid->entry_count += counts[size_class];
        subgrid->end = grid->entry_count;
    }
}

// Gives each subgrid a ring with a slot for each item, rounded up to a power of two. Returns how
// much of `starts` the rings take in all.
static uint32_t lay_out_rings(ab_grid *grid) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < grid->subgrid_count; i++) {
        ab_subgrid *subgrid = &grid->subgrids[i];
        uint32_t slots = LEAST_RING_SLOTS;
        while (slots < subgrid->end - subgrid->begin) {
            slots *= 2;
        }
        subgrid->ring = total;
        subgrid->slot_mask = slots - 1;
        subgrid->row_step = (uint32_t)(slots * GOLDEN_FRACTION) | 1;
        total += slots + 1;
    }
    return total;
}

AB_INLINE uint32_t key_and_pack(const ab_subgrid *subgrid, const abut_bounds *bounds,
                                ab_packed_bounds *packed) {
    ab_quantized_bounds quantized = quantize_bounds(subgrid, bounds);
    *packed = quantized.packed;
    return subgrid->ring +
           subgrid_slot(subgrid, quantized.left >> AB_CELL_BITS, quantized.top >> AB_CELL_BITS);
}

// Packs each item's bounds, and replaces its size class in `keys` by its slot.
static void find_slots(void *data, ab_task_range range) {
    const grid_build *build = data;
    const ab_grid *grid = build->grid;
    const abut_bounds *bounds = build->bounds;
    uint32_t *keys = grid->keys.items;
    ab_packed_bounds *packed = grid->unsorted_packed.items;
    for (size_t i = range.begin; i < range.end; i++) {
        uint8_t subgrid = build->subgrid_of[keys[i]];
        packed[i] = 0;
        keys[i] = subgrid == ABSENT_SUBGRID
                      ? build->absent_key
                      : key_and_pack(&grid->subgrids[subgrid], &bounds[i], &packed[i]);
    }
}

bool ab_grid_reserve(ab_grid *grid, const abut_allocator *allocator, size_t count) {
    // Room for the worst division into subgrids, so that a change of sizes allocates nothing.
    size_t most_starts = count * 2 + (size_t)AB_MOST_SUBGRIDS * (LEAST_RING_SLOTS + 1) + 2;
    return ab_array_reserve_exactly(allocator, &grid->starts, most_starts, sizeof(uint32_t)) &&
           ab_array_reserve_exactly(allocator, &grid->entries, count, sizeof(ab_entry)) &&
           ab_array_reserve_exactly(allocator, &grid->unsorted_packed, count,
                                    sizeof(ab_packed_bounds)) &&
           ab_array_reserve_exactly(allocator, &grid->packed, count + AB_PACKED_LANES,
                                    sizeof(ab_packed_bounds)) &&
           ab_array_reserve_exactly(allocator, &grid->keys, count, sizeof(uint32_t));
}

// Most scenes need one subgrid, with the same cell size from step to step. Reusing it saves making
// the histogram. Once an item has not fitted, reuse stays off until the next periodic rebuild.
static bool try_last_cell_size(grid_build *build, const abut_tasks *tasks, uint32_t count) {
    ab_grid *grid = build->grid;
    if (grid->builds++ % MOST_REUSES == 0) {
        grid->may_reuse = true;
        return false;
    }
    if (!grid->may_reuse || build->partitions.count > 1) {
        return false;
    }
    grid->subgrids[0].meets = build->partitions.meets[0];
    grid->entry_count = grid->subgrids[0].end = count;
    build->absent_key = lay_out_rings(grid);
    grid->may_reuse = ab_grid_reuse_cell_size(grid, tasks, build->bounds, count);
    return grid->may_reuse;
}

// Estimates the distance between neighbours from a sample, as if the items were spread evenly.
static double guess_spacing(const abut_bounds *bounds, uint32_t count) {
    abut_bounds corners = bounds_empty();
    for (uint64_t i = 0; i < SPACING_SAMPLES && count > 0; i++) {
        const abut_bounds *sample = &bounds[i * count / SPACING_SAMPLES];
        if (sample->min.x <= sample->max.x) {
            corners = bounds_join(corners, bounds_at(sample->min));
        }
    }
    abut_vec spread = vec_sub(corners.max, corners.min);
    return spread.x > 0 ? sqrt(spread.x * spread.y / count) : 0;
}

static bool subgrid_is_crowded(const ab_grid *grid, const ab_subgrid *subgrid) {
    const uint32_t *ring = (const uint32_t *)grid->starts.items + subgrid->ring;
    uint64_t sum_of_squares = 0;
    for (uint32_t slot = 0; slot <= subgrid->slot_mask; slot++) {
        uint64_t held = ring[slot + 1] - ring[slot];
        sum_of_squares += held * held;
    }
    return sum_of_squares > (uint64_t)(subgrid->end - subgrid->begin) * MOST_ITEMS_PER_SLOT;
}

// Whether the finest subgrid of any partition has too many items in its slots.
static bool finest_is_crowded(const ab_grid *grid) {
    for (uint32_t i = 0; i < grid->subgrid_count; i++) {
        const ab_subgrid *subgrid = &grid->subgrids[i];
        bool finest = i + 1 == grid->subgrid_count || subgrid[1].partition != subgrid->partition;
        if (finest && subgrid_is_crowded(grid, subgrid)) {
            return true;
        }
    }
    return false;
}

static void choose_subgrids_by_size(grid_build *build, uint32_t count) {
    ab_grid *grid = build->grid;
    uint32_t counts[AB_MOST_PARTITIONS * HISTOGRAM_ROW];
    memset(counts, 0, sizeof *counts * HISTOGRAM_ROW * build->partitions.count);
    ab_count_keys(grid->keys.items, count, counts);
    grid->subgrid_count = grid->entry_count = 0;
    for (uint32_t i = 0; i < build->partitions.count; i++) {
        choose_subgrids(build, i, counts + (size_t)i * HISTOGRAM_ROW);
    }
}

static void build_from_histogram(grid_build *build, const abut_tasks *tasks, uint32_t count) {
    ab_grid *grid = build->grid;
    ab_parallel_for(tasks, count, AB_ITEMS_PER_TASK, classify_sizes, build);
    choose_subgrids_by_size(build, count);
    build->absent_key = lay_out_rings(grid);
    ab_parallel_for(tasks, count, AB_ITEMS_PER_TASK, find_slots, build);
    grid->may_reuse = grid->may_reuse && build->partitions.count == 1 && grid->subgrid_count == 1 &&
                      grid->entry_count == count;
    ab_grid_sort_cells(grid, tasks, count, build->absent_key + 1);
}

// Each subgrid must be searched against every other, so small items that lie far apart are quicker
// in one subgrid of larger cells. This builds such a grid. Returns false if it did not try, or if
// the items turned out to lie in clusters; the caller then builds the usual grid.
static bool build_widened(grid_build *build, const abut_broad_desc *desc, uint32_t count) {
    ab_grid *grid = build->grid;
    bool due = grid->builds % MOST_REUSES == 1 &&
               grid->subgrid_count + 1 >= MANY_SUBGRIDS + build->partitions.count;
    if (desc->cell_size > 0 || !(due || (grid->widened && grid->builds % MOST_REUSES != 0))) {
        return false;
    }
    build->least_size =
        greater(guess_spacing(build->bounds, count) / CELLS_PER_SPACING, LEAST_ITEM_SIZE);
    grid->may_reuse = false;
    build_from_histogram(build, &desc->tasks, count);
    return grid->subgrid_count > 0 && !finest_is_crowded(grid);
}

void ab_grid_build(ab_grid *grid, const abut_broad_desc *desc, const ab_groups *groups,
                   const abut_bounds *bounds, uint32_t count) {
    grid_build build;
    build.grid = grid;
    build.bounds = bounds;
    build.groups = groups->of_item;
    build.partitions = ab_partition_groups(groups);
    grid->widened = build_widened(&build, desc, count);
    if (grid->widened) {
        grid->builds++;
        return;
    }
    build.least_size = greater(desc->cell_size, LEAST_ITEM_SIZE);
    if (try_last_cell_size(&build, &desc->tasks, count)) {
        ab_grid_sort_cells(grid, &desc->tasks, count, build.absent_key + 1);
    } else {
        build_from_histogram(&build, &desc->tasks, count);
    }
}

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator) {
    ab_array_free(allocator, &grid->starts, sizeof(uint32_t));
    ab_array_free(allocator, &grid->entries, sizeof(ab_entry));
    ab_array_free(allocator, &grid->unsorted_packed, sizeof(ab_packed_bounds));
    ab_array_free(allocator, &grid->packed, sizeof(ab_packed_bounds));
    ab_array_free(allocator, &grid->keys, sizeof(uint32_t));
}
