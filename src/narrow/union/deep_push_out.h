// Finds a short push by sampling, for two large concave shapes that overlap too deeply for the
// shortest push to be found in reasonable time. See "Deep contacts" in
// docs/reference/guarantees.md.
#ifndef ABUT_NARROW_UNION_DEEP_PUSH_OUT_H
#define ABUT_NARROW_UNION_DEEP_PUSH_OUT_H

#include "narrow/union/posed_shape.h"

// When the exact search for the shortest push gives way to sampling: once it has both ruled out
// every push up to `depth` and done this much `work`, in the units of push_out.c.
typedef struct ab_shallow_limit {
    double depth;
    uint64_t work;
} ab_shallow_limit;

ab_shallow_limit ab_find_shallow_limit(const ab_posed *a, const ab_posed *b);

typedef struct ab_deep_push {
    abut_status status;
    bool buried; // Sampling passed its own limit on work, and gives no push.
    abut_vec push;
    uint32_t piece_a, piece_b; // Two pieces that touch after the push.
} ab_deep_push;

// The shapes must overlap, and no push within their ab_shallow_limit may free them.
ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b);

#endif
