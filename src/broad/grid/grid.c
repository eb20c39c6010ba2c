#include "broad/grid/grid.h"

#include "base/hints.h"
#include "base/tasks/parallel_for.h"
#include "broad/grid/cell_sort.h"
#include "broad/grid/partitions.h"
#include "broad/grid/reuse_cell_size.h"

// Sizes are counted in classes an eighth of an octave wide, which are a double's leading bits.
enum {
    OCTAVE = 8,
    CLASS_SHIFT = 49,
    FIRST_CLASS = (1023 - 70) * OCTAVE, // That of LEAST_SIZE.
    CLASS_COUNT = 128 * OCTAVE,         // Up to 2^58, beyond any valid bounds.
    LEVEL_SPAN = 2 * OCTAVE,            // The sizes in a level are within a factor of 4.
    OUTLIER_GAP = 5,    // Items half as large again as the rest get a level of their own,
    OUTLIER_RARITY = 16 // if they are this many times fewer.
};
#define LEAST_SIZE 0x1p-70

// An item counts as at least this share of its distance from the origin, which keeps its
// coordinates well within AB_MAX_TICKS.
#define LEAST_RELATIVE_SIZE 0x1p-40

// A level's largest item, in ticks: under a cell even after rounding. It is irrational so that
// clusters a round distance apart do not wind onto the same slots.
#define ITEM_TICKS 61.80339887498949

// Rows that are this share of the ring apart spread evenly over it, whatever the scene's outline.
#define GOLDEN_SHARE 0.6180339887498949

// The fewest slots with which a cell's eight neighbours all have slots of their own.
enum { LEAST_SLOTS = 32 };

// A kept level is chosen afresh this often, in case another would now be quicker.
enum { MOST_REFITS = 32 };

// With this many levels, cells are widened towards the spacing of the items, unless that leaves
// the usual item in a slot of more than MOST_COMPANY.
enum { MANY_LEVELS = 3, SPACING_SAMPLES = 32, CELLS_PER_SPACING = 3, MOST_COMPANY = 4 };

// The class, and the level, of an item that is left out.
enum { ABSENT_CLASS = CLASS_COUNT, ABSENT_LEVEL = AB_MAX_LEVELS };

// Each partition has a row of classes of its own.
enum { CENSUS_ROW = CLASS_COUNT + 1 };

typedef struct grid_build {
    ab_grid *grid;
    const abut_bounds *bounds;
    const uint8_t *groups; // Of each item.
    ab_partitions partitions;
    double least_size;
    uint32_t absent_key; // It sorts after every slot.
    uint8_t level_of[AB_MOST_PARTITIONS * CENSUS_ROW];
} grid_build;

static int class_of(double size) {
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return (int)(bits >> CLASS_SHIFT) - FIRST_CLASS;
}

static double class_ceiling(int size_class) {
    uint64_t bits = (uint64_t)(size_class + 1 + FIRST_CLASS) << CLASS_SHIFT;
    double size = 0;
    memcpy(&size, &bits, sizeof size);
    return size;
}

// Notes each item's size class in `keys`, in the row of its partition.
static void classify_share(void *data, ab_share share) {
    const grid_build *build = data;
    const abut_bounds *bounds = build->bounds;
    uint32_t *keys = build->grid->keys.items;
    double least = build->least_size;
    for (size_t i = share.begin; i < share.end; i++) {
        double size = greater(bounds_size(bounds[i]), least);
        double blur = vec_largest(bounds[i].min) * LEAST_RELATIVE_SIZE;
        keys[i] = (uint32_t)class_of(size);
        if (AB_RARELY(size < blur)) {
            // Rounding up a long way keeps a cloud of points to one or two levels.
            keys[i] = blur == INFINITY ? ABSENT_CLASS : (uint32_t)class_of(blur) | (4 * OCTAVE - 1);
        }
    }
    for (size_t i = share.begin; build->partitions.count > 1 && i < share.end; i++) {
        keys[i] += (uint32_t)build->partitions.of_group[build->groups[i]] * CENSUS_ROW;
    }
}

