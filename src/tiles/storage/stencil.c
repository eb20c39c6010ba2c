// Takes the marks off the cells that would not change, reports the rest, and has edit.c write them.
// So a chunk in which nothing changes stays shared with its snapshots.
#include "tiles/storage/stencil.h"

#include "base/bits.h"

#include <string.h>

abut_status ab_stencil_begin(ab_stencil *stencil, const abut_map *map, ab_span span,
                             abut_error *error) {
    ab_span chunks = chunks_under(span);
    uint64_t count = (uint64_t)span_to_range(chunks).width * (uint64_t)span_to_range(chunks).height;
    if (count > ABUT_MAX_EDITED_BLOCKS) {
        return ab_fail(error, ABUT_OVER_LIMIT,
                       "shape: its %d x %d cells cover more than the limit of %d blocks of 32 x 32",
                       span_to_range(span).width, span_to_range(span).height,
                       ABUT_MAX_EDITED_BLOCKS);
    }
    stencil->chunk_count = (size_t)count;
    ab_edit_summary *summaries =
        count > SUMMARIES_ON_STACK
            ? ab_allocate(&map->allocator, stencil->chunk_count, sizeof *summaries)
            : stencil->few;
    if (!summaries) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
    }
    memset(summaries, 0, stencil->chunk_count * sizeof *summaries);
    stencil->edit = (ab_cell_edit){.span = span, .chunks = chunks, .summaries = summaries};
    return ABUT_OK;
}

// Whether an edit replaces the value `old`.
static bool is_replaced(const ab_layer *layer, uint32_t old, uint32_t value, uint32_t spare) {
    return old != value &&
           !(spare && (old & ABUT_CELL_ID) && (layer_run(layer, old)->kind->category & spare));
}

static void unmark_unchanged_cells(uint32_t *marked, const ab_layer *layer, const ab_chunk *chunk,
                                   uint32_t value, uint32_t spare) {
    if (!chunk->varied) {
        uint32_t if_used = is_replaced(layer, chunk->ever_on, value, spare) ? UINT32_MAX : 0;
        uint32_t if_empty = value ? UINT32_MAX : 0;
        for (size_t row = 0; row < CHUNK_SIDE; row++) {
            marked[row] &= (chunk->used[row] & if_used) | (~chunk->used[row] & if_empty);
        }
        return;
    }
    for (size_t row = 0; row < CHUNK_SIDE; row++) {
        for (uint32_t left = marked[row]; left; left &= left - 1) {
            int column = lowest_bit(left);
            marked[row] ^= (uint32_t)!is_replaced(layer, chunk->cells[row][column], value, spare)
                           << column;
        }
    }
}

// Adds a chunk's marked cells to `count`, and returns the span of those cells.
static ab_span measure_marks(const uint32_t *marked, int32_t x, int32_t y, uint64_t *count) {
    uint32_t columns = 0, rows = 0, cells = 0;
    for (size_t row = 0; row < CHUNK_SIDE; row++) {
        columns |= marked[row];
        rows |= marked[row] ? column_bit(row) : 0;
        cells += count_bits(marked[row]);
    }
    *count += cells;
    abut_cell corner = chunk_span(x, y).first;
    return cells == 0 ? AB_NO_CELLS
                      : (ab_span){{corner.x + lowest_bit(columns), corner.y + lowest_bit(rows)},
                                  {corner.x + highest_bit(columns), corner.y + highest_bit(rows)}};
}

// Reports the marked cells of row `y`, joined into runs across the chunks' borders.
static void report_changed_row(const ab_stencil *stencil, const ab_layer *layer, int32_t y,
                               const abut_edit_desc *desc) {
    abut_cell_run run = {.count = 0};
    for (int32_t x = stencil->edit.chunks.first.x; x <= stencil->edit.chunks.last.x; x++) {
        const ab_chunk *chunk = chunk_or_none(chunk_find(&layer->chunks, x, chunk_of(y)));
        uint32_t used = chunk->used[within_chunk(y)];
        for (uint64_t left = *stencil_row(stencil, x, y); left;) {
            int column = lowest_bit_64(left);
            uint32_t was = chunk_cell(chunk, within_chunk(y), (uint32_t)column);
            int count =
                chunk->varied ? 1 : lowest_bit_64(~((left & (was ? used : ~used)) >> column));
            abut_cell first = {x * CHUNK_SIDE + column, y};
            if (run.count > 0 && (run.was != was || run.first.x + run.count != first.x)) {
                desc->changed(desc->context, &run);
                run.count = 0;
            }
            run = (abut_cell_run){run.count > 0 ? run.first : first, run.count + count, was};
            left &= UINT64_MAX << (column + count);
        }
    }
    if (run.count > 0) {
        desc->changed(desc->context, &run);
    }
}

abut_edited ab_apply_stencil(ab_stencil *stencil, abut_map *map, ab_layer *layer, uint32_t value,
                             const abut_edit_desc *desc, abut_error *error) {
    ab_cell_edit *edit = &stencil->edit;
    abut_edited result = {.status = ABUT_OK};
    ab_span changed = AB_NO_CELLS;
    ab_edit_summary *summary = edit->summaries;
    for (int32_t y = edit->chunks.first.y; y <= edit->chunks.last.y; y++) {
        for (int32_t x = edit->chunks.first.x; x <= edit->chunks.last.x; x++, summary++) {
            unmark_unchanged_cells(summary->marked, layer,
                                   chunk_or_none(chunk_find(&layer->chunks, x, y)), value,
                                   desc ? desc->spare : 0);
            ab_span marks = measure_marks(summary->marked, x, y, &result.count);
            changed = span_join(changed, marks);
            summary->untouched = span_is_empty(marks);
            summary->any = summary->untouched ? 0 : value;
            summary->all = summary->any ? value : UINT32_MAX;
        }
    }
    edit->span = changed;
    result.range = span_to_range(changed);
    abut_status status = result.count > 0 ? ab_prepare_edit(map, layer, edit, error) : ABUT_OK;
    if (status != ABUT_OK) {
        result = (abut_edited){.status = status};
    } else if (result.count > 0) {
        for (int32_t y = changed.first.y; desc && desc->changed && y <= changed.last.y; y++) {
            report_changed_row(stencil, layer, y, desc);
        }
        ab_commit_edit(map, layer, edit, value);
    }
    if (edit->summaries != stencil->few) {
        ab_release(&map->allocator, edit->summaries, stencil->chunk_count, sizeof *summary);
    }
    return result;
}
