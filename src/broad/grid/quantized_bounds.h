// Bounds in 64 bits, and testing eight of them at once.
//
// A stamp holds the low 16 bits of four whole-number coordinates. Two are compared by the sign of
// their wrapped differences, which is right for neighbours anywhere in the plane. Stamps far apart
// may seem to meet, so the real bounds have the last word.
#ifndef ABUT_BROAD_GRID_QUANTIZED_BOUNDS_H
#define ABUT_BROAD_GRID_QUANTIZED_BOUNDS_H

#include "base/simd/widths.h"

#include <stdint.h>

#if AB_HAS_X86
#include <immintrin.h>
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(ABUT_NO_SIMD)
#define AB_STAMP_SSE2
#include <emmintrin.h>
#endif

enum { AB_STAMP_LANES = 8 };

// From the low bits up: left, top, ~right, ~bottom.
typedef uint64_t ab_stamp;

AB_INLINE ab_stamp stamp_of(uint64_t left, uint64_t top, uint64_t right, uint64_t bottom) {
    return (left & 0xFFFF) | (top & 0xFFFF) << 16 | (~right & 0xFFFF) << 32 | ~bottom << 48;
}

AB_INLINE uint32_t stamp_top(ab_stamp stamp) { return (uint32_t)stamp >> 16; }

// Right, bottom, ~left, ~top: it meets a stamp if none of its fields is below the stamp's.
AB_INLINE uint64_t stamp_probe(ab_stamp stamp) { return ~(stamp << 32 | stamp >> 32); }

// A bit for each of eight stamps that the probe meets.
AB_INLINE uint32_t stamps_met_portably(const ab_stamp *stamps, uint64_t probe) {
    const uint64_t signs = 0x8000800080008000U;
    uint32_t met = 0;
    for (int i = 0; i < AB_STAMP_LANES; i++) {
        // Subtracts in four fields at once, with no borrow between them.
        uint64_t gaps = ((probe | signs) - (stamps[i] & ~signs)) ^ probe ^ ~stamps[i];
        met |= (uint32_t)((gaps & signs) == 0) << i;
    }
    return met;
}

#ifdef AB_STAMP_SSE2
AB_INLINE __m128i four_stamps_met(const ab_stamp *stamps, __m128i probe) {
    const __m128i *two = (const __m128i *)stamps;
    __m128i gaps = _mm_packs_epi16(_mm_sub_epi16(probe, _mm_loadu_si128(two)),
                                   _mm_sub_epi16(probe, _mm_loadu_si128(two + 1)));
    return _mm_cmpeq_epi32(_mm_and_si128(gaps, _mm_set1_epi8(-128)), _mm_setzero_si128());
}

static inline uint32_t stamps_met(const ab_stamp *stamps, uint64_t probe) {
    __m128i probes = _mm_set1_epi64x((long long)probe);
    __m128i met =
        _mm_packs_epi32(four_stamps_met(stamps, probes), four_stamps_met(stamps + 4, probes));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(met, _mm_setzero_si128()));
}
#else
static inline uint32_t stamps_met(const ab_stamp *stamps, uint64_t probe) {
    return stamps_met_portably(stamps, probe);
}
#endif

#if AB_HAS_X86
__attribute__((target("avx2"))) static inline uint32_t stamps_met_avx2(const ab_stamp *stamps,
                                                                       uint64_t probe) {
    const __m256i *four = (const __m256i *)stamps;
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
