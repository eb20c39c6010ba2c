// A short push for two large concave shapes that lie too deep in each other to find the shortest.
#ifndef ABUT_NARROW_UNION_DEEP_PUSH_OUT_H
#define ABUT_NARROW_UNION_DEEP_PUSH_OUT_H

#include "narrow/union/solids.h"

// How far the search for the shortest push goes, before a sampled one will do: until it has both
// passed this depth and done this much work.
typedef struct ab_shallow {
    double depth;
    uint64_t work;
} ab_shallow;

ab_shallow ab_shallow_limit(const ab_posed *a, const ab_posed *b);

typedef struct ab_deep_push {
    abut_status status;
    bool buried; // It was too much work.
    abut_vec push;
    uint32_t piece_a, piece_b; // They touch after the push.
} ab_deep_push;

// For shapes that overlap, and that no shallow push frees.
ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b);

#endif
