// Finds the overlapping pairs in a grid.
//
// Each item's packed bounds are tested against those in the neighbouring cells, eight at a time.
// The outcome of such a test is unpredictable, so the scan does not branch on it. It records the
// eight result bits, and the set bits are later confirmed against the real bounds, in batches.
#include "broad/grid/grid_pairs.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"

#include <stdatomic.h>

enum {
    TEST_BATCH = 448, // Confirming a batch takes 80 bytes of stack for each test.
    ENTRIES_PER_TASK = 1024,
    // Packed bounds compare correctly across 512 cells, so an item may search a subgrid whose cells
    // are this many times smaller than its own.
    MOST_CELLS_ACROSS = 256,
    ROW_BITS = 0xFFFF & -AB_CELL_QUANTA
};

// The cost of searching a tree instead, for each pair and for each item. The unit is one test of
// eight packed bounds, or of two real ones. The grid gives up when it exceeds this cost.
enum { WORK_PER_PAIR = 8, WORK_PER_ITEM = 48 };

static const uint8_t masks_of_lowest_bits[AB_PACKED_LANES + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};

typedef struct grid_search {
    const ab_grid *grid;
    const abut_bounds *bounds;
    const uint8_t *marks;
    ab_sink *sink;
    abut_simd simd;
    uint64_t most_waste;
    _Atomic uint64_t waste;
} grid_search;

// The recorded tests. Each is of one item against eight consecutive entries.
typedef struct test_batch {
    // Each test's eight result bits, and padding.
    uint8_t met[TEST_BATCH + sizeof(uint64_t)];
    uint32_t items[TEST_BATCH], firsts[TEST_BATCH];
    uint32_t rows[TEST_BATCH]; // The top of the row of cells that was searched, in quanta.
} test_batch;

// The state of one task's scan. It is only passed to inlined functions, and so stays in registers.
typedef struct grid_scanner {
    grid_search *search;
    const ab_packed_bounds *packed;
    test_batch *tests;
    size_t test_count;
    // Two rows of cells in one item's search may hash to the same slots, which would find an entry
    // twice. When this is ROW_BITS, an entry counts only in the row that it lies in. Zero skips
    // that check.
    uint32_t row_bits;
    bool stopped;
} grid_scanner;

// Appends the index of a word's lowest set bit at `next`, clears that bit, and returns the new end.
// If the word is zero, the end stays where it is, and what was written there is ignored.
AB_INLINE uint16_t *take_lowest_bit(uint16_t *next, size_t base, uint64_t *word) {
    *next = (uint16_t)(base + (size_t)lowest_bit_64(*word | (uint64_t)1 << 63));
    next += *word != 0;
    *word &= *word - 1;
    return next;
}

AB_INLINE uint64_t load_four_bytes(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// Lists the set bits in `count` bytes, and returns how many there are.
static size_t list_set_bits(uint8_t *bytes, size_t count, uint16_t *bits) {
    uint16_t *next = bits;
    memset(bytes + count, 0, sizeof(uint64_t));
    for (size_t i = 0; i < count; i += sizeof(uint64_t)) {
        uint64_t word = load_four_bytes(bytes + i) | load_four_bytes(bytes + i + 4) << 32;
        do {
            next = take_lowest_bit(next, i * 8, &word);
            next = take_lowest_bit(next, i * 8, &word);
            next = take_lowest_bit(next, i * 8, &word);
            next = take_lowest_bit(next, i * 8, &word);
        } while (word != 0);
    }
    return (size_t)(next - bits);
}

static bool grid_is_too_slow(grid_search *search) {
    return atomic_load(&search->waste) > search->most_waste;
}

// Passes pairs to the sink, and counts any `work` beyond what a tree would have needed for them.
// Returns false once the search should stop.
static bool deliver_pairs(grid_search *search, const abut_pair *pairs, size_t count, size_t work) {
    if (work > count * WORK_PER_PAIR) {
        atomic_fetch_add(&search->waste, work - count * WORK_PER_PAIR);
    }
    return sink_add(search->sink, pairs, count) && !grid_is_too_slow(search);
}

static size_t keep_pairs_that_moved(const uint8_t *marks, abut_pair *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += (marks[pair.a] | marks[pair.b]) & MARK_MOVED;
    }
    return kept;
}

