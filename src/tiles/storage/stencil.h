// A stencil marks any set of a layer's cells, with one bit for each, so that they can all be set to
// one value in one edit.
#ifndef ABUT_TILES_STORAGE_STENCIL_H
#define ABUT_TILES_STORAGE_STENCIL_H

#include "tiles/storage/edit.h"

#include <abut/terrain.h>

typedef struct ab_stencil {
    ab_cell_edit edit; // Only cells within its `span` may be marked.
    size_t chunk_count;
    ab_edit_summary few[SUMMARIES_ON_STACK];
} ab_stencil;

// Starts a stencil over a span that is not empty, with no cell marked. If this succeeds, it must be
// followed by ab_apply_stencil(), which frees the stencil.
abut_status ab_stencil_begin(ab_stencil *stencil, const abut_map *map, ab_span span,
                             abut_error *error);

// The marks of row `y` of cells, within chunk column `x`.
AB_INLINE uint32_t *stencil_row(const ab_stencil *stencil, int32_t x, int32_t y) {
    return &edit_summary_at(&stencil->edit, x, chunk_of(y))->marked[within_chunk(y)];
}

// Marks the columns from `first` to `last` in row `y`, as far as they lie within the span.
AB_INLINE void stencil_mark(const ab_stencil *stencil, int32_t y, int32_t first, int32_t last) {
    first = greater_int32(first, stencil->edit.span.first.x);
    last = lesser_int32(last, stencil->edit.span.last.x);
    for (int32_t x = chunk_of(first); first <= last && x <= chunk_of(last); x++) {
        *stencil_row(stencil, x, y) |= chunk_columns(x, first, last);
    }
}

// Sets the marked cells to `value`, which must be valid. As with ab_write_cells(), the caller must
// update the layer's bounds afterwards.
abut_edited ab_apply_stencil(ab_stencil *stencil, abut_map *map, ab_layer *layer, uint32_t value,
                             const abut_edit_desc *desc, abut_error *error);

#endif
