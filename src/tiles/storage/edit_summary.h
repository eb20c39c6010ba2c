// Summarizes the new values of an edit, chunk by chunk, before any is written. The summaries show
// which chunks are needed and which can stay uniform (see chunks.h).
#ifndef ABUT_TILES_STORAGE_EDIT_SUMMARY_H
#define ABUT_TILES_STORAGE_EDIT_SUMMARY_H

#include "tiles/layer.h"

// The new values that fall in one chunk.
typedef struct ab_edit_summary {
    uint32_t any, all; // The bitwise OR and AND of the values that are not zero.
    // The cells whose value is not zero. Only the rows that the edit covers are filled in.
    uint32_t nonzero[CHUNK_SIDE];
} ab_edit_summary;

// A rectangle of cells and their new values.
typedef struct ab_cell_edit {
    ab_span span;
    const uint32_t *values; // Row by row. Null clears the cells.
    size_t width;
    ab_span chunks;             // The chunks that `span` covers, in chunk coordinates.
    ab_edit_summary *summaries; // One for each chunk, row by row. Unused if `values` is null.
} ab_cell_edit;

AB_INLINE const uint32_t *edit_values_at(const ab_cell_edit *edit, int32_t x, int32_t y) {
    return edit->values + (size_t)(y - edit->span.first.y) * edit->width +
           (size_t)(x - edit->span.first.x);
}

AB_INLINE ab_edit_summary *edit_summary_at(const ab_cell_edit *edit, int32_t x, int32_t y) {
    ab_span chunks = edit->chunks;
    return edit->summaries +
           (size_t)(y - chunks.first.y) * (size_t)(chunks.last.x - chunks.first.x + 1) +
           (size_t)(x - chunks.first.x);
}

// Fills in the edit's summaries, and returns the bitwise OR of all its values.
uint32_t ab_summarize_edit(const ab_cell_edit *edit);

#endif
