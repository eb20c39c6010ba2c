// Finding where the pairs come from, once there are too many.
#ifndef ABUT_BROAD_PILE_UP_H
#define ABUT_BROAD_PILE_UP_H

#include "broad/broad.h"

typedef struct ab_pile_up {
    abut_vec at;
    uint32_t count; // Items.
} ab_pile_up;

// The item with the most pairs among the first `limit` or so, and those that it meets. It follows a
// find, and allocates nothing.
ab_pile_up ab_find_pile_up(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                           size_t limit);

#endif
