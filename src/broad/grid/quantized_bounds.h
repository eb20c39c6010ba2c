// Quantized bounds packed into 64 bits, and an overlap test of one box against eight of them.
//
// Packed bounds hold the low 16 bits of four integer coordinates. Two coordinates are compared by
// the sign of their 16-bit difference, which is right for neighbours anywhere in the plane. Boxes
// that lie far apart may wrongly seem to overlap, so the caller checks each hit against the real
// bounds.
#ifndef ABUT_BROAD_GRID_QUANTIZED_BOUNDS_H
#define ABUT_BROAD_GRID_QUANTIZED_BOUNDS_H

#include "broad/intrinsics.h"

#include <stdint.h>

enum { AB_PACKED_LANES = 8 };

// Four fields of 16 bits, from the low bits up: left, top, ~right, ~bottom.
typedef uint64_t ab_packed_bounds;

AB_INLINE ab_packed_bounds pack_bounds(uint64_t left, uint64_t top, uint64_t right,
                                       uint64_t bottom) {
    return (left & 0xFFFF) | (top & 0xFFFF) << 16 | (~right & 0xFFFF) << 32 | ~bottom << 48;
}

AB_INLINE uint32_t packed_top(ab_packed_bounds packed) { return (uint32_t)packed >> 16; }

// Rearranges packed bounds as a probe: right, bottom, ~left, ~top. A probe overlaps packed bounds
// if none of its four fields is less than theirs, so all four sides take the same comparison.
AB_INLINE uint64_t packed_probe(ab_packed_bounds packed) { return ~(packed << 32 | packed >> 32); }

// Returns a bit for each of eight packed bounds that the probe overlaps. The SSE2 and AVX2 forms
// below give the same answer.
AB_INLINE uint32_t packed_overlaps_portably(const ab_packed_bounds *packed, uint64_t probe) {
    const uint64_t signs = 0x8000800080008000U;
    uint32_t met = 0;
    for (int i = 0; i < AB_PACKED_LANES; i++) {
        // Subtracts in four fields at once, with no borrow between them.
        uint64_t gaps = ((probe | signs) - (packed[i] & ~signs)) ^ probe ^ ~packed[i];
        met |= (uint32_t)((gaps & signs) == 0) << i;
    }
    return met;
}

#ifdef AB_BROAD_SSE2
AB_INLINE __m128i four_packed_overlaps(const ab_packed_bounds *packed, __m128i probe) {
    const __m128i *two = (const __m128i *)packed;
    __m128i gaps = _mm_packs_epi16(_mm_sub_epi16(probe, _mm_loadu_si128(two)),
                                   _mm_sub_epi16(probe, _mm_loadu_si128(two + 1)));
    return _mm_cmpeq_epi32(_mm_and_si128(gaps, _mm_set1_epi8(-128)), _mm_setzero_si128());
}

static inline uint32_t packed_overlaps(const ab_packed_bounds *packed, uint64_t probe) {
    __m128i probes = _mm_set1_epi64x((long long)probe);
    __m128i met = _mm_packs_epi32(four_packed_overlaps(packed, probes),
                                  four_packed_overlaps(packed + 4, probes));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(met, _mm_setzero_si128()));
}
#else
static inline uint32_t packed_overlaps(const ab_packed_bounds *packed, uint64_t probe) {
    return packed_overlaps_portably(packed, probe);
}
#endif

#if AB_HAS_X86
__attribute__((target("avx2"))) static inline uint32_t
packed_overlaps_avx2(const ab_packed_bounds *packed, uint64_t probe) {
    const __m256i *four = (const __m256i *)packed;
    __m256i probes = _mm256_set1_epi64x((long long)probe);
    __m256i gaps = _mm256_packs_epi16(_mm256_sub_epi16(probes, _mm256_loadu_si256(four)),
                                      _mm256_sub_epi16(probes, _mm256_loadu_si256(four + 1)));
    __m256i signs = _mm256_and_si256(gaps, _mm256_set1_epi8(-128));
    __m256i met = _mm256_cmpeq_epi32(signs, _mm256_setzero_si256());
    met = _mm256_permute4x64_epi64(met, _MM_SHUFFLE(3, 1, 2, 0));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(met));
}
#endif

#endif
