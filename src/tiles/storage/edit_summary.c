// Reads an edit's values once, in strips of a few rows, with AVX2 where the processor has it.
#include "tiles/storage/edit_summary.h"

#include "base/simd/widths.h"

#if AB_HAS_X86
#include "tiles/storage/row_avx2.h"
#endif

// The values are read this many rows at a time, which is few enough for the processor to prefetch
// along every one of the rows.
enum { EDIT_STRIP_ROWS = 8 };

// The part of a strip that lies within one chunk.
typedef struct edit_strip {
    const uint32_t *values;
    size_t stride;
    uint32_t row, rows; // The first row, counted within the chunk, and the number of rows.
} edit_strip;

AB_INLINE void summarize_columns(ab_edit_summary *summary, edit_strip part, uint32_t first,
                                 size_t count) {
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
        summary->marked[part.row + row] = bits << first;
    }
    summary->any |= any;
    summary->all &= all;
}

#if AB_HAS_X86
// The bitwise OR of eight 32-bit lanes.
LANES_INLINE uint32_t or_of_eight_lanes(__m256i bits) {
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1));
    half = _mm_or_si128(half, _mm_srli_si128(half, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_or_si128(half, _mm_srli_si128(half, 4)));
}

static LANES_FUNCTION void summarize_whole_rows_avx2(ab_edit_summary *summary,
                                                     const edit_strip *part) {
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
        summary->marked[first + row] = ~row_of_masks(zero);
    }
    summary->any |= or_of_eight_lanes(any);
    summary->all &= ~or_of_eight_lanes(~all);
}
#endif

AB_INLINE void summarize_whole_rows(ab_edit_summary *summary, edit_strip part) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        summarize_whole_rows_avx2(summary, &part);
        return;
    }
#endif
    summarize_columns(summary, part, 0, CHUNK_SIDE);
}

uint32_t ab_summarize_edit(const ab_cell_edit *edit) {
    const ab_span span = edit->span;
    uint32_t any = 0;
    for (int32_t y = span.first.y, rows = 0; y <= span.last.y; y += rows) {
        rows = lesser_int32(EDIT_STRIP_ROWS - (int32_t)(within_chunk(y) % EDIT_STRIP_ROWS),
                            span.last.y - y + 1);
        edit_strip part = {edit_values_at(edit, span.first.x, y), edit->width, within_chunk(y),
                           (uint32_t)rows};
        ab_edit_summary *summary = edit_summary_at(edit, edit->chunks.first.x, chunk_of(y));
        for (int32_t x = span.first.x, count = 0; x <= span.last.x; x += count, summary++) {
            count = lesser_int32(CHUNK_SIDE - (int32_t)within_chunk(x), span.last.x - x + 1);
            if (y == span.first.y || part.row == 0) {
                summary->any = 0;
                summary->untouched = false;
                summary->all = UINT32_MAX;
            }
            if (count == CHUNK_SIDE) {
                summarize_whole_rows(summary, part);
            } else {
                summarize_columns(summary, part, within_chunk(x), (size_t)count);
            }
            any |= summary->any;
            part.values += count;
        }
    }
    return any;
}
