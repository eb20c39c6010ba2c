// Sorting pairs, which makes their order independent of cells and threads.
#ifndef ABUT_BROAD_SORT_H
#define ABUT_BROAD_SORT_H

#include "base/strict.h"

#include <abut/broad.h>

// Sorts pairs of indices below `item_count`, using `spare` as well.
// Returns whichever of the two buffers holds the result.
abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count);

// Replaces each count by the sum of those before it.
AB_INLINE void counts_to_starts(uint32_t *counts, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t here = counts[i];
        counts[i] = sum;
        sum += here;
    }
}

#endif
