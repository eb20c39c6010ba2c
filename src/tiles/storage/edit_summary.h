// What a block of new values holds for each chunk, found in one pass over it.
#ifndef ABUT_TILES_STORAGE_EDIT_SUMMARY_H
#define ABUT_TILES_STORAGE_EDIT_SUMMARY_H

#include "tiles/map.h"

typedef struct ab_survey {
    uint32_t any, all;            // The bits that are on in any, and in all, values but zero.
    uint32_t nonzero[CHUNK_SIDE]; // A bitset, which is set only for the block's rows.
} ab_survey;

// A block of cells and their new values.
typedef struct ab_patch {
    ab_span span;
    const uint32_t *values; // Null to clear the cells.
    size_t width;
    ab_span chunks;     // That it reaches.
    ab_survey *surveys; // One for each of those, row by row, if it has values.
} ab_patch;

AB_INLINE const uint32_t *patch_row(const ab_patch *block, int32_t x, int32_t y) {
    return block->values + (size_t)(y - block->span.first.y) * block->width +
           (size_t)(x - block->span.first.x);
}

AB_INLINE ab_survey *patch_survey(const ab_patch *block, int32_t x, int32_t y) {
    ab_span chunks = block->chunks;
    return block->surveys +
           (size_t)(y - chunks.first.y) * (size_t)(chunks.last.x - chunks.first.x + 1) +
           (size_t)(x - chunks.first.x);
}

// Fills in the surveys, and returns the bits that are on in any value.
uint32_t ab_survey_patch(const ab_patch *block);

#endif
