#include "broad/grid/cell_sort.h"

#include "base/tasks/parallel_for.h"
#include "broad/pair_sort.h"

// Each task files one range of keys, but reads them all to find those. So more than a few gain
// little, and a small grid is filed more quickly than another core could fetch its keys.
enum { MOST_RANGES = 4, ITEMS_PER_RANGE = 16384, KEYS_PER_BLOCK = 512 };

// Filing moves each slot's start to its end, which is the next slot's start. So the sort works one
// place along, in `next`, and leaves the starts where they belong.
typedef struct filing {
    const ab_grid *grid;
    uint32_t *next;
    uint32_t count, key_count, ranges;
} filing;

AB_INLINE void tally_group(const uint32_t *keys, uint32_t *counts, size_t first, size_t size) {
    size_t group[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        group[i] = keys[first + i];
    }
    for (size_t i = 0; i < size; i++) {
        counts[group[i]]++;
    }
}

void ab_tally_keys(const uint32_t *keys, size_t count, uint32_t *counts) {
    AB_IN_GROUPS(count, tally_group, keys, counts);
}

// Without `items`, each key's item is its index.
AB_INLINE void file_group(const uint32_t *keys, const uint32_t *items, uint32_t *next,
                          ab_entry *entries, size_t first, size_t size) {
    size_t group[AB_SORT_GROUP], places[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        group[i] = keys[first + i];
    }
    for (size_t i = 0; i < size; i++) {
        places[i] = next[group[i]]++;
    }
    for (size_t i = 0; i < size; i++) {
        entries[places[i]] =
            (ab_entry){items ? items[first + i] : (uint32_t)(first + i), (uint32_t)group[i]};
    }
}

static void gather_stamps(const ab_grid *grid, size_t begin, size_t end) {
    const ab_stamp *loose = grid->loose_stamps.items;
    const ab_entry *entries = grid->entries.items;
    ab_stamp *stamps = grid->stamps.items;
    for (size_t i = begin; i < end; i++) {
        stamps[i] = loose[entries[i].item];
    }
}

static void file_all(const filing *job) {
    const uint32_t *keys = job->grid->keys.items;
    uint32_t *next = job->next;
    ab_entry *entries = job->grid->entries.items;
    size_t count = job->count;
    memset(next, 0, job->key_count * sizeof *next);
    ab_tally_keys(keys, count, next);
    counts_to_starts(next, job->key_count);
    warm_up(entries, count * sizeof *entries);
    AB_IN_GROUPS(count, file_group, keys, NULL, next, entries);
    gather_stamps(job->grid, 0, count);
}

// The items of one block whose keys are in a range.
typedef struct picked_items {
    uint32_t keys[KEYS_PER_BLOCK], items[KEYS_PER_BLOCK];
} picked_items;

AB_INLINE size_t pick_items(const filing *job, uint32_t first, uint32_t low, uint32_t width,
                            picked_items *restrict picked) {
    const uint32_t *keys = job->grid->keys.items;
    uint32_t end = job->count - first < KEYS_PER_BLOCK ? job->count : first + KEYS_PER_BLOCK;
    size_t count = 0;
    for (uint32_t item = first; item < end; item++) {
        picked->keys[count] = keys[item];
        picked->items[count] = item;
        count += keys[item] - low < width;
    }
    return count;
}

static void file_range(const filing *job, uint32_t low, uint32_t width) {
    const uint32_t *keys = job->grid->keys.items;
    uint32_t *next = job->next, before = 0;
    ab_entry *entries = job->grid->entries.items;
    picked_items picked;
    for (size_t i = 0, count = low > 0 ? job->count : 0; i < count; i++) {
        before += keys[i] < low;
    }
    memset(next + low, 0, width * sizeof *next);
    for (uint32_t first = 0; first < job->count; first += KEYS_PER_BLOCK) {
        ab_tally_keys(picked.keys, pick_items(job, first, low, width, &picked), next);
    }
    next[low] += before;
    counts_to_starts(next + low, width);
    next[low] = before;
    for (uint32_t first = 0; first < job->count; first += KEYS_PER_BLOCK) {
        size_t count = pick_items(job, first, low, width, &picked);
        AB_IN_GROUPS(count, file_group, picked.keys, picked.items, next, entries);
    }
    gather_stamps(job->grid, before, next[low + width - 1]);
}

static void file_share(void *data, ab_share share) {
    const filing *job = data;
    uint32_t low = (uint32_t)((uint64_t)job->key_count * share.begin / job->ranges);
    file_range(job, low, (uint32_t)((uint64_t)job->key_count * share.end / job->ranges) - low);
}

void ab_grid_file(ab_grid *grid, const abut_tasks *tasks, uint32_t count, uint32_t key_count) {
    uint32_t *starts = grid->starts.items, ranges = grid->entry_count / ITEMS_PER_RANGE;
    ranges = ranges < MOST_RANGES ? ranges : MOST_RANGES;
    ranges = ranges < tasks->threads ? ranges : tasks->threads;
    // The search reads up to two starts past the end of a ring before it sees that it wraps.
    filing job = {grid, starts + 1, count, key_count, ranges};
    starts[0] = 0;
    if (ranges > 1) {
        ab_share_out(tasks, ranges, 1, file_share, &job);
    } else {
        file_all(&job);
    }
    memset((ab_stamp *)grid->stamps.items + count, 0, AB_STAMP_LANES * sizeof(ab_stamp));
}
