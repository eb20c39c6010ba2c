// Sorts a grid's items by their slots, with a counting sort.
#ifndef ABUT_BROAD_GRID_CELL_SORT_H
#define ABUT_BROAD_GRID_CELL_SORT_H

#include "broad/grid/grid.h"

// Adds one to `counts[key]` for each of the keys.
void ab_count_keys(const uint32_t *keys, size_t count, uint32_t *counts);

// Fills the grid's `starts`, `entries` and `packed` from its `keys` and `unsorted_packed`. Every
// key is below `key_count`.
void ab_grid_sort_cells(ab_grid *grid, const abut_tasks *tasks, uint32_t count, uint32_t key_count);

#endif
