// Sorts pairs by their first index and then their second, so that their order does not depend on
// which cell or thread found them.
#ifndef ABUT_BROAD_PAIR_SORT_H
#define ABUT_BROAD_PAIR_SORT_H

#include "broad/counting_sort.h"

#include <abut/broad.h>

// Sorts `pairs`, whose indices are below `item_count`. `spare` is a second buffer of the same size.
// Returns whichever of the two buffers holds the result.
abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count,
                         const abut_tasks *tasks);

// A pair as one number, which orders pairs as ab_sort_pairs() does.
AB_INLINE uint64_t pair_rank(abut_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

#endif
