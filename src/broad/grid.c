#include "broad/grid.h"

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
enum { LEAST_SLOTS = 32, SLOTS_PER_ITEM = 2 };

#define ABSENT UINT32_MAX

typedef struct size_census {
    uint32_t counts[CLASS_COUNT];
    uint8_t level_of[CLASS_COUNT];
    int lowest, highest;
} size_census;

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

// Counts the items of each size class, and notes each item's class in `keys`.
static void take_census(size_census *census, uint32_t *keys, const abut_bounds *bounds,
                        uint32_t count, double least_cell) {
    double least = greater(least_cell, LEAST_SIZE);
    int lowest = CLASS_COUNT;
    int highest = -1;
    for (uint32_t i = 0; i < count; i++) {
        double size = greater(bounds_size(bounds[i]), least);
        double blur = vec_largest(bounds[i].min) * LEAST_RELATIVE_SIZE;
        int size_class = class_of(size);
        if (size < blur) {
            if (blur == INFINITY) {
                keys[i] = ABSENT;
                continue;
            }
            // Rounding up a long way keeps a cloud of points to one or two levels.
            size_class = class_of(blur) | (4 * OCTAVE - 1);
        }
        keys[i] = (uint32_t)size_class;
        census->counts[size_class]++;
        lowest = size_class < lowest ? size_class : lowest;
        highest = size_class > highest ? size_class : highest;
    }
    census->lowest = lowest;
    census->highest = highest;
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
    for (int size_class = census->highest; size_class >= census->lowest; size_class--) {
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
        while (slots < (level->end - level->begin) * SLOTS_PER_ITEM) {
            slots *= 2;
        }
        level->ring = total;
        level->slot_mask = slots - 1;
        level->row_step = (uint32_t)(slots * GOLDEN_SHARE) | 1;
        total += slots + 1;
    }
    return total;
}

// Counts each slot's items, and replaces each item's class in `keys` by its slot.
static void count_slots(ab_grid *grid, const size_census *census, const abut_bounds *bounds,
                        uint32_t count) {
    uint32_t *starts = grid->starts.items;
    uint32_t *keys = grid->keys.items;
    uint8_t *tiers = grid->tiers.items;
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i] != ABSENT) {
            uint8_t tier = census->level_of[keys[i]];
            const ab_level *level = &grid->levels[tier];
            uint32_t slot = level_slot(level, level_ticks(level, bounds[i].min.x) >> AB_CELL_BITS,
                                       level_ticks(level, bounds[i].min.y) >> AB_CELL_BITS);
            starts[level->ring + slot]++;
            keys[i] = slot;
            tiers[i] = tier;
        }
    }
}

// Each slot is filled from its end, which leaves `starts` pointing at its first entry.
static void file_items(ab_grid *grid, const abut_bounds *bounds, uint32_t count,
                       uint32_t start_count) {
    uint32_t *starts = grid->starts.items;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < start_count; i++) {
        sum += starts[i];
        starts[i] = sum;
    }
    const uint32_t *keys = grid->keys.items;
    const uint8_t *tiers = grid->tiers.items;
    ab_entry *entries = grid->entries.items;
    ab_stamp *stamps = grid->stamps.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = keys[i];
        if (slot != ABSENT) {
            const ab_level *level = &grid->levels[tiers[i]];
            uint32_t at = --starts[level->ring + slot];
            stamps[at] = level_stamp(level, &bounds[i]);
            entries[at] = (ab_entry){i, slot};
        }
    }
    memset(stamps + sum, 0, AB_STAMP_LANES * sizeof *stamps);
}

bool ab_grid_build(ab_grid *grid, const abut_allocator *allocator, const abut_bounds *bounds,
                   uint32_t count, double least_cell) {
    // Room for the worst split into levels, so that a change of sizes allocates nothing.
    size_t most_starts =
        (size_t)count * 2 * SLOTS_PER_ITEM + (size_t)AB_MAX_LEVELS * (LEAST_SLOTS + 1);
    if (!ab_array_reserve(allocator, &grid->starts, most_starts, sizeof(uint32_t)) ||
        !ab_array_reserve(allocator, &grid->keys, count, sizeof(uint32_t)) ||
        !ab_array_reserve(allocator, &grid->tiers, count, sizeof(uint8_t)) ||
        !ab_array_reserve(allocator, &grid->entries, count, sizeof(ab_entry)) ||
        !ab_array_reserve(allocator, &grid->stamps, count + AB_STAMP_LANES, sizeof(ab_stamp))) {
        return false;
    }
    size_census census = {0};
    take_census(&census, grid->keys.items, bounds, count, least_cell);
    choose_levels(grid, &census);
    uint32_t start_count = lay_out_rings(grid);
    memset(grid->starts.items, 0, start_count * sizeof(uint32_t));
    count_slots(grid, &census, bounds, count);
    file_items(grid, bounds, count, start_count);
    return true;
}

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator) {
    ab_array_free(allocator, &grid->starts, sizeof(uint32_t));
    ab_array_free(allocator, &grid->keys, sizeof(uint32_t));
    ab_array_free(allocator, &grid->tiers, sizeof(uint8_t));
    ab_array_free(allocator, &grid->entries, sizeof(ab_entry));
    ab_array_free(allocator, &grid->stamps, sizeof(ab_stamp));
}
