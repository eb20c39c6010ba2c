// Finding the pairs in a grid.
#ifndef ABUT_BROAD_GRID_GRID_PAIRS_H
#define ABUT_BROAD_GRID_GRID_PAIRS_H

#include "broad/grid/grid.h"
#include "broad/pair_sink.h"

typedef struct ab_grid_request {
    const abut_bounds *bounds;
    const uint8_t *marks; // With these, only pairs with a touched item are wanted.
    abut_simd simd;
    bool may_give_up; // Once it has wasted more tests than a tree would take.
} ab_grid_request;

// Hands in each pair of the grid's bounds that meet, once, in no fixed order. False if it gave up.
bool ab_grid_search(const ab_grid *grid, const ab_grid_request *request, const abut_tasks *tasks,
                    ab_sink *sink);

#endif
