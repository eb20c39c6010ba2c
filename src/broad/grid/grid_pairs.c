// Whether two neighbours meet is a coin toss, so the scan does not branch on it: it writes down the
// outcome of every test of eight stamps, and the set bits are followed up in batches.
#include "broad/grid/grid_pairs.h"

#include "base/bits.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"

#include <stdatomic.h>

enum {
    TEST_BATCH = 448, // Following up a batch takes 80 bytes of stack for each test.
    ENTRIES_PER_SHARE = 1024,
    // Stamps compare rightly across 512 cells, so bounds may search a level this much finer.
    MOST_CELLS_ACROSS = 256,
    ROW_BITS = 0xFFFF & -AB_CELL_TICKS
};

// Work is counted in tests of eight stamps, or of two real bounds. A tree takes about as long as
// this many for each pair and for each item.
enum { WORK_PER_PAIR = 8, WORK_PER_ITEM = 48 };

static const uint8_t lowest_bits[AB_STAMP_LANES + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};

typedef struct pair_search {
    const ab_grid *grid;
    const abut_bounds *bounds;
    const uint8_t *marks;
    ab_sink *sink;
    abut_simd simd;
    uint64_t most_waste;
    _Atomic uint64_t waste;
} pair_search;

// Tests of an item against eight entries in a row.
typedef struct test_batch {
    uint8_t met[TEST_BATCH + sizeof(uint64_t)]; // A bit for each entry, and padding.
    uint32_t items[TEST_BATCH], firsts[TEST_BATCH];
    uint32_t rows[TEST_BATCH]; // The top, in ticks, of the row of cells that was searched.
} test_batch;

// One task's view of the search. It is only passed to inlined code, and so stays in registers.
typedef struct scanner {
    pair_search *search;
    const ab_stamp *stamps;
    test_batch *tests;
    size_t test_count;
    // Two rows of one search may wind onto the same slots. With ROW_BITS here, an entry counts
    // only in its own row.
    uint32_t row_bits;
    bool stopped;
} scanner;

// Writes the index of a word's lowest bit, and clears that bit. With none, it writes rubbish that
// the next one overwrites.
AB_INLINE uint16_t *take_bit(uint16_t *next, size_t base, uint64_t *word) {
    *next = (uint16_t)(base + (size_t)lowest_bit_64(*word | (uint64_t)1 << 63));
    next += *word != 0;
    *word &= *word - 1;
    return next;
}

AB_INLINE uint64_t four_bytes(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// Lists the set bits in `count` bytes, and returns how many there are.
static size_t list_bits(uint8_t *bytes, size_t count, uint16_t *bits) {
    uint16_t *next = bits;
    memset(bytes + count, 0, sizeof(uint64_t));
    for (size_t i = 0; i < count; i += sizeof(uint64_t)) {
        uint64_t word = four_bytes(bytes + i) | four_bytes(bytes + i + 4) << 32;
        do {
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
        } while (word != 0);
    }
    return (size_t)(next - bits);
}

static bool is_wasteful(pair_search *search) {
    return atomic_load(&search->waste) > search->most_waste;
}

// False once the search should stop.
static bool settle_batch(pair_search *search, const abut_pair *pairs, size_t count, size_t work) {
    if (work > count * WORK_PER_PAIR) {
        atomic_fetch_add(&search->waste, work - count * WORK_PER_PAIR);
    }
    return hand_in(search->sink, pairs, count) && !is_wasteful(search);
}

static size_t keep_touched(const uint8_t *marks, abut_pair *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += (marks[pair.a] | marks[pair.b]) & MARK_TOUCHED;
    }
    return kept;
}

