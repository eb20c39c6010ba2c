// Maps tile ids to kinds and solidity, with run-length encoding. A "run" is a range of consecutive
// ids that stand for the same thing, so defining millions of ids costs no more than defining one. A
// layer's runs are sorted, start at id 1, and cover every id.
#ifndef ABUT_TILES_STORAGE_ID_RUNS_H
#define ABUT_TILES_STORAGE_ID_RUNS_H

#include "tiles/tile_kind.h"

// The ids from `first` up to, but not including, the next run's `first`.
typedef struct ab_id_run {
    uint32_t first;
    bool solid;
    ab_kind *kind;
} ab_id_run;

// The index of the run that holds an id.
AB_INLINE size_t id_run_index(const ab_array *runs, uint32_t id) {
    const ab_id_run *all = runs->items;
    // Where all tiles differ, each id has a run of its own and the binary search can be skipped.
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an array with a count has items.
    if (id - 1 < runs->count && all[id - 1].first == id) {
        return id - 1;
    }
    size_t low = 0;
    for (size_t count = runs->count; count > 1; count -= count / 2) {
        low += all[low + count / 2].first <= id ? count / 2 : 0;
    }
    return low;
}

// Sets the solidity of the ids from `first` to `last`, and their kind unless `kind` is null.
// Returns false, and changes nothing, if memory ran out.
bool ab_runs_assign(ab_array *runs, const abut_allocator *allocator, uint32_t first, uint32_t last,
                    ab_kind *kind, bool solid);
void ab_runs_free(ab_array *runs, const abut_allocator *allocator);

#endif
