// Scans rows of chunks, then the chunks in a row, then the rows of cells in a chunk. Each is
// clipped to the columns that the sweep covers, and the sorted list of chunks skips empty space.
#include "tiles/query/scan_cells.h"

#include "base/bits.h"

// A sweep in cell space. A cell is visited if `box` passes over the point (column, row).
typedef struct cell_scan {
    const ab_layer *layer;
    abut_bounds box;
    abut_vec delta;
    // The fraction of `delta` to search. The visitor may lower the limit during the scan.
    const double *limit;
    ab_span span;
    abut_cell direction; // 1 or -1 on each axis: the direction of the sweep.
    bool passable;
    ab_cell_visitor visit;
    const ab_box_scan *boxes;
    void *context;
} cell_scan;

ab_span ab_swept_columns(abut_bounds box, abut_vec delta, double limit, ab_span rows) {
    double first = 0, last = limit;
    clip_times(rows.first.y - box.max.y, rows.last.y - box.min.y, delta.y, &first, &last);
    if (!(first <= last)) {
        return AB_NO_CELLS;
    }
    double from = first * delta.x, to = last * delta.x;
    rows.first.x = greater_int32(rows.first.x, cell_ceil(box.min.x + lesser(from, to)));
    rows.last.x = lesser_int32(rows.last.x, cell_floor(box.max.x + greater(from, to)));
    return rows;
}

// The cells that the sweep covers in the rows from `top` to `bottom`.
AB_INLINE ab_span cells_swept_in_rows(const cell_scan *scan, int32_t top, int32_t bottom) {
    ab_span rows = {{scan->span.first.x, top}, {scan->span.last.x, bottom}};
    rows = span_common(rows, scan->span);
    return vec_is_zero(scan->delta) ? rows
                                    : ab_swept_columns(scan->box, scan->delta, *scan->limit, rows);
}

static bool scan_cell_row(const cell_scan *scan, const ab_chunk *chunk, int32_t y, bool joined) {
    uint32_t row = within_chunk(y), bits = scan->passable ? chunk->used[row] : chunk->solid[row];
    bits &= joined ? ~chunk->full[row] : UINT32_MAX;
    ab_span columns = bits ? cells_swept_in_rows(scan, y, y) : AB_NO_CELLS;
    if (span_is_empty(columns) || chunk_of(columns.first.x) > chunk->x ||
        chunk_of(columns.last.x) < chunk->x) {
        return true;
    }
    for (bits &= chunk_columns(chunk->x, columns.first.x, columns.last.x); bits;) {
        int column = scan->direction.x > 0 ? lowest_bit(bits) : highest_bit(bits);
        bits ^= 1U << column;
        abut_cell cell = {chunk->x * CHUNK_SIDE + column, y};
        if (!scan->visit(scan->context, cell, chunk_cell(chunk, row, (uint32_t)column))) {
            return false;
        }
    }
    return true;
}

static bool scan_chunk(const cell_scan *scan, const ab_chunk *chunk, ab_span covered) {
    bool joined =
        scan->boxes &&
        (!scan->boxes->apart ||
         (!chunk->varied && chunk->ever_on &&
          !(layer_run(scan->layer, chunk->ever_on)->kind->category & scan->boxes->apart)));
    if (joined) {
        ab_span part = span_common(covered, chunk_span(chunk->x, chunk->y));
        if (!span_is_empty(part) &&
            !each_cell_box(scan->layer, chunk, part, scan->boxes->visit, scan->context)) {
            return false;
        }
        if (!scan->passable && solids_are_full(scan->layer)) {
            return true;
        }
    }
    int32_t y = scan->direction.y > 0 ? covered.first.y : covered.last.y;
    for (; y >= covered.first.y && y <= covered.last.y; y += scan->direction.y) {
        if (!scan_cell_row(scan, chunk, y, joined)) {
            return false;
        }
    }
    return true;
}

// Scans the chunks in chunk row `y`. The columns to scan are computed again after each chunk, since
// a hit shortens the sweep.
static bool scan_chunk_row(const cell_scan *scan, int32_t y) {
    const ab_chunks *chunks = &scan->layer->chunks;
    int32_t top = y * CHUNK_SIDE, direction = scan->direction.x;
    ab_span covered = cells_swept_in_rows(scan, top, top + CHUNK_MASK);
    int32_t x = chunk_of(direction > 0 ? covered.first.x : covered.last.x);
    for (; !span_is_empty(covered);
         x += direction, covered = cells_swept_in_rows(scan, top, top + CHUNK_MASK)) {
        int32_t left = (chunk_of(direction > 0 ? covered.last.x : covered.first.x) - x) * direction;
        const ab_chunk *chunk = left >= 0 ? chunk_find(chunks, x, y) : NULL;
        if (chunk && !scan_chunk(scan, chunk, covered)) {
            return false;
        }
        if (left <= 0) {
            break;
        }
        if (!chunk && left > 1) {
            chunk = ab_chunk_seek(chunks, x, y, direction);
            if (!chunk || chunk->y != y) {
                break;
            }
            x = chunk->x - direction;
        }
    }
    return true;
}

bool ab_scan_cells(const ab_layer *layer, const ab_region *region, bool passable,
                   ab_cell_visitor visit, const ab_box_scan *boxes, void *context) {
    const ab_reach *reach = region->reach;
    abut_bounds bounds = bounds_grown(region->bounds, reach->margin);
    cell_scan scan = {.layer = layer,
                      .box = tile_cells_near(&layer->grid, bounds, layer->reach),
                      .delta = basis_apply(&layer->grid.inverse, reach->delta),
                      .limit = &reach->limit,
                      .passable = passable,
                      .visit = visit,
                      .boxes = boxes,
                      .context = context};
    scan.direction = (abut_cell){scan.delta.x < 0 ? -1 : 1, scan.delta.y < 0 ? -1 : 1};
    abut_bounds swept = bounds_swept(scan.box, vec_scale(scan.delta, reach->limit));
    scan.span = span_common(span_within(swept), layer->extent);
    if (span_is_empty(scan.span)) {
        return true;
    }
    int32_t direction = scan.direction.y, top = chunk_of(scan.span.first.y);
    int32_t bottom = chunk_of(scan.span.last.y);
    for (int32_t y = direction > 0 ? top : bottom; y >= top && y <= bottom; y += direction) {
        if (bottom - top > 2) {
            const ab_chunk *next =
                ab_chunk_seek(&layer->chunks, -direction * ABUT_MAX_CELL, y, direction);
            if (!next) {
                break;
            }
            y = next->y;
        }
        if (!scan_chunk_row(&scan, y)) {
            return false;
        }
    }
    return true;
}