// Keeps the pairs that are wanted and whose real bounds meet too, as nearly all do.
AB_INLINE bool follow_up_rows(pair_search *search, test_batch *tests, size_t count,
                              uint32_t row_bits) {
    const ab_entry *entries = search->grid->entries.items;
    const ab_stamp *stamps = search->grid->stamps.items;
    const abut_bounds *bounds = search->bounds;
    uint16_t bits[TEST_BATCH * AB_STAMP_LANES + 1];
    abut_pair pairs[TEST_BATCH * AB_STAMP_LANES];
    size_t bit_count = list_bits(tests->met, count, bits);
    size_t likely = 0;
    for (size_t i = 0; i < bit_count; i++) {
        uint32_t test = bits[i] / AB_STAMP_LANES;
        uint32_t at = tests->firsts[test] + bits[i] % AB_STAMP_LANES;
        if (row_bits == 0 || ((stamp_top(stamps[at]) ^ tests->rows[test]) & row_bits) == 0) {
            uint32_t one = tests->items[test];
            uint32_t other = entries[at].item;
            pairs[likely++] = pair_of(one, other);
            prefetch(&bounds[one]);
            prefetch(&bounds[other]);
        }
    }
    likely = search->marks ? keep_touched(search->marks, pairs, likely) : likely;
    likely = ab_filter_pairs(search->sink->groups, pairs, likely);
    size_t found = 0;
    for (size_t i = 0; i < likely; i++) {
        if (really_meet(&bounds[pairs[i].a], &bounds[pairs[i].b])) {
            pairs[found++] = pairs[i];
        }
    }
    return settle_batch(search, pairs, found, count + bit_count);
}

static bool follow_up(pair_search *search, test_batch *tests, size_t count, uint32_t row_bits) {
    return row_bits == 0 ? follow_up_rows(search, tests, count, 0)
                         : follow_up_rows(search, tests, count, ROW_BITS);
}

AB_INLINE void flush(scanner *scan) {
    scan->stopped = !follow_up(scan->search, scan->tests, scan->test_count, scan->row_bits);
    scan->test_count = 0;
}

AB_INLINE void test_entries(scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t count) {
    size_t at = scan->test_count++;
    scan->tests->met[at] = (uint8_t)stamps_met(scan->stamps + first, probe) & lowest_bits[count];
    scan->tests->items[at] = item;
    scan->tests->firsts[at] = first;
    if (scan->row_bits != 0) {
        scan->tests->rows[at] = row;
    }
    if (AB_RARELY(scan->test_count == TEST_BATCH)) {
        flush(scan);
    }
}

AB_INLINE void scan_entries(scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t end) {
    for (; AB_RARELY(end - first > AB_STAMP_LANES); first += AB_STAMP_LANES) {
        test_entries(scan, item, probe, row, first, AB_STAMP_LANES);
    }
    test_entries(scan, item, probe, row, first, end - first);
}

// Scans from the entry `first` up to the slot `end`, which may lie round the end of the ring.
AB_INLINE void scan_slots(scanner *scan, const ab_level *level, const uint32_t *ring, uint32_t item,
                          uint64_t probe, uint32_t row, uint32_t first, uint32_t end) {
    if (AB_RARELY(end > level->slot_mask + 1)) {
        scan_entries(scan, item, probe, row, first, level->end);
        first = level->begin;
        end -= level->slot_mask + 1;
    }
    scan_entries(scan, item, probe, row, first, ring[end]);
}

AB_INLINE const uint32_t *ring_of(const ab_grid *grid, const ab_level *level) {
    return (const uint32_t *)grid->starts.items + level->ring;
}

// Within a level, each entry looks at the rest of its cell and at four neighbours, which makes two
// runs of entries. The other four neighbours look at it.
//     . . .
//     . o x
//     x x x
enum { OWN_SLOTS = 2, SLOTS_BELOW = 3, BLOCK_ENTRIES = TEST_BATCH / 2 };

AB_INLINE uint32_t slot_below(const ab_level *level, uint32_t slot) {
    return (slot + level->row_step - 1) & level->slot_mask;
}

// Some entries of a level.
typedef struct entry_block {
    uint32_t begin, count;
    uint32_t awkward[BLOCK_ENTRIES]; // Those with a run that is long, or goes round the ring.
    uint32_t awkward_count;
} entry_block;

