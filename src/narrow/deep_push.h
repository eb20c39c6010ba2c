// A short push for two large concave shapes that lie too deep in each other to find the shortest.
#ifndef ABUT_NARROW_DEEP_PUSH_H
#define ABUT_NARROW_DEEP_PUSH_H

#include "narrow/solids.h"

// A push up to this share of the smaller shape's size is shallow, and is always the shortest.
#define AB_SHALLOW_SHARE 0x1p-5

typedef struct ab_deep_push {
    abut_status status;
    abut_vec push;
    uint32_t piece_a, piece_b; // They touch after the push.
} ab_deep_push;

// For shapes that no push shorter than `least` frees, which must be above zero.
ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b, double least);

#endif