// Whether a class should share the level that holds `held` items of classes up to `top`.
static bool joins_level(const uint32_t *counts, int size_class, int top, uint32_t held) {
    if (held + counts[size_class] <= AB_FEW_ITEMS || top - size_class < OUTLIER_GAP) {
        return true;
    }
    if (top - size_class >= LEVEL_SPAN) {
        return false;
    }
    uint32_t octave_below = 0;
    for (int i = size_class; i > size_class - OCTAVE && i >= 0; i--) {
        octave_below += counts[i];
    }
    return octave_below / OUTLIER_RARITY <= held;
}

// Adds the levels of one partition, from its count of each class.
static void choose_levels(grid_build *build, uint32_t partition, const uint32_t *counts) {
    ab_grid *grid = build->grid;
    uint8_t *level_of = build->level_of + (size_t)partition * CENSUS_ROW;
    uint32_t most_levels = AB_MAX_LEVELS - (build->partitions.count - 1 - partition);
    ab_level *level = NULL;
    int top = 0;
    level_of[ABSENT_CLASS] = ABSENT_LEVEL;
    for (int size_class = CLASS_COUNT - 1; size_class >= 0; size_class--) {
        if (counts[size_class] == 0) {
            continue;
        }
        if (!level || (grid->level_count < most_levels &&
                       !joins_level(counts, size_class, top, level->end - level->begin))) {
            top = size_class;
            level = &grid->levels[grid->level_count++];
            *level = (ab_level){.scale = ITEM_TICKS / class_ceiling(top),
                                .begin = grid->entry_count,
                                .partition = (uint8_t)partition,
                                .meets = build->partitions.meets[partition]};
        }
        level_of[size_class] = (uint8_t)(grid->level_count - 1);
        grid->entry_count += counts[size_class];
        level->end = grid->entry_count;
    }
}

// Returns how many starts the rings take in all.
static uint32_t lay_out_rings(ab_grid *grid) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < grid->level_count; i++) {
        ab_level *level = &grid->levels[i];
        uint32_t slots = LEAST_SLOTS;
        while (slots < level->end - level->begin) {
            slots *= 2;
        }
        level->ring = total;
        level->slot_mask = slots - 1;
        level->row_step = (uint32_t)(slots * GOLDEN_SHARE) | 1;
        total += slots + 1;
    }
    return total;
}

AB_INLINE uint32_t locate(const ab_level *level, const abut_bounds *bounds, ab_stamp *stamp) {
    ab_ticks ticks = level_ticks(level, bounds);
    *stamp = ticks.stamp;
    return level->ring + level_slot(level, ticks.left >> AB_CELL_BITS, ticks.top >> AB_CELL_BITS);
}

// Stamps each item, and replaces its class in `keys` by its key.
static void locate_share(void *data, ab_share share) {
    const grid_build *build = data;
    const ab_grid *grid = build->grid;
    const abut_bounds *bounds = build->bounds;
    uint32_t *keys = grid->keys.items;
    ab_stamp *stamps = grid->loose_stamps.items;
    for (size_t i = share.begin; i < share.end; i++) {
        uint8_t level = build->level_of[keys[i]];
        stamps[i] = 0;
        keys[i] = level == ABSENT_LEVEL ? build->absent_key
                                        : locate(&grid->levels[level], &bounds[i], &stamps[i]);
    }
}

// Unlike ab_array_reserve(), it takes no more than is asked for, and keeps no contents.
static bool make_room(const abut_allocator *allocator, ab_array *array, size_t count,
                      size_t item_size) {
    if (count <= array->capacity) {
        return true;
    }
    ab_array larger = {.items = ab_allocate(allocator, count, item_size), .capacity = count};
    if (larger.items) {
        ab_array_free(allocator, array, item_size);
        *array = larger;
    }
    return larger.items != NULL;
}

bool ab_grid_reserve(ab_grid *grid, const abut_allocator *allocator, size_t count) {
    // Room for the worst split into levels, so that a change of sizes allocates nothing.
    size_t most_starts = count * 2 + (size_t)AB_MAX_LEVELS * (LEAST_SLOTS + 1) + 2;
    return make_room(allocator, &grid->starts, most_starts, sizeof(uint32_t)) &&
           make_room(allocator, &grid->entries, count, sizeof(ab_entry)) &&
           make_room(allocator, &grid->loose_stamps, count, sizeof(ab_stamp)) &&
           make_room(allocator, &grid->stamps, count + AB_STAMP_LANES, sizeof(ab_stamp)) &&
           make_room(allocator, &grid->keys, count, sizeof(uint32_t));
}

