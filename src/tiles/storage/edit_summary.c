#include "tiles/storage/edit_summary.h"

#include "base/simd/widths.h"

#if AB_HAS_X86
#include "tiles/storage/row_avx2.h"
#endif

// A patch is read this many rows at a time: few enough for the processor to fetch ahead in each.
enum { STRIP_ROWS = 8 };

// Some rows of a patch, within one chunk.
typedef struct strip {
    const uint32_t *values;
    size_t stride;
    uint32_t row, rows; // The first, within the chunk, and how many.
} strip;

AB_INLINE void survey_columns(ab_survey *survey, strip part, uint32_t first, size_t count) {
    uint32_t any = 0, all = UINT32_MAX;
    for (size_t row = 0; row < part.rows; row++) {
        const uint32_t *values = part.values + row * part.stride;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t zero = 0 - (uint32_t)(values[i] == 0);
            any |= values[i];
            all &= values[i] | zero;
            bits |= column_bit(i) & ~zero;
        }
        survey->nonzero[part.row + row] = bits << first;
    }
    survey->any |= any;
    survey->all &= all;
}

#if AB_HAS_X86
LANES_INLINE uint32_t joined_lanes(__m256i bits) {
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1));
    half = _mm_or_si128(half, _mm_srli_si128(half, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_or_si128(half, _mm_srli_si128(half, 4)));
}

static LANES_FUNCTION void survey_whole_rows_avx2(ab_survey *survey, const strip *part) {
    const __m256i none = _mm256_setzero_si256();
    __m256i any = none, all = _mm256_set1_epi32(-1);
    const uint32_t *values = part->values;
    for (size_t row = 0, rows = part->rows, first = part->row; row < rows; row++) {
        __m256i zero[4];
        for (size_t i = 0; i < 4; i++) {
            __m256i eight = _mm256_loadu_si256((const void *)(values + row * part->stride + 8 * i));
            zero[i] = _mm256_cmpeq_epi32(eight, none);
            any |= eight;
            all &= eight | zero[i];
        }
        survey->nonzero[first + row] = ~row_of_masks(zero);
    }
    survey->any |= joined_lanes(any);
    survey->all &= ~joined_lanes(~all);
}
#endif

AB_INLINE void survey_whole_rows(ab_survey *survey, strip part) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        survey_whole_rows_avx2(survey, &part);
        return;
    }
#endif
    survey_columns(survey, part, 0, CHUNK_SIDE);
}

uint32_t ab_survey_patch(const ab_patch *block) {
    const ab_span span = block->span;
    uint32_t any = 0;
    for (int32_t y = span.first.y, rows = 0; y <= span.last.y; y += rows) {
        rows = lower(STRIP_ROWS - (int32_t)(within_chunk(y) % STRIP_ROWS), span.last.y - y + 1);
        strip part = {patch_row(block, span.first.x, y), block->width, within_chunk(y),
                      (uint32_t)rows};
        ab_survey *survey = patch_survey(block, block->chunks.first.x, chunk_of(y));
        for (int32_t x = span.first.x, count = 0; x <= span.last.x; x += count, survey++) {
            count = lower(CHUNK_SIDE - (int32_t)within_chunk(x), span.last.x - x + 1);
            if (y == span.first.y || part.row == 0) {
                survey->any = 0;
                survey->all = UINT32_MAX;
            }
            if (count == CHUNK_SIDE) {
                survey_whole_rows(survey, part);
            } else {
                survey_columns(survey, part, within_chunk(x), (size_t)count);
            }
            any |= survey->any;
            part.values += count;
        }
    }
    return any;
}
