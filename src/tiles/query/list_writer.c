// Writes a list of tiles, row by row, into the caller's buffer.
//
// A list without empty cells goes through the chunks' `used` bitsets. A list with empty cells
// visits every cell until the buffer is full, and then counts the rest by area where it can.
#include "tiles/query/list_writer.h"

#include "base/bits.h"

// Counting empty cells takes one unit of work for each narrowed row, and one for each cell that
// must be tested. A list that needs more work than this fails with ABUT_OVER_LIMIT.
enum { MOST_WORK_FOR_EMPTY_CELLS = 1 << 20 };

bool ab_tile_listing_begin(ab_tile_listing *listing, const abut_map *map, abut_layer layer,
                           abut_tile *tiles, size_t capacity, const abut_list_desc *desc,
                           abut_status so_far) {
    *listing = (ab_tile_listing){.layer = ab_find_layer(map, layer),
                                 .desc = desc ? *desc : (abut_list_desc){0},
                                 .tiles = tiles,
                                 .capacity = capacity};
    abut_status status = listing->layer ? so_far : missing_layer_status(map);
    if ((capacity > 0 && !tiles) || (unsigned)listing->desc.keep > ABUT_KEEP_EXPOSED) {
        status = first_failure(status, ABUT_BAD_ARGUMENT);
    }
    if (status == ABUT_OK) {
        status = ab_map_solids_begin(&listing->view, map,
                                     &(abut_map_query){.filter = listing->desc.filter});
    }
    listing->result.status = status;
    return status == ABUT_OK;
}

// Whether a cell's value passes the list's `keep` and filter. Exposed faces are tested later.
static bool list_keeps_value(const ab_tile_listing *listing, uint32_t value) {
    if (!(value & ABUT_CELL_ID)) {
        return listing->desc.keep == ABUT_KEEP_ALL;
    }
    const ab_id_run *run = layer_run(listing->layer, value);
    return listing->desc.keep >= ABUT_KEEP_SOLID
               ? filter_sees(listing->desc.filter, run, value)
               : !(run->kind->category & listing->desc.filter.ignore);
}

static void list_tile_cell(ab_tile_listing *listing, abut_cell cell, uint32_t value) {
    if (!list_keeps_value(listing, value) ||
        (listing->accepts && !listing->accepts(listing, cell, value))) {
        return;
    }
    abut_listed *result = &listing->result;
    bool fits = result->count < listing->capacity,
         by_faces = listing->desc.keep == ABUT_KEEP_EXPOSED;
    if (fits || by_faces) {
        abut_tile tile = ab_describe_tile(&listing->view, listing->layer, cell);
        result->status = first_failure(result->status, tile.status);
        if (by_faces && !tile.faces) {
            return;
        }
        if (fits) {
            listing->tiles[result->count++] = tile;
        }
    }
    result->dropped += !fits;
}

static ab_span narrowed_row(const ab_tile_listing *listing, ab_span span, int32_t y) {
    ab_span row = {{span.first.x, y}, {span.last.x, y}};
    if (listing->narrow_row) {
        listing->narrow_row(listing, &row);
    }
    return span_common(row, span);
}

// Visits the cells of a row that are not empty.
static void each_used_cell_in_row(ab_tile_listing *listing, ab_span row,
                                  void (*visit)(ab_tile_listing *, abut_cell, uint32_t)) {
    const ab_chunks *chunks = &listing->layer->chunks;
    int32_t y = row.first.y, last = chunk_of(row.last.x);
    for (int32_t x = chunk_of(row.first.x); !span_is_empty(row) && x <= last; x++) {
        const ab_chunk *chunk = chunk_find(chunks, x, chunk_of(y));
        chunk = chunk || x == last ? chunk : ab_chunk_seek(chunks, x, chunk_of(y), 1);
        if (!chunk || chunk->y != chunk_of(y) || chunk->x > last) {
            return;
        }
        x = chunk->x;
        uint32_t bits = chunk->used[within_chunk(y)] & chunk_columns(x, row.first.x, row.last.x);
        for (; bits; bits &= bits - 1) {
            int column = lowest_bit(bits);
            visit(listing, (abut_cell){x * CHUNK_SIDE + column, y},
                  chunk_cell(chunk, within_chunk(y), (uint32_t)column));
        }
    }
}

// Visits the cells of a span that are not empty, and skips the chunk rows that have no chunk.
static void each_used_cell_in_span(ab_tile_listing *listing, ab_span span,
                                   void (*visit)(ab_tile_listing *, abut_cell, uint32_t)) {
    span = span_common(span, listing->layer->extent);
    for (int32_t y = span.first.y; !span_is_empty(span) && y <= span.last.y; y++) {
        if (within_chunk(y) == 0) {
            const ab_chunk *next =
                ab_chunk_seek(&listing->layer->chunks, -ABUT_MAX_CELL, chunk_of(y), 1);
            if (!next || next->y * CHUNK_SIDE > span.last.y) {
                return;
            }
            y = next->y * CHUNK_SIDE;
        }
        each_used_cell_in_row(listing, narrowed_row(listing, span, y), visit);
    }
}

static void uncount_ignored(ab_tile_listing *listing, abut_cell cell, uint32_t value) {
    (void)cell;
    listing->result.dropped -= !list_keeps_value(listing, value);
}

// Counts a block of cells as dropped, because the buffer is full. The count is the block's area
// less the tiles that the filter ignores, so no empty cell is visited.
static void count_block_as_dropped(ab_tile_listing *listing, ab_span block) {
    abut_cell_range range = span_to_range(block);
    listing->result.dropped += (uint64_t)range.width * (uint64_t)range.height;
    if (listing->desc.filter.ignore & listing->layer->categories) {
        each_used_cell_in_span(listing, block, uncount_ignored);
    }
}

static void list_with_empty_cells(ab_tile_listing *listing, ab_span span) {
    int64_t work = 0;
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        bool full = listing->result.count == listing->capacity;
        if (full && !listing->narrow_row && !listing->accepts) {
            count_block_as_dropped(listing, (ab_span){{span.first.x, y}, span.last});
            return;
        }
        ab_span row = narrowed_row(listing, span, y);
        work += listing->accepts ? 1 + span_to_range(row).width : listing->narrow_row != NULL;
        if (work > MOST_WORK_FOR_EMPTY_CELLS) {
            listing->result.status = ABUT_OVER_LIMIT;
            return;
        }
        for (;
             !span_is_empty(row) && (listing->accepts || listing->result.count < listing->capacity);
             row.first.x++) {
            list_tile_cell(listing, row.first, layer_cell(listing->layer, row.first));
        }
        count_block_as_dropped(listing, row);
    }
}

abut_listed ab_list_span(ab_tile_listing *listing, ab_span span) {
    span = span_common(span, listing->layer->limits);
    if (listing->desc.keep != ABUT_KEEP_ALL) {
        each_used_cell_in_span(listing, span, list_tile_cell);
    } else if (!span_is_empty(span)) {
        list_with_empty_cells(listing, span);
    }
    return listing->result.status == ABUT_OK ? listing->result
                                             : (abut_listed){.status = listing->result.status};
}
