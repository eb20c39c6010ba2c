// Placing items in a level that was chosen for earlier ones.
#ifndef ABUT_BROAD_GRID_REUSE_CELL_SIZE_H
#define ABUT_BROAD_GRID_REUSE_CELL_SIZE_H

#include "broad/grid/grid.h"

// Fills `keys` and `loose_stamps` for the grid's first level. False if some item does not suit it.
bool ab_grid_refit(ab_grid *grid, const abut_tasks *tasks, const abut_bounds *bounds,
                   uint32_t count);

#endif
