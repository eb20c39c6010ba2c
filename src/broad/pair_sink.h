// Where tasks hand in the pairs that they find.
#ifndef ABUT_BROAD_PAIR_SINK_H
#define ABUT_BROAD_PAIR_SINK_H

#include "base/vec.h"
#include "broad/filter_groups.h"

#include <abut/broad.h>
#include <stdatomic.h>
#include <string.h>

// It counts every pair, but holds them only if all fit. A search stops once it is past `limit`.
typedef struct ab_sink {
    abut_pair *pairs;
    size_t capacity, limit;
    const ab_groups *groups; // Each search leaves out the pairs that these rule out.
    atomic_size_t count;
} ab_sink;

// False once the search is past its limit.
AB_INLINE bool hand_in(ab_sink *sink, const abut_pair *pairs, size_t count) {
    size_t before = atomic_fetch_add(&sink->count, count);
    if (count > 0 && before + count <= sink->capacity) {
        memcpy(sink->pairs + before, pairs, count * sizeof *pairs);
    }
    return before + count <= sink->limit;
}

AB_INLINE abut_pair pair_of(uint32_t one, uint32_t other) {
    uint32_t lower = one < other ? one : other;
    return (abut_pair){lower, one ^ other ^ lower};
}

// bounds_meet(), without branches.
AB_INLINE bool really_meet(const abut_bounds *a, const abut_bounds *b) {
#if AB_HAS_X86
    __m128d gaps = _mm_or_pd(_mm_cmplt_pd(_mm_loadu_pd(&a->max.x), _mm_loadu_pd(&b->min.x)),
                             _mm_cmplt_pd(_mm_loadu_pd(&b->max.x), _mm_loadu_pd(&a->min.x)));
    return _mm_movemask_pd(gaps) == 0;
#else
    return bounds_meet(*a, *b);
#endif
}

// Hands in those of the pairs whose groups and bounds meet, and overwrites the rest.
AB_INLINE bool hand_in_meeting(ab_sink *sink, const abut_bounds *bounds, abut_pair *pairs,
                               size_t count) {
    size_t found = 0, allowed = ab_filter_pairs(sink->groups, pairs, count);
    for (size_t i = 0; i < allowed; i++) {
        abut_pair pair = pairs[i];
        pairs[found] = pair;
        found += really_meet(&bounds[pair.a], &bounds[pair.b]);
    }
    return hand_in(sink, pairs, found);
}

#endif
