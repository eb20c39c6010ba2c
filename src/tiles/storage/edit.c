// Writes values to a layer's cells, and keeps the chunks' bitsets and the layer's counts in
// agreement with those values.
//
// An edit has three passes: it summarizes and checks the new values, allocates or copies the chunks
// that it needs, and then writes. So an edit that fails changes no cell.
#include "tiles/storage/edit.h"

#include "base/bits.h"
#include "tiles/storage/changed_regions.h"
#include "tiles/storage/edit_summary.h"
#include "tiles/storage/layer_bounds.h"
#include "tiles/tile_reach.h"

#include <stdio.h>
#include <string.h>

#define CELL_SOLIDITY_FLAGS (ABUT_CELL_SOLID | ABUT_CELL_PASSABLE)
#define CELL_FLIP_FLAGS                                                                            \
    (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120)

// Empty chunks are freed only when their number passes this plus half of the layer's chunks. So
// setting and clearing one cell over and over allocates nothing.
enum { SPARE_EMPTY_CHUNKS = 16 };

// One row of each of a chunk's three bitsets.
typedef struct chunk_row_bits {
    uint32_t used, solid, full;
} chunk_row_bits;

// A bit for each cell of a row whose value, without its flip flags, is from `first` to `first +
// span`.
static uint32_t columns_with_values_in(const uint32_t *cells, uint32_t first, uint32_t span) {
    uint32_t bits = 0;
    for (size_t i = 0; i < CHUNK_SIDE; i++) {
        uint32_t alike = (cells[i] & (ABUT_CELL_ID | CELL_SOLIDITY_FLAGS)) - first <= span;
        bits |= column_bit(i) & (0 - alike);
    }
    return bits;
}

static uint32_t used_columns(const uint32_t *cells) {
    uint32_t empty = 0;
    for (size_t i = 0; i < CHUNK_SIDE; i++) {
        empty |= column_bit(i) & (0 - (uint32_t)((cells[i] & ABUT_CELL_ID) == 0));
    }
    return ~empty;
}

// The used, solid and full bits for the cells in `columns`. Their ids all lie in `run`, a range of
// ids of one kind (id_runs.h), and they all have the solidity `flags`.
static chunk_row_bits row_bits_of_run(const ab_id_run *run, uint32_t flags, uint32_t columns) {
    uint32_t solid = is_solid(run, flags) ? columns : 0;
    return (chunk_row_bits){columns, solid, run->kind->full && !run->kind->faces_off ? solid : 0};
}

// Computes the bits of one row. A row's ids come from few runs, so each run is looked up once and
// all of its cells are marked together.
static chunk_row_bits classify_chunk_row(const ab_layer *layer, const uint32_t *cells,
                                         uint32_t used) {
    chunk_row_bits bits = {0};
    const ab_id_run *last_run = (const ab_id_run *)layer->runs.items + layer->runs.count - 1;
    for (uint32_t left = used; left;) {
        uint32_t value = cells[lowest_bit(left)], flags = value & CELL_SOLIDITY_FLAGS;
        const ab_id_run *run = layer_run(layer, value);
        uint32_t last = run < last_run ? run[1].first - 1 : ABUT_CELL_ID;
        chunk_row_bits alike = row_bits_of_run(
            run, flags, columns_with_values_in(cells, run->first | flags, last - run->first));
        bits.used |= alike.used;
        bits.solid |= alike.solid;
        bits.full |= alike.full;
        left &= ~alike.used;
    }
    return bits;
}

// Returns the one run that holds all of a chunk's ids, if no cell has a solidity flag. Otherwise
// returns null. Every id in the chunk is at least `~ever_off` and at most `ever_on`, so only those
// two values are looked up.
static const ab_id_run *only_run_of_chunk(const ab_layer *layer, const ab_chunk *chunk) {
    const ab_id_run *run = layer_run(layer, chunk->ever_on);
    return !(chunk->ever_on & CELL_SOLIDITY_FLAGS) && run == layer_run(layer, ~chunk->ever_off)
               ? run
               : NULL;
}

AB_INLINE uint32_t count_bits_in_rows(const uint32_t *bits, size_t first, size_t last) {
    uint32_t count = 0;
    for (size_t row = first; row <= last; row++) {
        count += count_bits(bits[row]);
    }
    return count;
}

// Subtracts some rows of a chunk from the layer's counts of used, solid and full cells.
AB_INLINE void uncount_chunk_rows(ab_layer *layer, const ab_chunk *chunk, size_t first,
                                  size_t last) {
    layer->cell_count -= count_bits_in_rows(chunk->used, first, last);
    layer->solid_count -= count_bits_in_rows(chunk->solid, first, last);
    layer->full_count -= count_bits_in_rows(chunk->full, first, last);
}

