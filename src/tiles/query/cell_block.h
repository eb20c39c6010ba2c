// Finds the small block of cells under a box, so that a query can read those cells straight from
// the chunks' bitsets. This works on a "plain grid": an orthogonal layer with no long-reaching
// tiles.
#ifndef ABUT_TILES_QUERY_CELL_BLOCK_H
#define ABUT_TILES_QUERY_CELL_BLOCK_H

#include "base/hints.h"
#include "base/simd/duo.h"
#include "tiles/map.h"

// A block of more cells than this on either axis is not read whole. The caller scans along its path
// instead (scan_cells.h).
#define WIDEST_CELL_BLOCK 64

// Up to FARTHEST_BLOCK cells from the origin, rounding errors stay below BLOCK_CELL_ROUNDING of a
// cell.
#define FARTHEST_BLOCK 0x1p29
#define BLOCK_CELL_ROUNDING 0x1p-20

// Rounds both coordinates to the nearest integer. Adding 1.5 * 2^52 leaves that integer in the low
// bits of the double.
AB_INLINE abut_cell nearest_cell(duo cells) {
    duo rounded = duo_add(cells, duo_all(0x1.8p52));
    uint64_t bits[2];
    memcpy(bits, &rounded, sizeof bits);
    return (abut_cell){(int32_t)(uint32_t)bits[0], (int32_t)(uint32_t)bits[1]};
}

// Maps a world box to the first and last cells of its block: a corner times `scale`, plus `first`
// or `last`, is a point in cell space that is rounded to the nearest cell.
typedef struct cell_block_mapping {
    duo scale, first, last;
    duo farthest; // The largest cell coordinates at which the rounding can be trusted.
} cell_block_mapping;

// Builds the mapping for a layer. `low` is added to each box's minimum and `high` to its maximum,
// so a caller can pass a shape's local bounds here and only positions later.
AB_INLINE cell_block_mapping cell_block_mapping_of(const ab_layer *layer, duo low, duo high) {
    const ab_grid_transform *grid = &layer->grid;
    duo scale = duo_of(grid->inverse.x.x, grid->inverse.y.y), offset = duo_load(&grid->offset);
    duo half = duo_all(0.5 - BLOCK_CELL_ROUNDING);
    duo first = duo_mul(duo_sub(duo_sub(low, offset), duo_load(&layer->reach.max)), scale);
    duo last = duo_mul(duo_sub(duo_sub(high, offset), duo_load(&layer->reach.min)), scale);
    return (cell_block_mapping){scale, duo_add(first, half), duo_sub(last, half),
                                duo_sub(duo_all(FARTHEST_BLOCK), duo_abs(first))};
}

// Sets `span` to the cells of a plain grid whose tiles may extend into a box. Returns false if the
// cells are too many, or too far from the origin, to be read as one block.
AB_INLINE bool cell_block_near(const cell_block_mapping *mapping, duo min, duo max, ab_span *span) {
    duo first = duo_add(duo_mul(min, mapping->scale), mapping->first);
    duo last = duo_add(duo_mul(max, mapping->scale), mapping->last);
    *span = (ab_span){nearest_cell(first), nearest_cell(last)};
    return (duo_at_most(duo_abs(first), mapping->farthest) &
            duo_at_most(duo_sub(last, first), duo_all(WIDEST_CELL_BLOCK))) == DUO_BOTH;
}

AB_INLINE bool is_plain_grid(const ab_layer *layer) {
    return layer->grid.orthogonal && !has_long_reach(layer);
}

AB_INLINE bool is_in_one_chunk(ab_span span) {
    return (uint32_t)((span.first.x ^ span.last.x) | (span.first.y ^ span.last.y)) < CHUNK_SIDE;
}

AB_INLINE const ab_chunk *first_chunk_of(const ab_layer *layer, ab_span span) {
    return chunk_or_none(
        chunk_find(&layer->chunks, chunk_of(span.first.x), chunk_of(span.first.y)));
}

// A bit for each column of a span, which must lie within one chunk.
AB_INLINE uint32_t span_column_bits(ab_span span) {
    return (2U << within_chunk(span.last.x)) - (1U << within_chunk(span.first.x));
}

#endif
