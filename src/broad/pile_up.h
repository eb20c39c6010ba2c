// Finds where items pile up, for the message of an update that has too many pairs.
#ifndef ABUT_BROAD_PILE_UP_H
#define ABUT_BROAD_PILE_UP_H

#include "broad/broad.h"

typedef struct ab_pile_up {
    abut_vec at;
    uint32_t count; // How many items are in the pile.
} ab_pile_up;

// Finds the item that has the most pairs, out of about the first `limit` pairs, and describes the
// pile that it is in. Call it after ab_broad_find() has failed. It allocates nothing.
ab_pile_up ab_find_pile_up(abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                           size_t limit);

#endif
