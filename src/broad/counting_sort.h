// The pieces of a counting sort that the grid, the trees and the pair sort share.
#ifndef ABUT_BROAD_COUNTING_SORT_H
#define ABUT_BROAD_COUNTING_SORT_H

#include "base/simd/widths.h"

#include <stdint.h>
#include <string.h>

// An item, and the key that it is sorted by.
typedef struct ab_entry {
    uint32_t item;
    uint32_t key;
} ab_entry;

// A processor may delay every load until it knows the addresses of all earlier stores. So a
// counting sort's loops read this many keys before they write anything.
enum { AB_SORT_GROUP = 8 };

// Calls `body(..., first, size)` until `count` items are covered: AB_SORT_GROUP at a time, and the
// rest one by one. `size` is a constant in both calls, so the body's loops unroll.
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

// Brings memory into the cache by clearing it from start to end. Scattered writes to it are then
// far quicker than if each one missed the cache.
AB_INLINE void warm_cache(void *memory, size_t size) { memset(memory, 0, size); }

// Replaces each count by the sum of the counts before it: an exclusive prefix sum.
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
