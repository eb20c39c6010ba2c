// Putting a grid's items in the order of their keys, by counting sort.
#ifndef ABUT_BROAD_GRID_CELL_SORT_H
#define ABUT_BROAD_GRID_CELL_SORT_H

#include "broad/grid/grid.h"

// Adds one to the count of each key.
void ab_tally_keys(const uint32_t *keys, size_t count, uint32_t *counts);

// Fills `starts`, `entries` and `stamps` from `keys`, which are below `key_count`, and
// `loose_stamps`.
void ab_grid_file(ab_grid *grid, const abut_tasks *tasks, uint32_t count, uint32_t key_count);

#endif
