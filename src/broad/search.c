// Whether two neighbours meet is a coin toss, so nothing here branches on it: each test of eight
// stamps is written down as a lead, and kept by advancing a count. Leads are followed in batches.
#include "broad/search.h"

#include "base/bits.h"
#include "broad/jobs.h"

#include <stdatomic.h>

enum {
    LEAD_BATCH = 256,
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

// An item, and up to eight entries whose stamps it meets.
typedef struct lead {
    uint32_t item, first;
    uint32_t met; // A bit for each entry from `first` on.
    uint32_t row; // The top, in ticks, of the row of cells that was searched.
} lead;

// One task's view of the search. It is only passed to inlined code, and so stays in registers.
typedef struct scanner {
    pair_search *search;
    const ab_stamp *stamps;
    lead *leads, *next;
    // Two rows of one search may wind onto the same slots. With ROW_BITS here, an entry counts
    // only in its own row.
    uint32_t row_bits;
    bool stopped;
} scanner;

AB_INLINE uint32_t meet_unbranched(const abut_bounds *a, const abut_bounds *b) {
    return (uint32_t)(a->min.x <= b->max.x) & (uint32_t)(b->min.x <= a->max.x) &
           (uint32_t)(a->min.y <= b->max.y) & (uint32_t)(b->min.y <= a->max.y);
}

// Turns leads into pairs, taking one entry from each in every round. False once past the limit.
static bool follow_leads(pair_search *search, lead *leads, size_t count, uint32_t row_bits) {
    const ab_entry *entries = search->grid->entries.items;
    const ab_stamp *stamps = search->grid->stamps.items;
    const abut_bounds *bounds = search->bounds;
    abut_pair pairs[LEAD_BATCH * AB_STAMP_LANES];
    size_t found = 0;
    while (count > 0) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            lead next = leads[i];
            uint32_t at = next.first + (uint32_t)lowest_bit(next.met);
            uint32_t other = entries[at].item;
            uint32_t lower = next.item < other ? next.item : other;
            pairs[found] = (abut_pair){lower, next.item ^ other ^ lower};
            found += (uint32_t)(((stamp_top(stamps[at]) ^ next.row) & row_bits) == 0) &
                     meet_unbranched(&bounds[next.item], &bounds[other]);
            next.met &= next.met - 1;
            leads[left] = next;
            left += next.met != 0;
        }
        count = left;
    }
    size_t before = atomic_fetch_add(&search->count, found);
    if (found > 0 && before + found <= search->capacity) {
        memcpy(search->pairs + before, pairs, found * sizeof *pairs);
    }
    return before + found <= search->limit;
}

AB_INLINE void flush(scanner *scan) {
    scan->stopped = !follow_leads(scan->search, scan->leads, (size_t)(scan->next - scan->leads),
                                  scan->row_bits);
    scan->next = scan->leads;
}

AB_INLINE void scan_entries(scanner *scan, uint32_t item, uint64_t probe, uint32_t row,
                            uint32_t first, uint32_t end) {
    for (;; first += AB_STAMP_LANES) {
        uint32_t met = stamps_met(scan->stamps + first, probe);
        bool last = end - first <= AB_STAMP_LANES;
        if (last) {
            met &= (1U << (end - first)) - 1;
        }
        *scan->next = (lead){item, first, met, row};
        scan->next += met != 0;
        if (scan->next == scan->leads + LEAD_BATCH) {
            flush(scan);
        }
        if (last) {
            return;
        }
    }
}

// Scans from the entry `first` up to the slot `end`, which may lie round the end of the ring.
AB_INLINE void scan_slots(scanner *scan, const ab_level *level, const uint32_t *ring, uint32_t item,
                          uint64_t probe, uint32_t row, uint32_t first, uint32_t end) {
    if (end > level->slot_mask + 1) {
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
    lead leads[LEAD_BATCH];
    scanner scan = {search, search->grid->stamps.items, leads, leads, 0, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &level);
    for (uint32_t i = begin; i < end && !scan.stopped; i++) {
        ab_entry entry = entries[i];
        uint64_t probe = stamp_probe(scan.stamps[i]);
        uint32_t below = (entry.slot + level.row_step - 1) & level.slot_mask;
        scan_slots(&scan, &level, ring, entry.item, probe, 0, i + 1, entry.slot + 2);
        scan_slots(&scan, &level, ring, entry.item, probe, 0, ring[below], below + 3);
    }
    flush(&scan);
}

// Scans every cell in which an item that meets `bounds` could have its top-left corner.
AB_INLINE void scan_area(scanner *scan, const ab_level *level, const uint32_t *ring, uint32_t item,
                         const abut_bounds *bounds) {
    uint64_t probe = stamp_probe(level_stamp(level, bounds));
    uint64_t left = (level_ticks(level, bounds->min.x) >> AB_CELL_BITS) - 1;
    uint64_t top = (level_ticks(level, bounds->min.y) >> AB_CELL_BITS) - 1;
    uint64_t right = level_ticks(level, bounds->max.x) >> AB_CELL_BITS;
    uint64_t bottom = level_ticks(level, bounds->max.y) >> AB_CELL_BITS;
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
    lead leads[LEAD_BATCH];
    scanner scan = {search, search->grid->stamps.items, leads, leads, whole ? 0 : ROW_BITS, false};
    const ab_entry *entries = search->grid->entries.items;
    const uint32_t *ring = ring_of(search->grid, &level);
    for (uint32_t i = begin; i < end && !scan.stopped; i++) {
        uint32_t item = entries[i].item;
        const abut_bounds *bounds = &search->bounds[item];
        if (vec_largest(bounds->min) * level.scale > AB_MAX_TICKS) {
            continue; // Far beyond anything that this level can hold.
        }
        if (whole) {
            scan_entries(&scan, item, stamp_probe(level_stamp(&level, bounds)), 0, level.begin,
                         level.end);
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
