// Sorts a grid's items by their slots, with a counting sort.
//
// On several threads, each task sorts the items of one range of keys, so no two write the same
// entry.
#include "broad/grid/cell_sort.h"

#include "base/tasks/parallel_for.h"

// Each task must read every key to find those in its range, so more than a few tasks gain little. A
// grid of fewer than two ranges' items is sorted sooner than another core could fetch its keys.
enum { MOST_KEY_RANGES = 4, ITEMS_PER_KEY_RANGE = 16384, KEYS_PER_BLOCK = 512 };

// Placing the items advances each slot's start to its end, which is the next slot's start. So the
// sort counts in `next`, which is `starts + 1`, and ends with `starts` correct.
typedef struct cell_sort_job {
    const ab_grid *grid;
    uint32_t *next;
    uint32_t count, key_count, ranges;
} cell_sort_job;

AB_INLINE void count_key_group(const uint32_t *keys, uint32_t *counts, size_t first, size_t size) {
    size_t group[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        group[i] = keys[first + i];
    }
    for (size_t i = 0; i < size; i++) {
        counts[group[i]]++;
    }
}

void ab_count_keys(const uint32_t *keys, size_t count, uint32_t *counts) {
    AB_IN_GROUPS(count, count_key_group, keys, counts);
}

// Places `size` items in `entries`. If `items` is null, each key's item is the key's index.
AB_INLINE void place_key_group(const uint32_t *keys, const uint32_t *items, uint32_t *next,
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

static void gather_packed_bounds(const ab_grid *grid, size_t begin, size_t end) {
    const ab_packed_bounds *loose = grid->unsorted_packed.items;
    const ab_entry *entries = grid->entries.items;
    ab_packed_bounds *packed = grid->packed.items;
    for (size_t i = begin; i < end; i++) {
        packed[i] = loose[entries[i].item];
    }
}

static void sort_all_keys(const cell_sort_job *job) {
    const uint32_t *keys = job->grid->keys.items;
    uint32_t *next = job->next;
    ab_entry *entries = job->grid->entries.items;
    size_t count = job->count;
    memset(next, 0, job->key_count * sizeof *next);
    ab_count_keys(keys, count, next);
    counts_to_starts(next, job->key_count);
    warm_cache(entries, count * sizeof *entries);
    AB_IN_GROUPS(count, place_key_group, keys, NULL, next, entries);
    gather_packed_bounds(job->grid, 0, count);
}

// Those items, out of one block of KEYS_PER_BLOCK, whose keys are in a task's range.
typedef struct picked_items {
    uint32_t keys[KEYS_PER_BLOCK], items[KEYS_PER_BLOCK];
} picked_items;

AB_INLINE size_t pick_items_in_range(const cell_sort_job *job, uint32_t first, uint32_t low,
                                     uint32_t width, picked_items *restrict picked) {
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

static void sort_key_range(const cell_sort_job *job, uint32_t low, uint32_t width) {
    const uint32_t *keys = job->grid->keys.items;
    uint32_t *next = job->next, before = 0;
    ab_entry *entries = job->grid->entries.items;
    picked_items picked;
    for (size_t i = 0, count = low > 0 ? job->count : 0; i < count; i++) {
        before += keys[i] < low;
    }
    memset(next + low, 0, width * sizeof *next);
    for (uint32_t first = 0; first < job->count; first += KEYS_PER_BLOCK) {
        ab_count_keys(picked.keys, pick_items_in_range(job, first, low, width, &picked), next);
    }
    next[low] += before;
    counts_to_starts(next + low, width);
    next[low] = before;
    for (uint32_t first = 0; first < job->count; first += KEYS_PER_BLOCK) {
        size_t count = pick_items_in_range(job, first, low, width, &picked);
        AB_IN_GROUPS(count, place_key_group, picked.keys, picked.items, next, entries);
    }
    gather_packed_bounds(job->grid, before, next[low + width - 1]);
}

static void sort_keys_task(void *data, ab_task_range range) {
    const cell_sort_job *job = data;
    uint32_t low = (uint32_t)((uint64_t)job->key_count * range.begin / job->ranges);
    sort_key_range(job, low, (uint32_t)((uint64_t)job->key_count * range.end / job->ranges) - low);
}

void ab_grid_sort_cells(ab_grid *grid, const abut_tasks *tasks, uint32_t count,
                        uint32_t key_count) {
    uint32_t *starts = grid->starts.items, ranges = grid->entry_count / ITEMS_PER_KEY_RANGE;
    ranges = ranges < MOST_KEY_RANGES ? ranges : MOST_KEY_RANGES;
    ranges = ranges < tasks->threads ? ranges : tasks->threads;
    // The pair search reads up to two starts past the end of a ring before it notices the wrap.
    cell_sort_job job = {grid, starts + 1, count, key_count, ranges};
    starts[0] = 0;
    if (ranges > 1) {
        ab_parallel_for(tasks, ranges, 1, sort_keys_task, &job);
    } else {
        sort_all_keys(&job);
    }
    memset((ab_packed_bounds *)grid->packed.items + count, 0,
           AB_PACKED_LANES * sizeof(ab_packed_bounds));
}
