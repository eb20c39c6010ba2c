// A hierarchical spatial hash, rebuilt on each update by a counting sort.
//
// Items are divided among subgrids, by partition (see partitions.h) and by size. A subgrid's cells
// are as large as its largest item, and each item is stored once, in the cell of its top-left
// corner. The hash maps the endless plane of cells onto a ring of slots: the cell to the right is
// the next slot, and the cell below is `row_step` slots further on. So neighbours in a row lie side
// by side in memory, and empty space costs nothing.
//
// Coordinates are quantized: rounded to whole quanta, of which a cell is 64 across.
#ifndef ABUT_BROAD_GRID_GRID_H
#define ABUT_BROAD_GRID_GRID_H

#include "base/memory.h"
#include "base/vec.h"
#include "broad/counting_sort.h"
#include "broad/grid/quantized_bounds.h"

#include <abut/broad.h>
#include <string.h>

enum {
    AB_CELL_BITS = 6, // A cell is 2^6 quanta across.
    AB_CELL_QUANTA = 1 << AB_CELL_BITS,
    AB_MOST_SUBGRIDS = 80, // One subgrid for each factor of 4 in size, and some to spare.
    AB_MOST_PARTITIONS = 4,
    AB_FEW_ITEMS = 16 // A subgrid with so few items is scanned whole, not cell by cell.
};

enum { AB_ITEMS_PER_TASK = 4096 };

typedef struct ab_subgrid {
    double scale;        // Quanta per unit of length.
    uint32_t begin, end; // The subgrid's range of `ab_grid.entries`.
    uint32_t ring;       // Where its ring of slots begins in `ab_grid.starts`.
    uint32_t slot_mask, row_step;
    uint8_t partition;
    uint8_t meets; // A bit for each partition that its items may collide with.
} ab_subgrid;

typedef struct ab_grid {
    ab_subgrid subgrids[AB_MOST_SUBGRIDS]; // Sorted by partition, and then the coarsest first.
    uint32_t subgrid_count, entry_count;
    uint32_t builds; // How many times the grid has been built.
    bool may_reuse;  // Whether the next build may reuse the cell size of the only subgrid.
    bool widened;    // Whether the smallest cell was enlarged to suit the items' spacing.
    // uint32_t: the first entry of each slot. Each ring has one more at its end.
    ab_array starts;
    ab_array entries; // ab_entry, sorted by key. A key is an index into `starts`.
    ab_array packed;  // ab_packed_bounds of each entry, and AB_PACKED_LANES more as padding.
    // Scratch for a build: each item's key and packed bounds, by item index.
    ab_array keys, unsorted_packed;
} ab_grid;

// The farthest that a coordinate may be from the origin, in quanta.
#define AB_MAX_QUANTA 0x1p50

// Bounds in quanta. Each side also includes the same large constant, AB_QUANTUM_ROUNDER's bits,
// which cancels in differences.
typedef struct ab_quantized_bounds {
    uint64_t left, top, right, bottom;
    ab_packed_bounds packed;
} ab_quantized_bounds;

// Adding this to a double rounds it to an integer, held in the low bits of the sum. Rounding never
// reverses an order, so bounds that overlap still overlap once quantized.
#define AB_QUANTUM_ROUNDER 0x1.8p52

AB_INLINE ab_quantized_bounds quantize_bounds(const ab_subgrid *subgrid,
                                              const abut_bounds *bounds) {
    uint64_t bits[4];
    ab_packed_bounds packed = 0;
#ifdef AB_BROAD_SSE2
    __m128d scale = _mm_set1_pd(subgrid->scale);
    __m128d rounder = _mm_set1_pd(AB_QUANTUM_ROUNDER);
    __m128i low =
        _mm_castpd_si128(_mm_add_pd(_mm_mul_pd(_mm_loadu_pd(&bounds->min.x), scale), rounder));
    __m128i high =
        _mm_castpd_si128(_mm_add_pd(_mm_mul_pd(_mm_loadu_pd(&bounds->max.x), scale), rounder));
    __m128i fields =
        _mm_unpacklo_epi16(_mm_unpacklo_epi16(low, high), _mm_unpackhi_epi16(low, high));
    _mm_storeu_si128((__m128i *)bits, low);
    _mm_storeu_si128((__m128i *)bits + 1, high);
    _mm_storel_epi64((__m128i *)&packed, _mm_xor_si128(fields, _mm_set_epi32(0, 0, -1, 0)));
#else
    const double sides[] = {bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y};
    for (int i = 0; i < 4; i++) {
        double shifted = sides[i] * subgrid->scale + AB_QUANTUM_ROUNDER;
        memcpy(&bits[i], &shifted, sizeof shifted);
    }
    packed = pack_bounds(bits[0], bits[1], bits[2], bits[3]);
#endif
    return (ab_quantized_bounds){bits[0], bits[1], bits[2], bits[3], packed};
}

AB_INLINE uint32_t subgrid_slot(const ab_subgrid *subgrid, uint64_t column, uint64_t row) {
    return ((uint32_t)column + (uint32_t)row * subgrid->row_step) & subgrid->slot_mask;
}

#endif
