// Which ids stand for what. Runs make a range of millions of ids cost no more than one.
#include "tiles/tile_kind.h"

#include <string.h>

// Makes a run start at `id`, and returns its index. There must be room for one more.
static size_t split_at(ab_array *runs, uint32_t id) {
    ab_run *all = runs->items;
    size_t index = run_index(runs, id);
    if (all[index].first == id) {
        return index;
    }
    memmove(all + index + 1, all + index, (runs->count++ - index) * sizeof *all);
    all[index + 1].first = id;
    all[index].kind->references++;
    return index + 1;
}

static void join_equal(ab_array *runs, size_t from, size_t to) {
    ab_run *all = runs->items;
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
    if (!ab_array_reserve(allocator, runs, runs->count + 2, sizeof(ab_run))) {
        return false;
    }
    ab_run *all = runs->items;
    size_t from = split_at(runs, first);
    size_t to = last < ABUT_CELL_ID ? split_at(runs, last + 1) : runs->count;
    for (size_t i = from; i < to; i++) {
        all[i].solid = solid;
        if (kind) {
            kind->references++;
            ab_kind_release(all[i].kind);
            all[i].kind = kind;
        }
    }
    join_equal(runs, from > 0 ? from - 1 : 0, to < runs->count ? to + 1 : to);
    return true;
}

void ab_runs_free(ab_array *runs, const abut_allocator *allocator) {
    for (size_t i = 0; i < runs->count; i++) {
        ab_kind_release(((ab_run *)runs->items)[i].kind);
    }
    ab_array_free(allocator, runs, sizeof(ab_run));
}