// Most scenes have one level, and the same from step to step. Keeping it saves counting the sizes.
// After a misfit it is not tried again until the next count is due.
static bool refit(grid_build *build, const abut_tasks *tasks, uint32_t count) {
    ab_grid *grid = build->grid;
    if (grid->builds++ % MOST_REFITS == 0) {
        grid->refit = true;
        return false;
    }
    if (!grid->refit || build->partitions.count > 1) {
        return false;
    }
    grid->levels[0].meets = build->partitions.meets[0];
    grid->entry_count = grid->levels[0].end = count;
    build->absent_key = lay_out_rings(grid);
    grid->refit = ab_grid_refit(grid, tasks, build->bounds, count);
    return grid->refit;
}

// The usual distance between neighbours, if the items are spread evenly. From a sample.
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

static bool is_crowded(const ab_grid *grid, const ab_level *level) {
    const uint32_t *ring = (const uint32_t *)grid->starts.items + level->ring;
    uint64_t company = 0;
    for (uint32_t slot = 0; slot <= level->slot_mask; slot++) {
        uint64_t held = ring[slot + 1] - ring[slot];
        company += held * held;
    }
    return company > (uint64_t)(level->end - level->begin) * MOST_COMPANY;
}

// In any partition.
static bool finest_is_crowded(const ab_grid *grid) {
    for (uint32_t i = 0; i < grid->level_count; i++) {
        const ab_level *level = &grid->levels[i];
        bool finest = i + 1 == grid->level_count || level[1].partition != level->partition;
        if (finest && is_crowded(grid, level)) {
            return true;
        }
    }
    return false;
}

static void count_sizes(grid_build *build, uint32_t count) {
    ab_grid *grid = build->grid;
    uint32_t counts[AB_MOST_PARTITIONS * CENSUS_ROW];
    memset(counts, 0, sizeof *counts * CENSUS_ROW * build->partitions.count);
    ab_tally_keys(grid->keys.items, count, counts);
    grid->level_count = grid->entry_count = 0;
    for (uint32_t i = 0; i < build->partitions.count; i++) {
        choose_levels(build, i, counts + (size_t)i * CENSUS_ROW);
    }
}

static void build_afresh(grid_build *build, const abut_tasks *tasks, uint32_t count) {
    ab_grid *grid = build->grid;
    ab_share_out(tasks, count, AB_ITEMS_PER_SHARE, classify_share, build);
    count_sizes(build, count);
    build->absent_key = lay_out_rings(grid);
    ab_share_out(tasks, count, AB_ITEMS_PER_SHARE, locate_share, build);
    grid->refit = grid->refit && build->partitions.count == 1 && grid->level_count == 1 &&
                  grid->entry_count == count;
    ab_grid_file(grid, tasks, count, build->absent_key + 1);
}

// Every two levels must search each other, so small items that lie far apart are better off in one
// level of larger cells. False if that was not tried, or if they turned out to lie in clusters.
static bool build_widened(grid_build *build, const abut_broad_desc *desc, uint32_t count) {
    ab_grid *grid = build->grid;
    bool due = grid->builds % MOST_REFITS == 1 &&
               grid->level_count + 1 >= MANY_LEVELS + build->partitions.count;
    if (desc->cell_size > 0 || !(due || (grid->widened && grid->builds % MOST_REFITS != 0))) {
        return false;
    }
    build->least_size =
        greater(guess_spacing(build->bounds, count) / CELLS_PER_SPACING, LEAST_SIZE);
    grid->refit = false;
    build_afresh(build, &desc->tasks, count);
    return grid->level_count > 0 && !finest_is_crowded(grid);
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
    build.least_size = greater(desc->cell_size, LEAST_SIZE);
    if (refit(&build, &desc->tasks, count)) {
        ab_grid_file(grid, &desc->tasks, count, build.absent_key + 1);
    } else {
        build_afresh(&build, &desc->tasks, count);
    }
}

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator) {
    ab_array_free(allocator, &grid->starts, sizeof(uint32_t));
    ab_array_free(allocator, &grid->entries, sizeof(ab_entry));
    ab_array_free(allocator, &grid->loose_stamps, sizeof(ab_stamp));
    ab_array_free(allocator, &grid->stamps, sizeof(ab_stamp));
    ab_array_free(allocator, &grid->keys, sizeof(uint32_t));
}
