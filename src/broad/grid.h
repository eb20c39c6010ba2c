// A hierarchy of wrapped grids, rebuilt by counting sort.
//
// Items are split by size into levels. A level's cells are as large as its largest item, and each
// item is filed once, under the cell of its top-left corner. The endless plane of cells is wound
// onto a ring of slots: a step right is the next slot, and a step down is `row_step` slots on. So
// neighbours in a row lie side by side in memory, and empty space costs nothing.
#ifndef ABUT_BROAD_GRID_H
#define ABUT_BROAD_GRID_H

#include "base/memory.h"
#include "base/vec.h"
#include "broad/stamp.h"

#include <string.h>

enum {
    AB_CELL_BITS = 6, // A cell is this many bits of ticks, the unit of stamps.
    AB_CELL_TICKS = 1 << AB_CELL_BITS,
    AB_MAX_LEVELS = 80, // Enough for a level to each factor of 4 in size, with some to spare.
    AB_FEW_ITEMS = 16   // A level this small is quicker to scan whole than by cell.
};

typedef struct ab_level {
    double scale;        // Ticks to a unit of length.
    uint32_t begin, end; // Its entries.
    uint32_t ring;       // Where its slots begin in the grid's `starts`.
    uint32_t slot_mask, row_step;
} ab_level;

typedef struct ab_entry {
    uint32_t item, slot;
} ab_entry;

typedef struct ab_grid {
    ab_level levels[AB_MAX_LEVELS]; // The coarsest first.
    uint32_t level_count, entry_count;
    ab_array starts;  // uint32_t: each slot's first entry, and one more after each ring.
    ab_array entries; // ab_entry, by level and slot.
    ab_array stamps;  // ab_stamp for each entry, and a lane's worth of padding.
    ab_array keys;    // uint32_t for each item, while building.
    ab_array tiers;   // uint8_t for each item, while building: its level.
} ab_grid;

// Files `count` bounds, leaving out those that are bounds_empty(). False if memory ran out.
bool ab_grid_build(ab_grid *grid, const abut_allocator *allocator, const abut_bounds *bounds,
                   uint32_t count, double least_cell);

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator);

// Makes room for `count` items in an array whose contents need not be kept, with some to spare so
// that a scene that wavers does not allocate again.
AB_INLINE bool reserve_scratch(const abut_allocator *allocator, ab_array *array, size_t count,
                               size_t item_size) {
    return count <= array->capacity ||
           ab_array_reserve(allocator, array, count + count / 4 + 64, item_size);
}

// A coordinate may be this many ticks from the origin.
#define AB_MAX_TICKS 0x1p50

// A coordinate in ticks, plus a constant. Adding 1.5 * 2^52 leaves the nearest whole number in the
// low bits. That never reverses an order, so bounds that meet still meet in ticks.
AB_INLINE uint64_t level_ticks(const ab_level *level, double coordinate) {
    double shifted = coordinate * level->scale + 0x1.8p52;
    uint64_t bits = 0;
    memcpy(&bits, &shifted, sizeof bits);
    return bits;
}

AB_INLINE ab_stamp level_stamp(const ab_level *level, const abut_bounds *bounds) {
    return stamp_of(level_ticks(level, bounds->min.x), level_ticks(level, bounds->min.y),
                    level_ticks(level, bounds->max.x), level_ticks(level, bounds->max.y));
}

AB_INLINE uint32_t level_slot(const ab_level *level, uint64_t column, uint64_t row) {
    return ((uint32_t)column + (uint32_t)row * level->row_step) & level->slot_mask;
}

#endif
