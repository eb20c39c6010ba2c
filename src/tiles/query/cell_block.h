// The small block of cells that a box lies over, in a plain grid, to be read from the bitsets.
#ifndef ABUT_TILES_QUERY_CELL_BLOCK_H
#define ABUT_TILES_QUERY_CELL_BLOCK_H

#include "base/hints.h"
#include "base/simd/duo.h"
#include "tiles/map.h"

// A block of cells that is wider than this is scanned along the path, and not read whole.
#define WIDEST_BLOCK 64

// Up to FARTHEST_BLOCK cells from the origin, rounding is less than CELL_ROUNDING of a cell.
#define FARTHEST_BLOCK 0x1p29
#define CELL_ROUNDING 0x1p-20

// Rounds a number of cells to the nearest. The sum's low bits are the answer.
AB_INLINE abut_cell nearest_cell(duo cells) {
    duo rounded = duo_add(cells, duo_all(0x1.8p52));
    uint64_t bits[2];
    memcpy(bits, &rounded, sizeof bits);
    return (abut_cell){(int32_t)(uint32_t)bits[0], (int32_t)(uint32_t)bits[1]};
}

// Turns a box in the world into numbers of cells, which are then rounded.
typedef struct block_frame {
    duo scale, first, last;
    duo farthest; // That those numbers may be.
} block_frame;

// For boxes that are first grown by `low` and `high`.
AB_INLINE block_frame block_frame_of(const ab_layer *layer, duo low, duo high) {
    const ab_lattice *grid = &layer->grid;
    duo scale = duo_of(grid->inverse.x.x, grid->inverse.y.y), offset = duo_load(&grid->offset);
    duo half = duo_all(0.5 - CELL_ROUNDING);
    duo first = duo_mul(duo_sub(duo_sub(low, offset), duo_load(&layer->reach.max)), scale);
    duo last = duo_mul(duo_sub(duo_sub(high, offset), duo_load(&layer->reach.min)), scale);
    return (block_frame){scale, duo_add(first, half), duo_sub(last, half),
                         duo_sub(duo_all(FARTHEST_BLOCK), duo_abs(first))};
}

// The cells of a plain grid whose tiles may reach into a box. False if they are too many or too far
// out to read as one block.
AB_INLINE bool block_near(const block_frame *frame, duo min, duo max, ab_span *span) {
    duo first = duo_add(duo_mul(min, frame->scale), frame->first);
    duo last = duo_add(duo_mul(max, frame->scale), frame->last);
    *span = (ab_span){nearest_cell(first), nearest_cell(last)};
    return (duo_at_most(duo_abs(first), frame->farthest) &
            duo_at_most(duo_sub(last, first), duo_all(WIDEST_BLOCK))) == DUO_BOTH;
}

AB_INLINE bool is_plain_grid(const ab_layer *layer) {
    return layer->grid.orthogonal && !layer_sprawls(layer);
}

AB_INLINE bool is_in_one_chunk(ab_span span) {
    return (uint32_t)((span.first.x ^ span.last.x) | (span.first.y ^ span.last.y)) < CHUNK_SIDE;
}

AB_INLINE const ab_chunk *first_chunk_of(const ab_layer *layer, ab_span span) {
    return chunk_or_none(
        chunk_find(&layer->chunks, chunk_of(span.first.x), chunk_of(span.first.y)));
}

// A bit for each column of a span that lies in one chunk.
AB_INLINE uint32_t columns_of(ab_span span) {
    return (2U << within_chunk(span.last.x)) - (1U << within_chunk(span.first.x));
}

#endif
