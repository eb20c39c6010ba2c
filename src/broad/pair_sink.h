// The shared buffer to which the tasks of a pair search add the pairs that they find.
#ifndef ABUT_BROAD_PAIR_SINK_H
#define ABUT_BROAD_PAIR_SINK_H

#include "base/vec.h"
#include "broad/filter_groups.h"

#include <abut/broad.h>
#include <stdatomic.h>
#include <string.h>

// The sink counts every pair, even when they do not fit in `capacity`; the caller then grows the
// buffer and searches again. A search stops once `count` exceeds `limit`.
typedef struct ab_sink {
    abut_pair *pairs;
    size_t capacity, limit;
    const ab_groups *groups; // The filters that each search applies to its pairs.
    atomic_size_t count;
} ab_sink;

// Adds pairs to the sink. Returns false once the count exceeds the limit.
AB_INLINE bool sink_add(ab_sink *sink, const abut_pair *pairs, size_t count) {
    size_t before = atomic_fetch_add(&sink->count, count);
    if (count > 0 && before + count <= sink->capacity) {
        memcpy(sink->pairs + before, pairs, count * sizeof *pairs);
    }
    return before + count <= sink->limit;
}

AB_INLINE abut_pair ordered_pair(uint32_t one, uint32_t other) {
    uint32_t lower = one < other ? one : other;
    return (abut_pair){lower, one ^ other ^ lower};
}

// Whether two bounds overlap or touch, as bounds_meet() tells, but with no branch to mispredict.
AB_INLINE bool bounds_meet_branchless(const abut_bounds *a, const abut_bounds *b) {
#if AB_HAS_X86
    __m128d gaps = _mm_or_pd(_mm_cmplt_pd(_mm_loadu_pd(&a->max.x), _mm_loadu_pd(&b->min.x)),
                             _mm_cmplt_pd(_mm_loadu_pd(&b->max.x), _mm_loadu_pd(&a->min.x)));
    return _mm_movemask_pd(gaps) == 0;
#else
    return bounds_meet(*a, *b);
#endif
}

// Adds the pairs that pass the filters and whose bounds overlap. It uses `pairs` as scratch.
AB_INLINE bool sink_add_overlapping(ab_sink *sink, const abut_bounds *bounds, abut_pair *pairs,
                                    size_t count) {
    size_t found = 0, allowed = ab_filter_pairs(sink->groups, pairs, count);
    for (size_t i = 0; i < allowed; i++) {
        abut_pair pair = pairs[i];
        pairs[found] = pair;
        found += bounds_meet_branchless(&bounds[pair.a], &bounds[pair.b]);
    }
    return sink_add(sink, pairs, found);
}

#endif
