// Packs the 32 columns of a chunk's row, or its 32 rows, from four AVX2 registers into one word.
#ifndef ABUT_TILES_STORAGE_ROW_AVX2_H
#define ABUT_TILES_STORAGE_ROW_AVX2_H

#include "base/simd/lanes_avx2.h"

// Returns a bit for each of 32 lanes. Each lane must be all ones or all zeros.
LANES_INLINE uint32_t row_of_masks(const __m256i masks[4]) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(masks[0], masks[1]),
                                       _mm256_packs_epi32(masks[2], masks[3]));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

#endif
