// A hierarchy of wrapped grids, rebuilt by counting sort.
//
// Items are split into levels by partition (see partitions.h) and by size. A level's cells are as
// large as its largest item, and each item is filed once, under the cell of its top-left corner.
// The endless plane of cells is wound onto a ring of slots: a step right is the next slot, and a
// step down is `row_step` slots on. So neighbours in a row lie side by side in memory, and empty
// space costs nothing.
#ifndef ABUT_BROAD_GRID_GRID_H
#define ABUT_BROAD_GRID_GRID_H

#include "base/memory.h"
#include "base/vec.h"
#include "broad/grid/quantized_bounds.h"

#include <abut/broad.h>
#include <string.h>

enum {
    AB_CELL_BITS = 6, // A cell is this many bits of ticks, the unit of stamps.
    AB_CELL_TICKS = 1 << AB_CELL_BITS,
    AB_MAX_LEVELS = 80, // Enough for a level to each factor of 4 in size, with some to spare.
    AB_MOST_PARTITIONS = 4,
    AB_FEW_ITEMS = 16 // A level this small is quicker to scan whole than by cell.
};

enum { AB_ITEMS_PER_SHARE = 4096 };

typedef struct ab_level {
    double scale;        // Ticks to a unit of length.
    uint32_t begin, end; // Its entries.
    uint32_t ring;       // Where its slots begin in the grid's `starts`.
    uint32_t slot_mask, row_step;
    uint8_t partition;
    uint8_t meets; // A bit for each partition.
} ab_level;

// An item in the grid, and where.
typedef struct ab_entry {
    uint32_t item;
    uint32_t key; // Its slot, counted through the rings of all levels.
} ab_entry;

typedef struct ab_grid {
    ab_level levels[AB_MAX_LEVELS]; // By partition, and in each the coarsest first.
    uint32_t level_count, entry_count;
    uint32_t builds;             // How many there have been.
    bool refit;                  // The next build first tries the one level that this one has.
    bool widened;                // Its least cell follows from the spacing of the items.
    ab_array starts;             // uint32_t: each slot's first entry, and one more after each ring.
    ab_array entries;            // ab_entry, in the order of their keys.
    ab_array stamps;             // ab_stamp for each entry, and a lane's worth of padding.
    ab_array keys, loose_stamps; // uint32_t and ab_stamp for each item, while building.
} ab_grid;

// Makes room for `count` items. False if memory ran out.
bool ab_grid_reserve(ab_grid *grid, const abut_allocator *allocator, size_t count);

struct ab_groups;

// Files `count` bounds, leaving out those that are bounds_empty(). There must be room.
void ab_grid_build(ab_grid *grid, const abut_broad_desc *desc, const struct ab_groups *groups,
                   const abut_bounds *bounds, uint32_t count);

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator);

// Makes room for `count` items in an array, with some to spare so that a scene that wavers does not
// allocate again.
AB_INLINE bool reserve_scratch(const abut_allocator *allocator, ab_array *array, size_t count,
                               size_t item_size) {
    return count <= array->capacity ||
           ab_array_reserve_exactly(allocator, array, count + count / 8 + 64, item_size);
}

AB_INLINE void swap_arrays(ab_array *a, ab_array *b) {
    ab_array held = *a;
    *a = *b;
    *b = held;
}

// A coordinate may be this many ticks from the origin.
#define AB_MAX_TICKS 0x1p50

// Bounds in ticks, plus a constant.
typedef struct ab_ticks {
    uint64_t left, top, right, bottom;
    ab_stamp stamp;
} ab_ticks;

// Adding this leaves the nearest whole number in a double's low bits. That never reverses an order,
// so bounds that meet still meet in ticks.
#define AB_TICK_ROUNDER 0x1.8p52

AB_INLINE ab_ticks level_ticks(const ab_level *level, const abut_bounds *bounds) {
    uint64_t bits[4];
    ab_stamp stamp = 0;
#ifdef AB_STAMP_SSE2
    __m128d scale = _mm_set1_pd(level->scale);
    __m128d rounder = _mm_set1_pd(AB_TICK_ROUNDER);
    __m128i low =
        _mm_castpd_si128(_mm_add_pd(_mm_mul_pd(_mm_loadu_pd(&bounds->min.x), scale), rounder));
    __m128i high =
        _mm_castpd_si128(_mm_add_pd(_mm_mul_pd(_mm_loadu_pd(&bounds->max.x), scale), rounder));
    __m128i fields =
        _mm_unpacklo_epi16(_mm_unpacklo_epi16(low, high), _mm_unpackhi_epi16(low, high));
    _mm_storeu_si128((__m128i *)bits, low);
    _mm_storeu_si128((__m128i *)bits + 1, high);
    _mm_storel_epi64((__m128i *)&stamp, _mm_xor_si128(fields, _mm_set_epi32(0, 0, -1, 0)));
#else
    const double sides[] = {bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y};
    for (int i = 0; i < 4; i++) {
        double shifted = sides[i] * level->scale + AB_TICK_ROUNDER;
        memcpy(&bits[i], &shifted, sizeof shifted);
    }
    stamp = stamp_of(bits[0], bits[1], bits[2], bits[3]);
#endif
    return (ab_ticks){bits[0], bits[1], bits[2], bits[3], stamp};
}

AB_INLINE uint32_t level_slot(const ab_level *level, uint64_t column, uint64_t row) {
    return ((uint32_t)column + (uint32_t)row * level->row_step) & level->slot_mask;
}

#endif
