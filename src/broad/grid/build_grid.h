// Builds the grid: chooses its subgrids and their cell sizes, and sorts the items into them.
#ifndef ABUT_BROAD_GRID_BUILD_GRID_H
#define ABUT_BROAD_GRID_BUILD_GRID_H

#include "broad/filter_groups.h"
#include "broad/grid/grid.h"

// Makes room for `count` items. Returns false if memory ran out.
bool ab_grid_reserve(ab_grid *grid, const abut_allocator *allocator, size_t count);

// Sorts `count` bounds into the grid, leaving out those that are bounds_empty(). ab_grid_reserve()
// must have made room.
void ab_grid_build(ab_grid *grid, const abut_broad_desc *desc, const ab_groups *groups,
                   const abut_bounds *bounds, uint32_t count);

void ab_grid_free(ab_grid *grid, const abut_allocator *allocator);

#endif
