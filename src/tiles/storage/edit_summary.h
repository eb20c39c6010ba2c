// Summarizes the new values of an edit, chunk by chunk, before any is written. The summaries show
// which chunks are needed and which can stay uniform (see chunks.h).
#ifndef ABUT_TILES_STORAGE_EDIT_SUMMARY_H
#define ABUT_TILES_STORAGE_EDIT_SUMMARY_H

#include "tiles/layer.h"

// An edit that covers no more chunks than this keeps its summaries on the stack.
enum { SUMMARIES_ON_STACK = 16 };

// The new values that fall in one chunk.
typedef struct ab_edit_summary {
    uint32_t any, all; // The bitwise OR and AND of the values that are not zero.
    // The cells whose value is not zero, or for a stencil the cells to write. Only the rows that
    // the edit covers are filled in.
    uint32_t marked[CHUNK_SIDE];
    bool untouched; // A stencil marks no cell here.
} ab_edit_summary;

// A rectangle of cells and their new values.
typedef struct ab_cell_edit {
    ab_span span;
    const uint32_t *values; // Row by row. Null clears the cells, unless there are `summaries`.
    size_t width;
    ab_span chunks; // The chunks that `span` covers, in chunk coordinates.
    // One for each chunk, row by row, or null. Without `values` they are a "stencil" (stencil.h):
    // the marked cells take the value `any`, and the others keep theirs.
    ab_edit_summary *summaries;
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
