#include "tiles/query/scan_cells.h"

#include "base/bits.h"

// A sweep in cell space: the cells of interest are the whole coordinates that `box` passes over.
typedef struct scan {
    const ab_layer *layer;
    abut_bounds box;
    abut_vec delta;
    const double *limit;
    ab_span span;
    abut_cell step; // 1 or -1 on each axis, along the sweep.
    bool passable;
    ab_cell_visitor visit;
    void *context;
} scan;

ab_span ab_swept_columns(abut_bounds box, abut_vec delta, double limit, ab_span rows) {
    double first = 0, last = limit;
    clip_times(rows.first.y - box.max.y, rows.last.y - box.min.y, delta.y, &first, &last);
    if (!(first <= last)) {
        return AB_NO_CELLS;
    }
    double from = first * delta.x, to = last * delta.x;
    rows.first.x = higher(rows.first.x, cell_ceil(box.min.x + lesser(from, to)));
    rows.last.x = lower(rows.last.x, cell_floor(box.max.x + greater(from, to)));
    return rows;
}

AB_INLINE ab_span columns_of(const scan *sweep, int32_t top, int32_t bottom) {
    ab_span rows = {{sweep->span.first.x, top}, {sweep->span.last.x, bottom}};
    rows = span_common(rows, sweep->span);
    return vec_is_zero(sweep->delta)
               ? rows
               : ab_swept_columns(sweep->box, sweep->delta, *sweep->limit, rows);
}

static bool scan_row(const scan *sweep, const ab_chunk *chunk, int32_t y) {
    uint32_t row = within_chunk(y), bits = sweep->passable ? chunk->used[row] : chunk->solid[row];
    ab_span columns = bits ? columns_of(sweep, y, y) : AB_NO_CELLS;
    if (span_is_empty(columns) || chunk_of(columns.first.x) > chunk->x ||
        chunk_of(columns.last.x) < chunk->x) {
        return true;
    }
    for (bits &= chunk_columns(chunk->x, columns.first.x, columns.last.x); bits;) {
        int column = sweep->step.x > 0 ? lowest_bit(bits) : highest_bit(bits);
        bits ^= 1U << column;
        abut_cell cell = {chunk->x * CHUNK_SIDE + column, y};
        if (!sweep->visit(sweep->context, cell, chunk_cell(chunk, row, (uint32_t)column))) {
            return false;
        }
    }
    return true;
}

static bool scan_chunk(const scan *sweep, const ab_chunk *chunk, ab_span band) {
    int32_t y = sweep->step.y > 0 ? band.first.y : band.last.y;
    for (; y >= band.first.y && y <= band.last.y; y += sweep->step.y) {
        if (!scan_row(sweep, chunk, y)) {
            return false;
        }
    }
    return true;
}

// One row of chunks. Its columns are worked out again after each chunk, since a hit shortens them.
static bool scan_band(const scan *sweep, int32_t y) {
    const ab_chunks *chunks = &sweep->layer->chunks;
    int32_t top = y * CHUNK_SIDE, step = sweep->step.x;
    ab_span band = columns_of(sweep, top, top + CHUNK_MASK);
    int32_t x = chunk_of(step > 0 ? band.first.x : band.last.x);
    for (; !span_is_empty(band); x += step, band = columns_of(sweep, top, top + CHUNK_MASK)) {
        int32_t left = (chunk_of(step > 0 ? band.last.x : band.first.x) - x) * step;
        const ab_chunk *chunk = left >= 0 ? chunk_find(chunks, x, y) : NULL;
        if (chunk && !scan_chunk(sweep, chunk, band)) {
            return false;
        }
        if (left <= 0) {
            break;
        }
        if (!chunk && left > 1) {
            chunk = ab_chunk_seek(chunks, x, y, step);
            if (!chunk || chunk->y != y) {
                break;
            }
            x = chunk->x - step;
        }
    }
    return true;
}

bool ab_scan_cells(const ab_layer *layer, const ab_region *region, bool passable,
                   ab_cell_visitor visit, void *context) {
    const ab_reach *reach = region->reach;
    abut_bounds bounds = bounds_grown(region->bounds, reach->margin);
    scan sweep = {.layer = layer,
                  .box = lattice_cells_near(&layer->grid, bounds, layer->reach),
                  .delta = frame_apply(&layer->grid.inverse, reach->delta),
                  .limit = &reach->limit,
                  .passable = passable,
                  .visit = visit,
                  .context = context};
    sweep.step = (abut_cell){sweep.delta.x < 0 ? -1 : 1, sweep.delta.y < 0 ? -1 : 1};
    abut_bounds swept = bounds_swept(sweep.box, vec_scale(sweep.delta, reach->limit));
    sweep.span = span_common(span_within(swept), layer->extent);
    if (span_is_empty(sweep.span)) {
        return true;
    }
    int32_t step = sweep.step.y, top = chunk_of(sweep.span.first.y);
    int32_t bottom = chunk_of(sweep.span.last.y);
    for (int32_t y = step > 0 ? top : bottom; y >= top && y <= bottom; y += step) {
        if (bottom - top > 2) {
            const ab_chunk *next = ab_chunk_seek(&layer->chunks, -step * ABUT_MAX_CELL, y, step);
            if (!next) {
                break;
            }
            y = next->y;
        }
        if (!scan_band(&sweep, y)) {
            return false;
        }
    }
    return true;
}