// Computes the `solid` and `full` bits of some rows from their used cells, and adds the rows to the
// layer's counts.
AB_INLINE void classify_and_count_rows(ab_layer *layer, ab_chunk *chunk, size_t first,
                                       size_t last) {
    const ab_id_run *run =
        chunk->varied ? only_run_of_chunk(layer, chunk) : layer_run(layer, chunk->ever_on);
    uint32_t count = count_bits_in_rows(chunk->used, first, last);
    layer->cell_count += count;
    if (run) {
        chunk_row_bits alike = row_bits_of_run(run, chunk->ever_on, UINT32_MAX);
        for (size_t row = first; row <= last; row++) {
            chunk->solid[row] = chunk->used[row] & alike.solid;
            chunk->full[row] = chunk->used[row] & alike.full;
        }
        layer->solid_count += count & alike.solid;
        layer->full_count += count & alike.full;
        return;
    }
    for (size_t row = first; row <= last; row++) {
        chunk_row_bits bits = classify_chunk_row(layer, chunk->cells[row], chunk->used[row]);
        chunk->solid[row] = bits.solid;
        chunk->full[row] = bits.full;
    }
    layer->solid_count += count_bits_in_rows(chunk->solid, first, last);
    layer->full_count += count_bits_in_rows(chunk->full, first, last);
}

void ab_classify_chunk(ab_layer *layer, ab_chunk *chunk) {
    uncount_chunk_rows(layer, chunk, 0, CHUNK_MASK);
    classify_and_count_rows(layer, chunk, 0, CHUNK_MASK);
}

static bool is_bad_cell_value(const ab_layer *layer, uint32_t value) {
    return (value & ABUT_CELL_ID) > layer->max_id ||
           (value & CELL_SOLIDITY_FLAGS) == CELL_SOLIDITY_FLAGS;
}

abut_status ab_check_cell_value(const ab_layer *layer, uint32_t value, const char *place,
                                abut_error *error) {
    if (!is_bad_cell_value(layer, value)) {
        return ABUT_OK;
    }
    if ((value & ABUT_CELL_ID) > layer->max_id) {
        return ab_fail(error, ABUT_UNKNOWN_TILE, "%s: tile id %u is above the layer's highest, %u",
                       place, value & ABUT_CELL_ID, layer->max_id);
    }
    return ab_fail(error, ABUT_BAD_ARGUMENT, "%s: %#x is marked both solid and passable", place,
                   value);
}

// `any` is the bitwise OR of all the values, which usually shows that none can be bad.
static abut_status check_cell_values(const ab_layer *layer, const ab_cell_edit *edit, uint32_t any,
                                     abut_error *error) {
    size_t count = edit->width * (size_t)(edit->span.last.y - edit->span.first.y + 1);
    for (size_t i = 0; is_bad_cell_value(layer, any) && i < count; i++) {
        if (is_bad_cell_value(layer, edit->values[i])) {
            char place[40];
            (void)snprintf(place, sizeof place, "cell (%d, %d)",
                           edit->span.first.x + (int32_t)(i % edit->width),
                           edit->span.first.y + (int32_t)(i / edit->width));
            return ab_check_cell_value(layer, edit->values[i], place, error);
        }
    }
    return ABUT_OK;
}

// Whether a chunk must be varied to take the summarized values: they differ from each other or from
// the chunk's own value, or they have flags but no id.
static bool needs_varied_chunk(const ab_edit_summary *summary, const ab_chunk *chunk) {
    return summary->any && (summary->any != summary->all || !(summary->any & ABUT_CELL_ID) ||
                            (chunk->ever_on && chunk->ever_on != summary->any));
}

// Makes every existing chunk under the edit safe to write, and adds a chunk wherever an id needs
// one. Returns false if memory ran out.
static bool prepare_chunks(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit) {
    ab_chunks *chunks = &layer->chunks;
    const ab_span span = edit->chunks;
    size_t missing = 0;
    const ab_edit_summary *summary = edit->summaries;
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++, summary++) {
            ab_chunk *chunk = chunk_find(chunks, x, y);
            missing += !chunk && (summary->any & ABUT_CELL_ID);
            if (chunk && !summary->untouched &&
                !ab_chunk_make_writable(chunks, &map->allocator, chunk,
                                        needs_varied_chunk(summary, chunk))) {
                return false;
            }
        }
    }
    if (missing && !ab_chunks_reserve(chunks, &map->allocator, chunks->sorted.count + missing)) {
        return false;
    }
    summary = edit->summaries;
    for (int32_t y = span.first.y; missing && y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++, summary++) {
            if ((summary->any & ABUT_CELL_ID) && !chunk_find(chunks, x, y) &&
                !ab_chunk_add(chunks, &map->allocator, x, y,
                              needs_varied_chunk(summary, &ab_no_chunk))) {
                return false;
            }
        }
    }
    return true;
}

