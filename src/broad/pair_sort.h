// Sorting pairs, which makes their order independent of cells and threads.
#ifndef ABUT_BROAD_PAIR_SORT_H
#define ABUT_BROAD_PAIR_SORT_H

#include "base/simd/widths.h"

#include <abut/broad.h>
#include <string.h>

// Sorts pairs of indices below `item_count`, using `spare` as well.
// Returns whichever of the two buffers holds the result.
abut_pair *ab_sort_pairs(abut_pair *pairs, abut_pair *spare, size_t count, uint32_t item_count,
                         const abut_tasks *tasks);

// The order that they are sorted in.
AB_INLINE uint64_t pair_rank(abut_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

// A processor may hold back every load until it knows where all earlier stores go. So the loops of
// a counting sort read a group of keys before they write anything.
enum { AB_SORT_GROUP = 8 };

// Calls `body(..., first, size)` on groups that cover `count` items, each of a constant size.
#define AB_IN_GROUPS(count, body, ...)                                                             \
    do {                                                                                           \
        size_t first_ = 0;                                                                         \
        for (; first_ + AB_SORT_GROUP <= (count); first_ += AB_SORT_GROUP) {                       \
            body(__VA_ARGS__, first_, AB_SORT_GROUP);                                              \
        }                                                                                          \
        for (; first_ < (count); first_++) {                                                       \
            body(__VA_ARGS__, first_, 1);                                                          \
        }                                                                                          \
    } while (0)

// Clears memory that is about to be written in no order. That brings it into the cache far more
// quickly than those writes would.
AB_INLINE void warm_up(void *memory, size_t size) { memset(memory, 0, size); }

// Replaces each count by the sum of those before it.
AB_INLINE void counts_to_starts(uint32_t *counts, size_t count) {
    uint32_t sum = 0;
    size_t i = 0;
#if AB_HAS_X86
    __m128i before = _mm_setzero_si128();
    for (; i < count - count % 4; i += 4) {
        __m128i own = _mm_loadu_si128((const __m128i *)(counts + i));
        __m128i sums = _mm_add_epi32(own, _mm_slli_si128(own, 4));
        sums = _mm_add_epi32(sums, _mm_slli_si128(sums, 8));
        _mm_storeu_si128((__m128i *)(counts + i), _mm_add_epi32(before, _mm_sub_epi32(sums, own)));
        before = _mm_add_epi32(before, _mm_shuffle_epi32(sums, _MM_SHUFFLE(3, 3, 3, 3)));
    }
    sum = (uint32_t)_mm_cvtsi128_si32(before);
#endif
    for (; i < count; i++) {
        uint32_t here = counts[i];
        counts[i] = sum;
        sum += here;
    }
}

#endif