// Makes two tests for each entry. Those of awkward entries meet nothing.
AB_INLINE void test_block(const ab_grid *grid, ab_level level, entry_block *block,
                          test_batch *tests, uint32_t (*meet)(const ab_stamp *, uint64_t)) {
    const ab_entry *entries = grid->entries.items;
    const ab_stamp *stamps = grid->stamps.items;
    const uint32_t *ring = ring_of(grid, &level);
    uint32_t end = block->begin + block->count;
    size_t test = 0;
    for (uint32_t i = block->begin; i < end; i++, test += 2) {
        ab_entry entry = entries[i];
        size_t slot = entry.key - level.ring, below = slot_below(&level, (uint32_t)slot);
        uint32_t first = ring[below], own_met = 0, below_met = 0;
        uint32_t own_count = ring[slot + OWN_SLOTS] - (i + 1);
        uint32_t below_count = ring[below + SLOTS_BELOW] - first;
        if (AB_RARELY(own_count > AB_STAMP_LANES || below_count > AB_STAMP_LANES ||
                      slot >= level.slot_mask || below + 1 >= level.slot_mask)) {
            block->awkward[block->awkward_count++] = i;
        } else {
            uint64_t probe = stamp_probe(stamps[i]);
            own_met = meet(stamps + i + 1, probe) & lowest_bits[own_count];
            below_met = meet(stamps + first, probe) & lowest_bits[below_count];
        }
        tests->met[test] = (uint8_t)own_met;
        tests->met[test + 1] = (uint8_t)below_met;
        tests->items[test] = tests->items[test + 1] = entry.item;
        tests->firsts[test] = i + 1;
        tests->firsts[test + 1] = first;
    }
}

#if AB_HAS_X86
__attribute__((target("avx2"))) static void test_block_avx2(const ab_grid *grid, ab_level level,
                                                            entry_block *block, test_batch *tests) {
    test_block(grid, level, block, tests, stamps_met_avx2);
}
#endif

static void test_block_best(const pair_search *search, ab_level level, entry_block *block,
                            test_batch *tests) {
    const ab_grid *grid = search->grid;
#if AB_HAS_X86
    if (search->simd == ABUT_SIMD_AVX2) {
        test_block_avx2(grid, level, block, tests);
        return;
    }
#endif
    test_block(grid, level, block, tests, stamps_met);
}

static void search_within(pair_search *search, ab_level level, uint32_t begin, uint32_t end) {
    test_batch tests;
    scanner scan = {search, search->grid->stamps.items, &tests, 0, 0, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &level);
    entry_block block;
    for (block.begin = begin; block.begin < end && !scan.stopped; block.begin += block.count) {
        block.count = end - block.begin < BLOCK_ENTRIES ? end - block.begin : BLOCK_ENTRIES;
        block.awkward_count = 0;
        test_block_best(search, level, &block, &tests);
        scan.test_count = (size_t)2 * block.count;
        flush(&scan);
        for (uint32_t k = 0; k < block.awkward_count && !scan.stopped; k++) {
            uint32_t i = block.awkward[k], item = entries[i].item;
            uint32_t slot = entries[i].key - level.ring, below = slot_below(&level, slot);
            uint64_t probe = stamp_probe(scan.stamps[i]);
            scan_slots(&scan, &level, ring, item, probe, 0, i + 1, slot + OWN_SLOTS);
            scan_slots(&scan, &level, ring, item, probe, 0, ring[below], below + SLOTS_BELOW);
        }
        if (scan.test_count > 0) {
            flush(&scan);
        }
    }
}

// Scans every cell in which an item that meets `bounds` could have its top-left corner.
AB_INLINE void scan_area(scanner *scan, const ab_level *level, const uint32_t *ring, uint32_t item,
                         const abut_bounds *bounds) {
    ab_ticks ticks = level_ticks(level, bounds);
    uint64_t probe = stamp_probe(ticks.stamp);
    uint64_t left = (ticks.left - (AB_CELL_TICKS - 1)) >> AB_CELL_BITS;
    uint64_t top = (ticks.top - (AB_CELL_TICKS - 1)) >> AB_CELL_BITS;
    uint64_t right = ticks.right >> AB_CELL_BITS;
    uint64_t bottom = ticks.bottom >> AB_CELL_BITS;
    uint32_t width = (uint32_t)(right - left);
    width = (width < level->slot_mask ? width : level->slot_mask) + 1;
    for (uint64_t row = top; row <= bottom; row++) {
        uint32_t slot = level_slot(level, left, row);
        scan_slots(scan, level, ring, item, probe, (uint32_t)row << AB_CELL_BITS, ring[slot],
                   slot + width);
    }
}