// Turns the set bits of `count` tests into pairs. It keeps those that are wanted, that pass the
// filters, and whose real bounds overlap.
AB_INLINE bool confirm_tests_in_rows(grid_search *search, test_batch *tests, size_t count,
                                     uint32_t row_bits) {
    const ab_entry *entries = search->grid->entries.items;
    const ab_packed_bounds *packed = search->grid->packed.items;
    const abut_bounds *bounds = search->bounds;
    uint16_t bits[TEST_BATCH * AB_PACKED_LANES + 1];
    abut_pair pairs[TEST_BATCH * AB_PACKED_LANES];
    size_t bit_count = list_set_bits(tests->met, count, bits);
    size_t likely = 0;
    for (size_t i = 0; i < bit_count; i++) {
        uint32_t test = bits[i] / AB_PACKED_LANES;
        uint32_t at = tests->firsts[test] + bits[i] % AB_PACKED_LANES;
        if (row_bits == 0 || ((packed_top(packed[at]) ^ tests->rows[test]) & row_bits) == 0) {
            uint32_t one = tests->items[test];
            uint32_t other = entries[at].item;
            pairs[likely++] = ordered_pair(one, other);
            prefetch(&bounds[one]);
            prefetch(&bounds[other]);
        }
    }
    likely = search->marks ? keep_pairs_that_moved(search->marks, pairs, likely) : likely;
    likely = ab_filter_pairs(search->sink->groups, pairs, likely);
    size_t found = 0;
    for (size_t i = 0; i < likely; i++) {
        if (bounds_meet_branchless(&bounds[pairs[i].a], &bounds[pairs[i].b])) {
            pairs[found++] = pairs[i];
        }
    }
    return deliver_pairs(search, pairs, found, count + bit_count);
}

static bool confirm_tests(grid_search *search, test_batch *tests, size_t count, uint32_t row_bits) {
    return row_bits == 0 ? confirm_tests_in_rows(search, tests, count, 0)
                         : confirm_tests_in_rows(search, tests, count, ROW_BITS);
}

AB_INLINE void flush_tests(grid_scanner *scan) {
    scan->stopped = !confirm_tests(scan->search, scan->tests, scan->test_count, scan->row_bits);
    scan->test_count = 0;
}

AB_INLINE void test_entries(grid_scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t count) {
    size_t at = scan->test_count++;
    scan->tests->met[at] =
        (uint8_t)packed_overlaps(scan->packed + first, probe) & masks_of_lowest_bits[count];
    scan->tests->items[at] = item;
    scan->tests->firsts[at] = first;
    if (scan->row_bits != 0) {
        scan->tests->rows[at] = row;
    }
    if (AB_RARELY(scan->test_count == TEST_BATCH)) {
        flush_tests(scan);
    }
}

AB_INLINE void scan_entries(grid_scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t end) {
    for (; AB_RARELY(end - first > AB_PACKED_LANES); first += AB_PACKED_LANES) {
        test_entries(scan, item, probe, row, first, AB_PACKED_LANES);
    }
    test_entries(scan, item, probe, row, first, end - first);
}

// Tests the entries from `first` up to the start of the slot `end`, which may lie past the end of
// the ring and so wrap round.
AB_INLINE void scan_slots(grid_scanner *scan, const ab_subgrid *subgrid, const uint32_t *ring,
                          uint32_t item, uint64_t probe, uint32_t row, uint32_t first,
                          uint32_t end) {
    if (AB_RARELY(end > subgrid->slot_mask + 1)) {
        scan_entries(scan, item, probe, row, first, subgrid->end);
        first = subgrid->begin;
        end -= subgrid->slot_mask + 1;
    }
    scan_entries(scan, item, probe, row, first, ring[end]);
}

AB_INLINE const uint32_t *ring_of(const ab_grid *grid, const ab_subgrid *subgrid) {
    return (const uint32_t *)grid->starts.items + subgrid->ring;
}

// Within one subgrid, an entry (o) is tested against the later entries of its own cell, and against
// four neighbouring cells (x). Those make two runs of entries: two slots in its own row, and three
// in the row below. The other four neighbours test it in their turn.
//      . . .
//      . o x
//      x x x
enum { OWN_SLOTS = 2, SLOTS_BELOW = 3, BLOCK_ENTRIES = TEST_BATCH / 2 };

AB_INLINE uint32_t slot_below(const ab_subgrid *subgrid, uint32_t slot) {
    return (slot + subgrid->row_step - 1) & subgrid->slot_mask;
}

// Consecutive entries of a subgrid, whose tests fill one batch.
typedef struct entry_block {
    uint32_t begin, count;
    // The entries that need the general scan: one of their two runs is longer than eight, or wraps
    // round the ring.
    uint32_t irregular[BLOCK_ENTRIES];
    uint32_t irregular_count;
} entry_block;

