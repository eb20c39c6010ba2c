// Finds the cells whose tiles a swept box may meet, by conservative rasterization of the sweep
// against the chunks' bitsets.
#ifndef ABUT_TILES_QUERY_SCAN_CELLS_H
#define ABUT_TILES_QUERY_SCAN_CELLS_H

#include "narrow/union/solids.h"
#include "tiles/map.h"
#include "tiles/query/cell_boxes.h"

typedef bool (*ab_cell_visitor)(void *context, abut_cell cell, uint32_t value);

// Asks for full cells to be joined into boxes (cell_boxes.h), except in chunks that may hold a tile
// of one of the categories `apart`.
typedef struct ab_box_scan {
    ab_cell_box_visitor visit;
    uint32_t apart;
} ab_box_scan;

// Visits each cell whose tile may meet the region, roughly in the order in which the sweep reaches
// them. Only solid cells are visited, or with `passable` every cell that is not empty. Returns
// false if a visitor ended the search. `boxes` may be null.
bool ab_scan_cells(const ab_layer *layer, const ab_region *region, bool passable,
                   ab_cell_visitor visit, const ab_box_scan *boxes, void *context);

// Narrows the span `rows` to the columns that a box in cell space passes over within those rows, as
// the box moves by `delta * limit`.
ab_span ab_swept_columns(abut_bounds box, abut_vec delta, double limit, ab_span rows);

#endif
