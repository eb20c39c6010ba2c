// Whether two neighbours meet is a coin toss, so the scan does not branch on it: it writes down the
// outcome of every test of eight stamps, and the set bits are followed up in batches.
#include "broad/search.h"

#include "base/bits.h"
#include "broad/hints.h"
#include "broad/jobs.h"

#include <stdatomic.h>

enum {
    TEST_BATCH = 512,
    ENTRIES_PER_SHARE = 1024,
    // Stamps compare rightly across 512 cells, so bounds may search a level this much finer.
    MOST_CELLS_ACROSS = 256,
    ROW_BITS = 0xFFFF & -AB_CELL_TICKS
};

typedef struct pair_search {
    const ab_grid *grid;
    const abut_bounds *bounds;
    abut_pair *pairs;
    size_t capacity, limit;
    atomic_size_t count;
} pair_search;

// Tests of an item against eight entries in a row.
typedef struct test_batch {
    uint8_t met[TEST_BATCH + sizeof(uint32_t)]; // A bit for each entry, and padding.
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
AB_INLINE uint16_t *take_bit(uint16_t *next, size_t base, uint32_t *word) {
    *next = (uint16_t)(base + (size_t)lowest_bit(*word | 1U << 31));
    next += *word != 0;
    *word &= *word - 1;
    return next;
}

// Lists the set bits in `count` bytes, and returns how many there are.
static size_t list_bits(uint8_t *bytes, size_t count, uint16_t *bits) {
    uint16_t *next = bits;
    memset(bytes + count, 0, sizeof(uint32_t));
    for (size_t i = 0; i < count; i += sizeof(uint32_t)) {
        const uint8_t *at = bytes + i;
        uint32_t word =
            at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
        do {
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
            next = take_bit(next, i * 8, &word);
        } while (word != 0);
    }
    return (size_t)(next - bits);
}

// False once the search is past its limit.
static bool hand_in(pair_search *search, const abut_pair *pairs, size_t count) {
    size_t before = atomic_fetch_add(&search->count, count);
    if (count > 0 && before + count <= search->capacity) {
        memcpy(search->pairs + before, pairs, count * sizeof *pairs);
    }
    return before + count <= search->limit;
}

// Keeps the pairs whose real bounds meet too, which are nearly all.
static bool follow_up(pair_search *search, test_batch *tests, size_t count, uint32_t row_bits) {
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
            uint32_t lower = one < other ? one : other;
            pairs[likely++] = (abut_pair){lower, one ^ other ^ lower};
            prefetch(&bounds[one]);
            prefetch(&bounds[other]);
        }
    }
    size_t found = 0;
    for (size_t i = 0; i < likely; i++) {
        if (bounds_meet(bounds[pairs[i].a], bounds[pairs[i].b])) {
            pairs[found++] = pairs[i];
        }
    }
    return hand_in(search, pairs, found);
}

AB_INLINE void flush(scanner *scan) {
    scan->stopped = !follow_up(scan->search, scan->tests, scan->test_count, scan->row_bits);
    scan->test_count = 0;
}

AB_INLINE void test_entries(scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t count) {
    static const uint8_t lowest[AB_STAMP_LANES + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    size_t at = scan->test_count++;
    scan->tests->met[at] = (uint8_t)stamps_met(scan->stamps + first, probe) & lowest[count];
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

// Each entry looks at the rest of its cell and at four neighbours. The other four look at it.
//     . . .
//     . o x
//     x x x
static void search_within(pair_search *search, ab_level level, uint32_t begin, uint32_t end) {
    test_batch tests;
    scanner scan = {search, search->grid->stamps.items, &tests, 0, 0, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &level);
    for (uint32_t i = begin; i < end && !scan.stopped; i++) {
        uint32_t item = entries[i].item;
        uint32_t slot = entries[i].key - level.ring;
        uint64_t probe = stamp_probe(scan.stamps[i]);
        uint32_t below = (slot + level.row_step - 1) & level.slot_mask;
        scan_slots(&scan, &level, ring, item, probe, 0, i + 1, slot + 2);
        scan_slots(&scan, &level, ring, item, probe, 0, ring[below], below + 3);
    }
    flush(&scan);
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

static void search_share(void *data, ab_share share) {
    pair_search *search = data;
    const ab_grid *grid = search->grid;
    for (uint32_t i = 0; i < grid->level_count; i++) {
        const ab_level *own = &grid->levels[i];
        uint32_t begin = share.begin > own->begin ? (uint32_t)share.begin : own->begin;
        uint32_t end = share.end < own->end ? (uint32_t)share.end : own->end;
        for (uint32_t j = 0; j < grid->level_count && begin < end; j++) {
            const ab_level *other = &grid->levels[j];
            if (atomic_load(&search->count) > search->limit) {
                return;
            }
            if (i == j) {
                search_within(search, *own, begin, end);
            } else if (i < j ? coarse_looks(own, other) : !coarse_looks(other, own)) {
                search_across(search, *other, begin, end);
            }
        }
    }
}

size_t ab_grid_search(const ab_grid *grid, const abut_bounds *bounds, const abut_tasks *tasks,
                      abut_pair *pairs, size_t capacity, size_t limit) {
    pair_search search = {grid, bounds, pairs, capacity, limit, 0};
    ab_share_out(tasks, grid->entry_count, ENTRIES_PER_SHARE, search_share, &search);
    return atomic_load(&search.count);
}
