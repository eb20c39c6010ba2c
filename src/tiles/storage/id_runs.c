// Assigns a range of ids by splitting the runs at both of its ends, overwriting the runs between,
// and merging neighbours that have become equal.
#include "tiles/storage/id_runs.h"

#include <string.h>

// Makes a run start at `id`, and returns that run's index. The array must have room for one more
// run.
static size_t split_run_at(ab_array *runs, uint32_t id) {
    ab_id_run *all = runs->items;
    size_t index = id_run_index(runs, id);
    if (all[index].first == id) {
        return index;
    }
    memmove(all + index + 1, all + index, (runs->count++ - index) * sizeof *all);
    all[index + 1].first = id;
    all[index].kind->references++;
    return index + 1;
}

// Merges equal neighbours among the runs from index `from` up to, but not including, `to`.
static void merge_equal_runs(ab_array *runs, size_t from, size_t to) {
    ab_id_run *all = runs->items;
    size_t kept = from + 1;
    for (size_t i = from + 1; i < to; i++) {
        if (all[i].kind == all[kept - 1].kind && all[i].solid == all[kept - 1].solid) {
            ab_kind_release(all[i].kind);
        } else {
            all[kept++] = all[i];
        }
    }
    memmove(all + kept, all + to, (runs->count - to) * sizeof *all);
    runs->count -= to - kept;
}

bool ab_runs_assign(ab_array *runs, const abut_allocator *allocator, uint32_t first, uint32_t last,
                    ab_kind *kind, bool solid) {
    if (!ab_array_reserve(allocator, runs, runs->count + 2, sizeof(ab_id_run))) {
        return false;
    }
    ab_id_run *all = runs->items;
    size_t from = split_run_at(runs, first);
    size_t to = last < ABUT_CELL_ID ? split_run_at(runs, last + 1) : runs->count;
    for (size_t i = from; i < to; i++) {
        all[i].solid = solid;
        if (kind) {
            kind->references++;
            ab_kind_release(all[i].kind);
            all[i].kind = kind;
        }
    }
    merge_equal_runs(runs, from > 0 ? from - 1 : 0, to < runs->count ? to + 1 : to);
    return true;
}

void ab_runs_free(ab_array *runs, const abut_allocator *allocator) {
    for (size_t i = 0; i < runs->count; i++) {
        ab_kind_release(((ab_id_run *)runs->items)[i].kind);
    }
    ab_array_free(allocator, runs, sizeof(ab_id_run));
}
