#include "broad/grid.h"

#include "base/hints.h"
#include "broad/jobs.h"
#include "broad/refit.h"
#include "broad/sort.h"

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

// Fewer are copied more quickly than another core could fetch them.
enum { STAMPS_PER_SHARE = 16384 };

// The class, and the level, of an item that is left out.
enum { ABSENT_CLASS = CLASS_COUNT, ABSENT_LEVEL = AB_MAX_LEVELS };

typedef struct size_census {
    uint32_t counts[CLASS_COUNT + 1];
    uint8_t level_of[CLASS_COUNT + 1];
} size_census;

typedef struct grid_build {
    ab_grid *grid;
    const abut_bounds *bounds;
    double least_size;
    uint32_t absent_key; // It sorts after every slot.
    size_census census;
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

// Notes each item's size class in `keys`.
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
}

// Whether a class should share the level that holds `held` items of classes up to `top`.
static bool joins_level(const size_census *census, int size_class, int top, uint32_t held) {
    if (held + census->counts[size_class] <= AB_FEW_ITEMS || top - size_class < OUTLIER_GAP) {
        return true;
    }
    if (top - size_class >= LEVEL_SPAN) {
        return false;
    }
    uint32_t octave_below = 0;
    for (int i = size_class; i > size_class - OCTAVE && i >= 0; i--) {
        octave_below += census->counts[i];
    }
    return octave_below / OUTLIER_RARITY <= held;
}

static void choose_levels(ab_grid *grid, size_census *census) {
    ab_level *level = NULL;
    int top = 0;
    grid->level_count = grid->entry_count = 0;
    census->level_of[ABSENT_CLASS] = ABSENT_LEVEL;
    for (int size_class = CLASS_COUNT - 1; size_class >= 0; size_class--) {
        if (census->counts[size_class] == 0) {
            continue;
        }
        if (!level || (grid->level_count < AB_MAX_LEVELS &&
                       !joins_level(census, size_class, top, level->end - level->begin))) {
            top = size_class;
            level = &grid->levels[grid->level_count++];
            *level =
                (ab_level){.scale = ITEM_TICKS / class_ceiling(top), .begin = grid->entry_count};
        }
        census->level_of[size_class] = (uint8_t)(grid->level_count - 1);
        grid->entry_count += census->counts[size_class];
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
        uint8_t level = build->census.level_of[keys[i]];
        stamps[i] = 0;
        keys[i] = level == ABSENT_LEVEL ? build->absent_key
                                        : locate(&grid->levels[level], &bounds[i], &stamps[i]);
    }
}

AB_INLINE void tally_group(const uint32_t *keys, uint32_t *counts, size_t first, size_t size) {
    size_t group[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        group[i] = keys[first + i];
    }
    for (size_t i = 0; i < size; i++) {
        counts[group[i]]++;
    }
}

static void tally(const uint32_t *keys, size_t count, uint32_t *counts) {
    AB_IN_GROUPS(count, tally_group, keys, counts);
}

AB_INLINE void file_group(const uint32_t *keys, uint32_t *next, ab_entry *entries, size_t first,
                          size_t size) {
    size_t group[AB_SORT_GROUP], places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        group[i] = keys[first + i];
    }
    for (size_t i = 0; i < size; i++) {
        places[i] = next[group[i]]++;
    }
    for (size_t i = 0; i < size; i++) {
        entries[places[i]] = (ab_entry){(uint32_t)(first + i), (uint32_t)group[i]};
    }
}

static void gather_stamps(void *data, ab_share share) {
    const ab_grid *grid = data;
    const ab_stamp *loose = grid->loose_stamps.items;
    const ab_entry *entries = grid->entries.items;
    ab_stamp *stamps = grid->stamps.items;
    for (size_t i = share.begin; i < share.end; i++) {
        stamps[i] = loose[entries[i].item];
    }
}

// Filing moves each slot's start to its end, which is the next slot's start. So the sort works one
// place along, and leaves the starts where they belong.
static void file_items(ab_grid *grid, const abut_tasks *tasks, uint32_t count, uint32_t key_count) {
    const uint32_t *keys = grid->keys.items;
    ab_entry *entries = grid->entries.items;
    ab_stamp *stamps = grid->stamps.items;
    // The search reads up to two starts past the end of a ring before it sees that it wraps.
    memset(grid->starts.items, 0, (key_count + 1) * sizeof(uint32_t));
    uint32_t *next = (uint32_t *)grid->starts.items + 1;
    tally(keys, count, next);
    counts_to_starts(next, key_count);
    AB_IN_GROUPS(count, file_group, keys, next, entries);
    ab_share_out(tasks, count, STAMPS_PER_SHARE, gather_stamps, grid);
    memset(stamps + count, 0, AB_STAMP_LANES * sizeof *stamps);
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
    if (!grid->refit) {
        return false;
    }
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

static bool finest_is_crowded(const ab_grid *grid) {
    const ab_level *level = &grid->levels[grid->level_count - 1];
    const uint32_t *ring = (const uint32_t *)grid->starts.items + level->ring;
    uint64_t company = 0;
    for (uint32_t slot = 0; slot <= level->slot_mask; slot++) {
        uint64_t held = ring[slot + 1] - ring[slot];
        company += held * held;
    }
    return company > (uint64_t)(level->end - level->begin) * MOST_COMPANY;
}

static void build_afresh(grid_build *build, const abut_tasks *tasks, uint32_t count) {
    ab_grid *grid = build->grid;
    ab_share_out(tasks, count, AB_ITEMS_PER_SHARE, classify_share, build);
    tally(grid->keys.items, count, build->census.counts);
    choose_levels(grid, &build->census);
    build->absent_key = lay_out_rings(grid);
    ab_share_out(tasks, count, AB_ITEMS_PER_SHARE, locate_share, build);
    grid->refit = grid->refit && grid->level_count == 1 && grid->entry_count == count;
    file_items(grid, tasks, count, build->absent_key + 1);
}

// Every two levels must search each other, so small items that lie far apart are better off in one
// level of larger cells. False if that was not tried, or if they turned out to lie in clusters.
static bool build_widened(ab_grid *grid, const abut_broad_desc *desc, const abut_bounds *bounds,
                          uint32_t count) {
    bool due = grid->builds % MOST_REFITS == 1 && grid->level_count >= MANY_LEVELS;
    if (desc->cell_size > 0 || !(due || (grid->widened && grid->builds % MOST_REFITS != 0))) {
        return false;
    }
    double least_size = greater(guess_spacing(bounds, count) / CELLS_PER_SPACING, LEAST_SIZE);
    grid_build build = {.grid = grid, .bounds = bounds, .least_size = least_size};
    grid->refit = false;
    build_afresh(&build, &desc->tasks, count);
    return grid->level_count > 0 && !finest_is_crowded(grid);
}

void ab_grid_build(ab_grid *grid, const abut_broad_desc *desc, const abut_bounds *bounds,
                   uint32_t count) {
    grid->widened = build_widened(grid, desc, bounds, count);
    if (grid->widened) {
        grid->builds++;
        return;
    }
    grid_build build = {
        .grid = grid, .bounds = bounds, .least_size = greater(desc->cell_size, LEAST_SIZE)};
    if (refit(&build, &desc->tasks, count)) {
        file_items(grid, &desc->tasks, count, build.absent_key + 1);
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
