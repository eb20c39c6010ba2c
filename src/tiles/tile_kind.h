// What a tile id stands for, and which ids stand for what.
#ifndef ABUT_TILES_TILE_KIND_H
#define ABUT_TILES_TILE_KIND_H

#include "base/memory.h"
#include "shape/shape.h"
#include "tiles/grid_transform.h"

// It never changes once made, and is shared by the runs of ids that stand for it, in any map or
// snapshot.
typedef struct ab_kind {
    atomic_size_t references;
    abut_allocator allocator;
    bool full;      // It is the cell's own outline, under every flip.
    bool has_shape; // Full, or with pieces.
    bool own_size;
    uint32_t faces_off, category;
    uint64_t user;
    abut_vec size, shift;
    abut_shape shape; // Pieces of at most ABUT_INLINE_VERTICES, from the tile's top-left.
} ab_kind;

// The ids from `first` up to the next run's first.
typedef struct ab_run {
    uint32_t first;
    bool solid;
    ab_kind *kind;
} ab_run;

// With one reference. Null on failure.
ab_kind *ab_kind_create(const abut_tile_desc *desc, const ab_lattice *grid,
                        const abut_allocator *allocator, abut_error *error);

// The same, with `pieces` in place of the descriptor's filled part, unless that is null.
ab_kind *ab_kind_of_pieces(const abut_tile_desc *desc, const abut_shape *pieces,
                           const ab_lattice *grid, const abut_allocator *allocator,
                           abut_error *error);

void ab_kind_release(ab_kind *kind);

// By content.
bool ab_kind_equal(const ab_kind *a, const ab_kind *b);

// `runs` is sorted, and starts at id 1.
AB_INLINE size_t run_index(const ab_array *runs, uint32_t id) {
    const ab_run *all = runs->items;
    // In a tileset whose tiles all differ, each id has a run of its own.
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

// Gives the ids from `first` to `last` this solidity, and this kind unless it is null.
// Returns false, and changes nothing, if memory ran out.
bool ab_runs_assign(ab_array *runs, const abut_allocator *allocator, uint32_t first, uint32_t last,
                    ab_kind *kind, bool solid);
void ab_runs_free(ab_array *runs, const abut_allocator *allocator);

#endif
