// Finding the pairs in a grid.
#ifndef ABUT_BROAD_SEARCH_H
#define ABUT_BROAD_SEARCH_H

#include "broad/grid.h"

// Finds each pair of the grid's bounds that meet, once, in no fixed order, and returns how many
// there are. `pairs` holds them only if all fit. Past `limit` it gives up, and returns more than
// it.
size_t ab_grid_search(const ab_grid *grid, const abut_bounds *bounds, const abut_tasks *tasks,
                      abut_pair *pairs, size_t capacity, size_t limit);

#endif