static bool unshare_edited_chunk(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                                 ab_chunk *chunk) {
    (void)edit;
    return ab_chunk_make_writable(&layer->chunks, &map->allocator, chunk, false);
}

static void copy_cells_to_chunk(ab_chunk *chunk, const ab_cell_edit *edit, ab_span part) {
    size_t bytes = (size_t)(part.last.x - part.first.x + 1) * sizeof(uint32_t);
    for (int32_t y = part.first.y; y <= part.last.y; y++) {
        uint32_t *row = &chunk->cells[within_chunk(y)][within_chunk(part.first.x)];
        if (edit->values && bytes == sizeof chunk->cells[0]) {
            // A copy of a constant size is inlined.
            memcpy(row, edit_values_at(edit, part.first.x, y), sizeof chunk->cells[0]);
        } else if (edit->values) {
            memcpy(row, edit_values_at(edit, part.first.x, y), bytes);
        } else {
            memset(row, 0, bytes);
        }
        chunk->used[within_chunk(y)] = used_columns(chunk->cells[within_chunk(y)]);
    }
}

// Sets the cells that a stencil marks in some rows of a chunk to the stencil's value.
static void stencil_chunk_rows(ab_chunk *chunk, const ab_edit_summary *stencil, size_t first,
                               size_t last) {
    uint32_t used = stencil->any & ABUT_CELL_ID ? UINT32_MAX : 0;
    for (size_t row = first; row <= last; row++) {
        chunk->used[row] =
            (chunk->used[row] & ~stencil->marked[row]) | (stencil->marked[row] & used);
    }
    for (size_t row = first; chunk->varied && row <= last; row++) {
        for (uint32_t left = stencil->marked[row]; left; left &= left - 1) {
            chunk->cells[row][lowest_bit(left)] = stencil->any;
        }
    }
}

static bool write_chunk(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                        ab_chunk *chunk) {
    static const ab_edit_summary zeros = {.all = UINT32_MAX};
    const ab_edit_summary *summary =
        edit->summaries ? edit_summary_at(edit, chunk->x, chunk->y) : &zeros;
    if (summary->untouched) {
        return true;
    }
    ab_span part = span_common(edit->span, chunk_span(chunk->x, chunk->y));
    size_t first = within_chunk(part.first.y), last = within_chunk(part.last.y);
    uint64_t cells_before = layer->cell_count;
    if (chunk->ever_on) {
        uncount_chunk_rows(layer, chunk, first, last);
    }
    chunk->ever_on |= summary->any;
    chunk->ever_off |= ~summary->all;
    if (edit->summaries && !edit->values) {
        stencil_chunk_rows(chunk, summary, first, last);
    } else if (chunk->varied) {
        copy_cells_to_chunk(chunk, edit, part);
    } else {
        uint32_t kept = ~chunk_columns(chunk->x, part.first.x, part.last.x);
        for (size_t row = first; row <= last; row++) {
            chunk->used[row] = (chunk->used[row] & kept) | summary->marked[row];
        }
    }
    classify_and_count_rows(layer, chunk, first, last);
    layer->revision = map->revision;
    ab_chunk_mark_written(&layer->chunks, chunk, map->revision);
    layer->emptied_chunks += layer->cell_count < cells_before && chunk_is_empty(chunk);
    layer->extent = span_join(layer->extent, part);
    return true;
}

// Visits the existing chunks under an edit. The sorted list skips empty space, so clearing a vast
// range costs only as much as the chunks in its rows. Returns false if the visitor does.
AB_INLINE bool each_edited_chunk(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                                 bool (*visit)(const abut_map *, ab_layer *, const ab_cell_edit *,
                                               ab_chunk *)) {
    int32_t left = edit->chunks.first.x, right = edit->chunks.last.x;
    int32_t x = left, y = edit->chunks.first.y, bottom = edit->chunks.last.y;
    while (y <= bottom) {
        ab_chunk *chunk = chunk_find(&layer->chunks, x, y);
        if (!chunk && (x < right || y < bottom)) {
            chunk = ab_chunk_seek(&layer->chunks, x, y, 1);
        }
        if (!chunk || chunk->y > bottom) {
            break;
        }
        x = chunk->x < right ? greater_int32(chunk->x + 1, left) : left;
        y = chunk->x < right ? chunk->y : chunk->y + 1;
        if (chunk->x >= left && chunk->x <= right && !visit(map, layer, edit, chunk)) {
            return false;
        }
    }
    return true;
}

