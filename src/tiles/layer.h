// One layer of a map: a grid (grid_transform.h), the values in its cells (storage/chunks.h), and
// what each tile id stands for (storage/id_runs.h).
//
//   value   The 32 bits in a cell: a tile id, flip flags and solidity flags.
//   kind    The shape and properties that a tile id stands for (tile_kind.h).
//   full    Said of a solid cell whose tile fills the cell exactly and is not one-way.
//   origin  The top-left corner of the box around a cell.
//   reach   A box, measured from a cell's origin, that holds whichever tile is in the cell. A
//           query widens its region by the reach to find tiles that overhang from other cells.
#ifndef ABUT_TILES_LAYER_H
#define ABUT_TILES_LAYER_H

#include "tiles/storage/chunks.h"
#include "tiles/storage/id_runs.h"

typedef struct ab_layer {
    abut_bounds bounds; // Holds all of the layer's solids, with room for rounding.
    abut_layer number;
    bool finite, hex_turns;
    bool overhangs; // The reach extends outside a cell's box.
    // No cell has been flipped yet, and `reach` leaves out the flipped forms of long-reaching
    // tiles. See tile_reach.h.
    bool reach_omits_flips;
    uint32_t max_id, solid_beyond;
    uint32_t categories; // The category bits of every kind that was ever defined.
    ab_span limits;      // The cells that may be written.
    ab_span extent;      // Covers every cell that has ever held a tile.
    abut_bounds reach;   // Covers every kind that was ever defined.
    // These two cover what `extent` and `reach` were before any snapshot was restored, since a
    // restore can shrink them. Only the reports of changed regions read them.
    ab_span past_extent;
    abut_bounds past_reach;
    uint64_t cell_count, solid_count, full_count;
    uint64_t revision;     // The map's revision when a chunk of this layer last changed.
    size_t emptied_chunks; // How many chunks became empty since the last were dropped.
    ab_chunks chunks;
    ab_array runs;
    ab_grid_transform grid;
} ab_layer;

// The cells of the chunk in chunk column `x` and chunk row `y`.
AB_INLINE ab_span chunk_span(int32_t x, int32_t y) {
    abut_cell first = {x * CHUNK_SIDE, y * CHUNK_SIDE};
    return (ab_span){first, {first.x + CHUNK_MASK, first.y + CHUNK_MASK}};
}

// The chunks that hold a span of cells, in chunk columns and rows.
AB_INLINE ab_span chunks_under(ab_span cells) {
    return (ab_span){{chunk_of(cells.first.x), chunk_of(cells.first.y)},
                     {chunk_of(cells.last.x), chunk_of(cells.last.y)}};
}

// The value in a cell, which is 0 where the layer has no chunk.
AB_INLINE uint32_t layer_cell(const ab_layer *layer, abut_cell cell) {
    const ab_chunk *chunk = chunk_find(&layer->chunks, chunk_of(cell.x), chunk_of(cell.y));
    return chunk ? chunk_cell(chunk, within_chunk(cell.y), within_chunk(cell.x)) : 0;
}

AB_INLINE bool holds_solids(const ab_layer *layer) {
    return layer->solid_count > 0 || layer->solid_beyond;
}

// Whether every solid cell is full, so that the chunks' `full` bitsets need not be read.
AB_INLINE bool solids_are_full(const ab_layer *layer) {
    return layer->full_count == layer->solid_count;
}

// The run of ids that a cell's value belongs to. The value's id must not be 0.
AB_INLINE const ab_id_run *layer_run(const ab_layer *layer, uint32_t value) {
    return (const ab_id_run *)layer->runs.items + id_run_index(&layer->runs, value & ABUT_CELL_ID);
}

// Whether a cell is solid. The solidity flags in the cell's value override those of its run.
AB_INLINE bool is_solid(const ab_id_run *run, uint32_t value) {
    return run->kind->has_shape && !(value & ABUT_CELL_PASSABLE) &&
           (run->solid || (value & ABUT_CELL_SOLID));
}

enum { LONG_REACH_IN_CELLS = 6 };

// Whether a reach is so long that most of the cells that a query would search have no tile near the
// query.
AB_INLINE bool is_long_reach(const ab_layer *layer, abut_bounds reach) {
    return bounds_size(reach) > LONG_REACH_IN_CELLS * vec_largest(layer->grid.size);
}

AB_INLINE bool has_long_reach(const ab_layer *layer) {
    return layer->overhangs && !layer->solid_beyond && is_long_reach(layer, layer->reach);
}

#endif
