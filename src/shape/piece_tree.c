// Sorts the pieces by the Hilbert index of their centres, then computes the nodes' bounds from the
// leaves up.
#include "shape/piece_tree.h"

#include "base/heap.h"
#include "base/memory.h"

// The shape's bounds are divided into 2^30 cells each way.
enum { HILBERT_CELL_BITS = 30 };

typedef struct ranked_piece {
    uint64_t rank;
    uint32_t piece;
} ranked_piece;

// The position of the cell (x, y) along a Hilbert curve. Each round finds the cell's quadrant, then
// reflects the coordinates to match the way that the curve runs within that quadrant.
static uint64_t piece_hilbert_rank(uint32_t x, uint32_t y) {
    uint64_t rank = 0;
    for (int bit = HILBERT_CELL_BITS - 1; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1, lower = y >> bit & 1;
        rank = rank << 2 | right << 1 | (right ^ lower);
        if (!lower) {
            uint32_t flip = 0 - right, old_x = x;
            x = y ^ flip;
            y = old_x ^ flip;
        }
    }
    return rank;
}

static bool piece_ranks_before(const void *left, const void *right) {
    const ranked_piece *a = left, *b = right;
    return a->rank != b->rank ? a->rank < b->rank : a->piece < b->piece;
}

// NOLINTNEXTLINE(misc-no-recursion): each call has half of its caller's pieces.
static abut_bounds fill_piece_node(ab_shape_data *data, ab_piece_node at) {
    if (at.count == 1) {
        const ab_piece *piece = &data->pieces[data->leaves[at.first]];
        data->tree[at.node] = bounds_grown(piece->core, piece->radius);
    } else {
        abut_bounds left = fill_piece_node(data, piece_tree_left(at));
        data->tree[at.node] = bounds_join(left, fill_piece_node(data, piece_tree_right(at)));
    }
    return data->tree[at.node];
}

bool ab_build_piece_tree(ab_shape_data *data) {
    ranked_piece *order = ab_allocate(&data->allocator, data->piece_count, sizeof *order);
    if (!order) {
        return false;
    }
    abut_bounds all = bounds_of(data->vertices, data->vertex_count);
    double scale = ((1 << HILBERT_CELL_BITS) - 1) / greater(bounds_size(all), AB_TINY_COORDINATE);
    for (uint32_t i = 0; i < data->piece_count; i++) {
        abut_vec cell = vec_scale(vec_sub(bounds_center(data->pieces[i].core), all.min), scale);
        order[i] = (ranked_piece){piece_hilbert_rank((uint32_t)cell.x, (uint32_t)cell.y), i};
    }
    heap_sort(order, data->piece_count, sizeof *order, piece_ranks_before);
    for (uint32_t i = 0; i < data->piece_count; i++) {
        data->leaves[i] = order[i].piece;
    }
    ab_release(&data->allocator, order, data->piece_count, sizeof *order);
    fill_piece_node(data, piece_tree_root(data));
    return true;
}