// Pairs some entries of another level with those of `level`.
static void search_across(pair_search *search, ab_level level, uint32_t begin, uint32_t end) {
    bool whole = level.end - level.begin <= AB_FEW_ITEMS;
    test_batch tests;
    scanner scan = {search, search->grid->stamps.items, &tests, 0, whole ? 0 : ROW_BITS, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &level);
    for (uint32_t i = begin; i < end && !scan.stopped; i++) {
        enum { AHEAD = 8 };
        prefetch(&search->bounds[entries[end - i > AHEAD ? i + AHEAD : i].item]);
        uint32_t item = entries[i].item;
        const abut_bounds *bounds = &search->bounds[item];
        if (vec_largest(bounds->min) * level.scale > AB_MAX_TICKS) {
            continue; // Far beyond anything that this level can hold.
        }
        if (whole) {
            scan_entries(&scan, item, stamp_probe(level_ticks(&level, bounds).stamp), 0,
                         level.begin, level.end);
        } else {
            scan_area(&scan, &level, ring, item, bounds);
        }
    }
    flush(&scan);
}

// Of two levels, one looks for the other. A small item scans about two rows of large cells; a large
// one scans many long rows of small cells, which pays only if large items are rare.
static bool coarse_looks(const ab_level *coarse, const ab_level *fine) {
    double across = fine->scale / coarse->scale;
    double coarse_count = coarse->end - coarse->begin;
    double fine_scans = (fine->end - fine->begin) * (coarse_count <= AB_FEW_ITEMS ? 1.0 : 2.5);
    double coarse_scans = coarse_count * (across + 2) * (1 + across / (2 * AB_STAMP_LANES));
    return across <= MOST_CELLS_ACROSS && coarse_scans < fine_scans;
}

// Whether the entries of one level look for those of another. Of two that meet, just one does.
static bool looks_in(const ab_level *own, const ab_level *other) {
    bool coarser = own->scale == other->scale ? own < other : own->scale < other->scale;
    return coarser ? coarse_looks(own, other) : !coarse_looks(other, own);
}

static void search_share(void *data, ab_share share) {
    pair_search *search = data;
    const ab_grid *grid = search->grid;
    for (uint32_t i = 0; i < grid->level_count; i++) {
        const ab_level *own = &grid->levels[i];
        uint32_t begin = share.begin > own->begin ? (uint32_t)share.begin : own->begin;
        uint32_t end = share.end < own->end ? (uint32_t)share.end : own->end;
        for (uint32_t j = 0; j < grid->level_count && begin < end; j++) {
            const ab_level *other = &grid->levels[j];
            if (atomic_load(&search->sink->count) > search->sink->limit || is_wasteful(search)) {
                return;
            }
            if (!(own->meets >> other->partition & 1)) {
                continue;
            }
            if (i == j) {
                search_within(search, *own, begin, end);
            } else if (looks_in(own, other)) {
                search_across(search, *other, begin, end);
            }
        }
    }
}

bool ab_grid_search(const ab_grid *grid, const ab_grid_request *request, const abut_tasks *tasks,
                    ab_sink *sink) {
    uint64_t most_waste = (uint64_t)grid->entry_count * WORK_PER_ITEM;
    pair_search search = {.grid = grid,
                          .bounds = request->bounds,
                          .marks = request->marks,
                          .sink = sink,
                          .simd = request->simd == ABUT_SIMD_AUTO ? simd_best() : request->simd,
                          .most_waste = request->may_give_up ? most_waste : UINT64_MAX};
    ab_share_out(tasks, grid->entry_count, ENTRIES_PER_SHARE, search_share, &search);
    return !is_wasteful(&search);
}
