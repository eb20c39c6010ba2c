// Finding the cells that a swept box may meet, through the bitsets.
#ifndef ABUT_TILES_QUERY_SCAN_CELLS_H
#define ABUT_TILES_QUERY_SCAN_CELLS_H

#include "narrow/union/solids.h"
#include "tiles/map.h"

typedef bool (*ab_cell_visitor)(void *context, abut_cell cell, uint32_t value);

// Visits each cell whose tile may meet the region, roughly in the order of the sweep: the solid
// ones, or with `passable` all that are not empty. Empty space costs next to nothing.
bool ab_scan_cells(const ab_layer *layer, const ab_region *region, bool passable,
                   ab_cell_visitor visit, void *context);

// Narrows some rows to the columns that a box in cell space passes over on its way along
// `delta * limit`.
ab_span ab_swept_columns(abut_bounds box, abut_vec delta, double limit, ab_span rows);

#endif
