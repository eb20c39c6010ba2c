// Finds the overlapping pairs in a grid.
#ifndef ABUT_BROAD_GRID_GRID_PAIRS_H
#define ABUT_BROAD_GRID_GRID_PAIRS_H

#include "broad/grid/grid.h"
#include "broad/pair_sink.h"

typedef struct ab_grid_request {
    const abut_bounds *bounds;
    // If not null, only pairs with an item marked MARK_MOVED are wanted.
    const uint8_t *marks;
    abut_simd simd;
    // Whether to stop once the tests have cost more than a tree would. That happens with long, thin
    // items that lie close together.
    bool may_give_up;
} ab_grid_request;

// Adds each pair of overlapping bounds to the sink, once, in no fixed order. Returns false if it
// gave up.
bool ab_grid_search(const ab_grid *grid, const ab_grid_request *request, const abut_tasks *tasks,
                    ab_sink *sink);

#endif
