// Joins the full cells of a chunk into boxes, for a shape that is many cells wide. Ground of
// one-pixel cells then has a few solids under a character, and not hundreds.
//
// A box is a run of full cells in one row, with the rows above and below that have just that run.
// It stays within its chunk, and is the same whichever of its cells a search meets.
//
//      . . a a . .
//      . b b b . .       three boxes
//      . b b b . .
//      c c c c c c
#ifndef ABUT_TILES_QUERY_CELL_BOXES_H
#define ABUT_TILES_QUERY_CELL_BOXES_H

#include "base/bits.h"
#include "narrow/union/solids.h"
#include "tiles/layer.h"

// A shape that is longer than this many cells meets a layer as boxes.
enum { FINE_CELLS_IN_A_SHAPE = 6 };

// A box's source names its first cell. Its `piece` is this, plus its width, plus 64 times its
// height.
#define AB_CELL_BOX_PIECE 0xFFFF0000U

AB_INLINE bool is_fine_grid(const ab_layer *layer, double shape_size) {
    return shape_size > FINE_CELLS_IN_A_SHAPE * greater(layer->grid.size.x, layer->grid.size.y) &&
           layer->grid.orthogonal;
}

AB_INLINE bool source_is_cell_box(const ab_source *source) {
    return source->piece >> 12 == AB_CELL_BOX_PIECE >> 12;
}

// The box around a block of cells in an orthogonal grid. Its edges must round exactly as those of
// tile_cell_box() do.
AB_INLINE abut_bounds cell_block_bounds(const ab_grid_transform *grid, abut_cell first,
                                        abut_cell cells) {
    duo offset = duo_load(&grid->offset), size = duo_load(&grid->size);
    duo from = duo_of(first.x, first.y), to = duo_add(from, duo_of(cells.x, cells.y));
    return (abut_bounds){duo_vec(duo_add(offset, duo_mul(size, from))),
                         duo_vec(duo_add(offset, duo_mul(size, to)))};
}

// The columns from `first` up to `end`, which is not included.
typedef struct ab_column_run {
    int first, end;
} ab_column_run;

// The run of set bits in `row` that holds the lowest bit of `wanted`.
AB_INLINE ab_column_run run_at_lowest_bit(uint32_t row, uint32_t wanted) {
    uint64_t clear = ~(uint64_t)row;
    int column = lowest_bit(wanted);
    return (ab_column_run){highest_bit_64((clear & ((1ULL << column) - 1)) << 1 | 1),
                           column + lowest_bit_64(clear >> column)};
}

// The width and height of a box, in cells.
AB_INLINE abut_cell cell_box_size(const ab_source *box) {
    return (abut_cell){(int32_t)(box->piece & 63), (int32_t)(box->piece >> 6 & 63)};
}

AB_INLINE abut_bounds cell_box_bounds(const ab_grid_transform *grid, const ab_source *box) {
    return cell_block_bounds(grid, (abut_cell){box->x, box->y}, cell_box_size(box));
}

// The cell of a box that is nearest to a point. On a seam it is the one that sorts first.
AB_INLINE ab_source cell_in_box(const ab_grid_transform *grid, const ab_source *box,
                                abut_vec point) {
    abut_vec cells = basis_apply(&grid->inverse, vec_sub(point, grid->offset));
    abut_cell size = cell_box_size(box);
    return (ab_source){.owner = box->owner,
                       .x = box->x + cell_ceil(clamp(cells.x - box->x, 1, size.x)) - 1,
                       .y = box->y + cell_ceil(clamp(cells.y - box->y, 1, size.y)) - 1};
}

typedef bool (*ab_cell_box_visitor)(void *context, const ab_layer *layer, const ab_source *box);

// Visits each box that has a cell in `span`, which must lie within the chunk. Returns false if the
// visitor does.
AB_INLINE bool each_cell_box(const ab_layer *layer, const ab_chunk *chunk, ab_span span,
                             ab_cell_box_visitor visit, void *context) {
    const uint32_t *full = chunk->full;
    uint32_t columns = chunk_columns(chunk->x, span.first.x, span.last.x);
    uint32_t first_row = within_chunk(span.first.y), last_row = within_chunk(span.last.y);
    uint32_t before = 0; // The row before, whose boxes have been visited.
    for (uint32_t row = first_row; row <= last_row; before = full[row++]) {
        for (uint32_t left = full[row] == before ? 0 : full[row] & columns; left;) {
            ab_column_run cells = run_at_lowest_bit(full[row], left);
            int first = cells.first, end = cells.end;
            uint32_t run = (uint32_t)((1ULL << end) - (1ULL << first));
            uint32_t with_ends = run | run << 1 | run >> 1, top = row, bottom = row;
            left &= ~run;
            if ((before & with_ends) == run) {
                continue;
            }
            while (top > 0 && (full[top - 1] & with_ends) == run) {
                top--;
            }
            while (bottom < CHUNK_MASK && (full[bottom + 1] & with_ends) == run) {
                bottom++;
            }
            ab_source box = {.owner = layer->number,
                             .x = chunk->x * CHUNK_SIDE + first,
                             .y = chunk->y * CHUNK_SIDE + (int32_t)top,
                             .piece = AB_CELL_BOX_PIECE | (uint32_t)(end - first) |
                                      (bottom - top + 1) << 6};
            if (!visit(context, layer, &box)) {
                return false;
            }
        }
    }
    return true;
}

#endif
