// Finding the pairs in a grid.
#ifndef ABUT_BROAD_SEARCH_H
#define ABUT_BROAD_SEARCH_H

#include "broad/grid.h"
#include "broad/sink.h"

// Hands in each pair of the grid's bounds that meet, once, in no fixed order. If `may_give_up`, it
// returns false once it has wasted more tests than a tree would take.
bool ab_grid_search(const ab_grid *grid, const abut_bounds *bounds, const abut_tasks *tasks,
                    abut_simd simd, bool may_give_up, ab_sink *sink);

#endif
