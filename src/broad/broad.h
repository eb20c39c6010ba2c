// The broad phase, as the world uses it.
#ifndef ABUT_BROAD_BROAD_H
#define ABUT_BROAD_BROAD_H

#include "broad/grid.h"

#include <abut/broad.h>

// Counts of pairs stay within 32 bits, even when every task overshoots the limit.
#define AB_MOST_PAIRS ((size_t)INT32_MAX)

struct abut_broad {
    abut_broad_desc desc;
    ab_grid grid;
    ab_array pairs; // abut_pair: the last update's, sorted.
    ab_array found; // abut_pair: scratch.
};

abut_status ab_broad_check(const abut_broad_desc *desc, abut_error *error);

// Frees what a broad phase holds, but not the struct.
void ab_broad_free(abut_broad *broad);

// The most pairs that are allowed among `count` items.
size_t ab_broad_limit(const abut_broad *broad, size_t count);

// Updates from unchecked bounds, leaving out those that are bounds_empty().
// Fails with ABUT_OVER_LIMIT or ABUT_OUT_OF_MEMORY, and then the last pairs stay.
abut_status ab_broad_find(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                          size_t limit);

#endif