// Records two tests for each entry, one for each run. An irregular entry gets two empty results,
// and is listed for the caller.
AB_INLINE void test_block(const ab_grid *grid, ab_subgrid subgrid, entry_block *block,
                          test_batch *tests, uint32_t (*meet)(const ab_packed_bounds *, uint64_t)) {
    const ab_entry *entries = grid->entries.items;
    const ab_packed_bounds *packed = grid->packed.items;
    const uint32_t *ring = ring_of(grid, &subgrid);
    uint32_t end = block->begin + block->count;
    size_t test = 0;
    for (uint32_t i = block->begin; i < end; i++, test += 2) {
        ab_entry entry = entries[i];
        size_t slot = entry.key - subgrid.ring, below = slot_below(&subgrid, (uint32_t)slot);
        uint32_t first = ring[below], own_met = 0, below_met = 0;
        uint32_t own_count = ring[slot + OWN_SLOTS] - (i + 1);
        uint32_t below_count = ring[below + SLOTS_BELOW] - first;
        if (AB_RARELY(own_count > AB_PACKED_LANES || below_count > AB_PACKED_LANES ||
                      slot >= subgrid.slot_mask || below + 1 >= subgrid.slot_mask)) {
            block->irregular[block->irregular_count++] = i;
        } else {
            uint64_t probe = packed_probe(packed[i]);
            own_met = meet(packed + i + 1, probe) & masks_of_lowest_bits[own_count];
            below_met = meet(packed + first, probe) & masks_of_lowest_bits[below_count];
        }
        tests->met[test] = (uint8_t)own_met;
        tests->met[test + 1] = (uint8_t)below_met;
        tests->items[test] = tests->items[test + 1] = entry.item;
        tests->firsts[test] = i + 1;
        tests->firsts[test + 1] = first;
    }
}

#if AB_HAS_X86
__attribute__((target("avx2"))) static void test_block_avx2(const ab_grid *grid, ab_subgrid subgrid,
                                                            entry_block *block, test_batch *tests) {
    test_block(grid, subgrid, block, tests, packed_overlaps_avx2);
}
#endif

static void test_block_best(const grid_search *search, ab_subgrid subgrid, entry_block *block,
                            test_batch *tests) {
    const ab_grid *grid = search->grid;
#if AB_HAS_X86
    if (search->simd == ABUT_SIMD_AVX2) {
        test_block_avx2(grid, subgrid, block, tests);
        return;
    }
#endif
    test_block(grid, subgrid, block, tests, packed_overlaps);
}

static void find_pairs_within(grid_search *search, ab_subgrid subgrid, uint32_t begin,
                              uint32_t end) {
    test_batch tests;
    grid_scanner scan = {search, search->grid->packed.items, &tests, 0, 0, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &subgrid);
    entry_block block;
    for (block.begin = begin; block.begin < end && !scan.stopped; block.begin += block.count) {
        block.count = end - block.begin < BLOCK_ENTRIES ? end - block.begin : BLOCK_ENTRIES;
        block.irregular_count = 0;
        test_block_best(search, subgrid, &block, &tests);
        scan.test_count = (size_t)2 * block.count;
        flush_tests(&scan);
        for (uint32_t k = 0; k < block.irregular_count && !scan.stopped; k++) {
            uint32_t i = block.irregular[k], item = entries[i].item;
            uint32_t slot = entries[i].key - subgrid.ring, below = slot_below(&subgrid, slot);
            uint64_t probe = packed_probe(scan.packed[i]);
            scan_slots(&scan, &subgrid, ring, item, probe, 0, i + 1, slot + OWN_SLOTS);
            scan_slots(&scan, &subgrid, ring, item, probe, 0, ring[below], below + SLOTS_BELOW);
        }
        if (scan.test_count > 0) {
            flush_tests(&scan);
        }
    }
}

// Scans every cell that could hold the top-left corner of an item which overlaps `bounds`.
AB_INLINE void scan_area(grid_scanner *scan, const ab_subgrid *subgrid, const uint32_t *ring,
                         uint32_t item, const abut_bounds *bounds) {
    ab_quantized_bounds quantized = quantize_bounds(subgrid, bounds);
    uint64_t probe = packed_probe(quantized.packed);
    uint64_t left = (quantized.left - (AB_CELL_QUANTA - 1)) >> AB_CELL_BITS;
    uint64_t top = (quantized.top - (AB_CELL_QUANTA - 1)) >> AB_CELL_BITS;
    uint64_t right = quantized.right >> AB_CELL_BITS;
    uint64_t bottom = quantized.bottom >> AB_CELL_BITS;
    uint32_t width = (uint32_t)(right - left);
    width = (width < subgrid->slot_mask ? width : subgrid->slot_mask) + 1;
    for (uint64_t row = top; row <= bottom; row++) {
        uint32_t slot = subgrid_slot(subgrid, left, row);
        scan_slots(scan, subgrid, ring, item, probe, (uint32_t)row << AB_CELL_BITS, ring[slot],
                   slot + width);
    }
}