static abut_status check_cell_range(const ab_layer *layer, abut_cell_range range, bool has_values,
                                    abut_error *error) {
    if (range.width < 0 || range.height < 0) {
        return ab_blame(error, ABUT_NEGATIVE_SIZE, "range");
    }
    if (range.x < layer->limits.first.x || range.y < layer->limits.first.y ||
        (int64_t)range.x + range.width - 1 > layer->limits.last.x ||
        (int64_t)range.y + range.height - 1 > layer->limits.last.y) {
        return ab_fail(error, ABUT_OUT_OF_RANGE,
                       "%d x %d cells at (%d, %d) are outside the layer, which runs from (%d, %d) "
                       "to (%d, %d)",
                       range.width, range.height, range.x, range.y, layer->limits.first.x,
                       layer->limits.first.y, layer->limits.last.x, layer->limits.last.y);
    }
    if (has_values && (int64_t)range.width * range.height > ABUT_MAX_CELL) {
        return ab_fail(error, ABUT_OVER_LIMIT, "%d x %d cells are more than the %d of one array",
                       range.width, range.height, ABUT_MAX_CELL);
    }
    return ABUT_OK;
}

abut_status ab_prepare_edit(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                            abut_error *error) {
    return (edit->summaries ? prepare_chunks(map, layer, edit)
                            : each_edited_chunk(map, layer, edit, unshare_edited_chunk))
               ? ABUT_OK
               : ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
}

void ab_commit_edit(abut_map *map, ab_layer *layer, const ab_cell_edit *edit, uint32_t any) {
    if (layer->reach_omits_flips && (any & CELL_FLIP_FLAGS)) {
        ab_widen_reach_for_flips(layer);
    }
    map->revision++;
    each_edited_chunk(map, layer, edit, write_chunk);
    if (layer->emptied_chunks > SPARE_EMPTY_CHUNKS + layer->chunks.sorted.count / 2) {
        ab_drop_empty_chunks(map, layer);
    }
}

void ab_update_bounds_if_grown(abut_map *map, ab_layer *layer, ab_layer_cover before) {
    if (!span_is_within(layer->extent, before.extent) ||
        layer->reach_omits_flips != before.reach_omits_flips) {
        ab_update_layer_bounds(map, layer);
    }
}

static abut_status apply_cell_edit(abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                                   abut_error *error) {
    uint32_t any = edit->values ? ab_summarize_edit(edit) : 0;
    abut_status status = edit->values ? check_cell_values(layer, edit, any, error) : ABUT_OK;
    status = status == ABUT_OK ? ab_prepare_edit(map, layer, edit, error) : status;
    if (status == ABUT_OK) {
        ab_commit_edit(map, layer, edit, any);
    }
    return status;
}

abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error) {
    abut_status status = check_cell_range(layer, range, values != NULL, error);
    if (status != ABUT_OK || range.width == 0 || range.height == 0) {
        return status;
    }
    ab_span span = {{range.x, range.y},
                    {range.x + (range.width - 1), range.y + (range.height - 1)}};
    ab_span chunks = chunks_under(span);
    size_t count =
        values ? (size_t)span_to_range(chunks).width * (size_t)span_to_range(chunks).height : 0;
    ab_edit_summary few[SUMMARIES_ON_STACK];
    ab_edit_summary *summaries =
        count > SUMMARIES_ON_STACK ? ab_allocate(&map->allocator, count, sizeof *few) : few;
    if (!summaries) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
    }
    status = apply_cell_edit(
        map, layer,
        &(ab_cell_edit){span, values, (size_t)range.width, chunks, values ? summaries : NULL},
        error);
    if (summaries != few) {
        ab_release(&map->allocator, summaries, count, sizeof *few);
    }
    return status;
}

abut_status abut_map_set_cells(abut_map *map, abut_layer layer, abut_cell_range range,
                               const uint32_t *values, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer_status(map);
    }
    ab_layer_cover before = layer_cover(found);
    abut_status status = ab_write_cells(map, found, range, values, error);
    ab_update_bounds_if_grown(map, found, before);
    return status;
}

abut_status abut_map_set_cell(abut_map *map, abut_layer layer, abut_cell cell, uint32_t value,
                              abut_error *error) {
    return abut_map_set_cells(map, layer, (abut_cell_range){cell.x, cell.y, 1, 1}, &value, error);
}
