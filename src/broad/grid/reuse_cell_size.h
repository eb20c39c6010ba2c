// The quick way to rebuild a grid of one subgrid: keep the last cell size, and check that every
// item still suits it.
#ifndef ABUT_BROAD_GRID_REUSE_CELL_SIZE_H
#define ABUT_BROAD_GRID_REUSE_CELL_SIZE_H

#include "broad/grid/grid.h"

// Fills `keys` and `unsorted_packed` for the grid's first subgrid. Returns false if an item is too
// large or too small for its cells, or too far from the origin.
bool ab_grid_reuse_cell_size(ab_grid *grid, const abut_tasks *tasks, const abut_bounds *bounds,
                             uint32_t count);

#endif