// Finds the pairs between the entries from `begin` to `end`, which belong to another subgrid, and
// the entries of `subgrid`.
static void find_pairs_across(grid_search *search, ab_subgrid subgrid, uint32_t begin,
                              uint32_t end) {
    bool whole = subgrid.end - subgrid.begin <= AB_FEW_ITEMS;
    test_batch tests;
    grid_scanner scan = {search, search->grid->packed.items, &tests,
                         0,      whole ? 0 : ROW_BITS,       false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &subgrid);
    for (uint32_t i = begin; i < end && !scan.stopped; i++) {
        enum { ENTRIES_AHEAD = 8 };
        prefetch(&search->bounds[entries[end - i > ENTRIES_AHEAD ? i + ENTRIES_AHEAD : i].item]);
        uint32_t item = entries[i].item;
        const abut_bounds *bounds = &search->bounds[item];
        if (vec_largest(bounds->min) * subgrid.scale > AB_MAX_QUANTA) {
            // Too far from the origin to be quantized, or to meet anything in this subgrid.
            continue;
        }
        if (whole) {
            scan_entries(&scan, item, packed_probe(quantize_bounds(&subgrid, bounds).packed), 0,
                         subgrid.begin, subgrid.end);
        } else {
            scan_area(&scan, &subgrid, ring, item, bounds);
        }
    }
    flush_tests(&scan);
}

// The pairs between two subgrids can be found from either side. A small item scans about two rows
// of large cells. A large item scans many long rows of small cells, which is cheaper only if large
// items are rare. Returns whether the large items should do the scanning.
static bool coarse_should_scan(const ab_subgrid *coarse, const ab_subgrid *fine) {
    double across = fine->scale / coarse->scale;
    double coarse_count = coarse->end - coarse->begin;
    double fine_scans = (fine->end - fine->begin) * (coarse_count <= AB_FEW_ITEMS ? 1.0 : 2.5);
    double coarse_scans = coarse_count * (across + 2) * (1 + across / (2 * AB_PACKED_LANES));
    return across <= MOST_CELLS_ACROSS && coarse_scans < fine_scans;
}

// Whether the entries of `own` scan `other`. For any two subgrids, this is true in exactly one
// order.
static bool should_scan(const ab_subgrid *own, const ab_subgrid *other) {
    bool coarser = own->scale == other->scale ? own < other : own->scale < other->scale;
    return coarser ? coarse_should_scan(own, other) : !coarse_should_scan(other, own);
}

static void grid_pairs_task(void *data, ab_task_range range) {
    grid_search *search = data;
    const ab_grid *grid = search->grid;
    for (uint32_t i = 0; i < grid->subgrid_count; i++) {
        const ab_subgrid *own = &grid->subgrids[i];
        uint32_t begin = range.begin > own->begin ? (uint32_t)range.begin : own->begin;
        uint32_t end = range.end < own->end ? (uint32_t)range.end : own->end;
        for (uint32_t j = 0; j < grid->subgrid_count && begin < end; j++) {
            const ab_subgrid *other = &grid->subgrids[j];
            if (atomic_load(&search->sink->count) > search->sink->limit ||
                grid_is_too_slow(search)) {
                return;
            }
            if (!(own->meets >> other->partition & 1)) {
                continue;
            }
            if (i == j) {
                find_pairs_within(search, *own, begin, end);
            } else if (should_scan(own, other)) {
                find_pairs_across(search, *other, begin, end);
            }
        }
    }
}

bool ab_grid_search(const ab_grid *grid, const ab_grid_request *request, const abut_tasks *tasks,
                    ab_sink *sink) {
    uint64_t most_waste = (uint64_t)grid->entry_count * WORK_PER_ITEM;
    grid_search search = {.grid = grid,
                          .bounds = request->bounds,
                          .marks = request->marks,
                          .sink = sink,
                          .simd = request->simd == ABUT_SIMD_AUTO ? simd_best() : request->simd,
                          .most_waste = request->may_give_up ? most_waste : UINT64_MAX};
    ab_parallel_for(tasks, grid->entry_count, ENTRIES_PER_TASK, grid_pairs_task, &search);
    return !grid_is_too_slow(&search);
}
