#include "tiles/clear.h"

#include "base/hints.h"
#include "narrow/resting.h"

#include <string.h>

// Paths within this many cells of a layer's origin share one allowance for rounding.
enum { NEAR_CELLS = 1 << 20 };

AB_INLINE bool holds_solids(const ab_layer *layer) {
    return layer->solid_count > 0 || layer->solid_beyond;
}

// The cells that are well away from whatever lies beyond a layer's edges.
AB_INLINE ab_span inner_cells(const ab_layer *layer) {
    return layer->solid_beyond
               ? (ab_span){{1, 1}, {layer->limits.last.x - 1, layer->limits.last.y - 1}}
               : AB_ALL_CELLS;
}

// Whether a span is narrower than `side`, and has only cells to meet.
AB_INLINE bool is_small_and_inside(const ab_layer *layer, ab_span span, int32_t side) {
    ab_span inner = inner_cells(layer);
    return (int64_t)span.last.x - span.first.x < side &&
           (int64_t)span.last.y - span.first.y < side && span.first.x >= inner.first.x &&
           span.first.y >= inner.first.y && span.last.x <= inner.last.x &&
           span.last.y <= inner.last.y;
}

// Whether a span lies in one chunk and has at most three rows, as a small body's mostly does.
AB_INLINE bool is_compact(ab_span span) {
    uint32_t apart = ((uint32_t)span.first.x ^ (uint32_t)span.last.x) |
                     ((uint32_t)span.first.y ^ (uint32_t)span.last.y);
    return apart < CHUNK_SIDE && (uint32_t)span.last.y - (uint32_t)span.first.y < 3;
}

AB_INLINE uint32_t compact_columns(ab_span span) {
    return (2U << within_chunk(span.last.x)) - (1U << within_chunk(span.first.x));
}

static AB_NOINLINE bool any_solid_in_chunks(const ab_layer *layer, ab_span span) {
    uint32_t found = 0;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        uint32_t top = chunk_of(span.first.y) < y ? 0 : within_chunk(span.first.y);
        uint32_t bottom = chunk_of(span.last.y) > y ? CHUNK_MASK : within_chunk(span.last.y);
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            const ab_chunk *chunk = chunk_find(&layer->chunks, x, y);
            uint32_t rows = 0;
            for (uint32_t row = top; chunk && row <= bottom; row++) {
                rows |= chunk->solid[row];
            }
            found |= rows & chunk_columns(x, span.first.x, span.last.x);
        }
    }
    return found != 0;
}

AB_INLINE const ab_chunk *first_chunk(const ab_layer *layer, ab_span span) {
    return chunk_find(&layer->chunks, chunk_of(span.first.x), chunk_of(span.first.y));
}

// For a compact span. Reading a row twice is quicker than a loop whose length cannot be guessed.
AB_INLINE bool any_solid_in(const ab_chunk *chunk, ab_span span) {
    uint32_t top = within_chunk(span.first.y), bottom = within_chunk(span.last.y);
    return chunk && (chunk->solid[top] | chunk->solid[(top + bottom) / 2] | chunk->solid[bottom]) &
                        compact_columns(span);
}

// A wide span is not looked at, and counts as solid.
AB_INLINE bool any_solid(const ab_layer *layer, ab_span span) {
    if (AB_RARELY(!is_compact(span))) {
        return !is_small_and_inside(layer, span, CHUNK_SIDE + 1) ||
               any_solid_in_chunks(layer, span);
    }
    return any_solid_in(first_chunk(layer, span), span);
}

AB_INLINE ab_span cells_near(const ab_layer *layer, abut_bounds bounds) {
    return span_within(lattice_cells_near(&layer->grid, bounds, layer->reach));
}

AB_INLINE bool span_is_clear(const ab_layer *layer, ab_span span) {
    return (!layer->solid_beyond || is_small_and_inside(layer, span, CHUNK_SIDE + 1)) &&
           !any_solid(layer, span);
}

bool ab_map_is_clear(const abut_map *map, abut_bounds bounds) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (holds_solids(layer) && !span_is_clear(layer, cells_near(layer, bounds))) {
            return false;
        }
    }
    return true;
}

static AB_NOINLINE bool path_is_near(const ab_layer *layer, abut_bounds bounds, abut_vec from,
                                     abut_vec delta) {
    abut_bounds swept = bounds_swept(bounds_moved(bounds, from), delta);
    double band = band_at(bounds_size(bounds), bounds_magnitude(swept) + bounds_magnitude(bounds));
    return !span_is_clear(layer, cells_near(layer, bounds_grown(swept, 2 * band)));
}

// The nearest whole number, or something far out of the range of cells if `x` is.
AB_INLINE int64_t nearest_whole(double x) {
    double sum = x + AB_ROUNDER, zero = AB_ROUNDER;
    uint64_t bits = 0, zero_bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    memcpy(&zero_bits, &zero, sizeof zero_bits);
    return (int64_t)(bits - zero_bits);
}

// Finds the cells of each path. One that is far out, or on a slanted layer, gets none, and is
// answered here.
AB_INLINE uint64_t list_spans(const ab_layer *layer, abut_bounds bounds, const abut_vec *from,
                                 const abut_vec *deltas, size_t count, ab_span *spans) {
    const ab_lattice *grid = &layer->grid;
    double magnitude = NEAR_CELLS * vec_largest(grid->size) + vec_largest(grid->offset) +
                       2 * bounds_magnitude(bounds) + bounds_magnitude(layer->reach);
    abut_bounds grown = bounds_grown(bounds, 4 * band_at(bounds_size(bounds), magnitude));
    // Half a cell inwards turns rounding up and down into rounding to the nearest.
    abut_vec half = vec_scale(grid->size, 0.5), scale = vec(grid->inverse.x.x, grid->inverse.y.y);
    abut_vec low = vec_add(vec_sub(vec_sub(grown.min, grid->offset), layer->reach.max), half);
    abut_vec high = vec_sub(vec_sub(vec_sub(grown.max, grid->offset), layer->reach.min), half);
    ab_span near = {{-NEAR_CELLS, -NEAR_CELLS}, {NEAR_CELLS, NEAR_CELLS}};
    near = grid->orthogonal ? span_common(near, inner_cells(layer)) : AB_NO_CELLS;
    uint64_t found = 0;
    for (size_t i = 0; i < count; i++) {
        abut_bounds path = bounds_swept(bounds_at(from[i]), deltas[i]);
        int64_t left = nearest_whole((path.min.x + low.x) * scale.x);
        int64_t top = nearest_whole((path.min.y + low.y) * scale.y);
        int64_t right = nearest_whole((path.max.x + high.x) * scale.x);
        int64_t bottom = nearest_whole((path.max.y + high.y) * scale.y);
        if (AB_RARELY(left < near.first.x || top < near.first.y || right > near.last.x ||
                      bottom > near.last.y || left > right || top > bottom)) {
            found |= (uint64_t)path_is_near(layer, bounds, from[i], deltas[i]) << i;
            spans[i] = AB_NO_CELLS;
        } else {
            spans[i] = (ab_span){{(int32_t)left, (int32_t)top}, {(int32_t)right, (int32_t)bottom}};
        }
    }
    return found;
}

// Paths lie all over the map, so each waits for memory. In short loops those waits overlap.
static uint64_t paths_near_layer(const ab_layer *layer, abut_bounds bounds, const abut_vec *from,
                                 const abut_vec *deltas, size_t count) {
    ab_span spans[AB_MOST_PATHS];
    const ab_chunk *chunks[AB_MOST_PATHS];
    uint64_t found = list_spans(layer, bounds, from, deltas, count, spans);
    for (size_t i = 0; i < count; i++) {
        chunks[i] = first_chunk(layer, spans[i]);
        if (chunks[i]) {
            prefetch(&chunks[i]->solid[within_chunk(spans[i].first.y)]);
            prefetch(&chunks[i]->full[within_chunk(spans[i].first.y)]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool solid = AB_RARELY(!is_compact(spans[i]))
                         ? !span_is_empty(spans[i]) && any_solid(layer, spans[i])
                         : any_solid_in(chunks[i], spans[i]);
        found |= (uint64_t)solid << i;
    }
    return found;
}

uint64_t ab_paths_near_solids(const abut_map *map, abut_bounds bounds, const abut_vec *from,
                              const abut_vec *deltas, size_t count) {
    uint64_t found = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        found |= holds_solids(layer) ? paths_near_layer(layer, bounds, from, deltas, count) : 0;
    }
    return found;
}

typedef struct window_bits {
    uint64_t solid, full;
} window_bits;

// Adds one row of a chunk to the window on a span.
AB_INLINE void read_row(const ab_chunk *chunk, ab_span span, uint32_t columns, int32_t x, int32_t y,
                        window_bits *bits) {
    int32_t from = span.first.x - x * CHUNK_SIDE + AB_WINDOW_SIDE;
    int32_t to = AB_WINDOW_SIDE * (y - span.first.y);
    bits->solid |=
        (uint64_t)(chunk->solid[within_chunk(y)] & columns) << AB_WINDOW_SIDE >> from << to;
    bits->full |= (uint64_t)(chunk->full[within_chunk(y)] & columns) << AB_WINDOW_SIDE >> from
                                                                                              << to;
}

AB_INLINE window_bits read_window(const ab_layer *layer, ab_span span) {
    window_bits bits = {0};
    if (is_compact(span)) {
        const ab_chunk *chunk = first_chunk(layer, span);
        if (chunk) {
            int32_t x = chunk_of(span.first.x);
            uint32_t columns = compact_columns(span);
            read_row(chunk, span, columns, x, span.first.y, &bits);
            read_row(chunk, span, columns, x, span.first.y + (span.last.y - span.first.y) / 2, &bits);
            read_row(chunk, span, columns, x, span.last.y, &bits);
        }
        return bits;
    }
    for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
        uint32_t columns = chunk_columns(x, span.first.x, span.last.x);
        for (int32_t y = span.first.y; y <= span.last.y; y++) {
            const ab_chunk *chunk = chunk_find(&layer->chunks, x, chunk_of(y));
            if (chunk) {
                read_row(chunk, span, columns, x, y, &bits);
            }
        }
    }
    return bits;
}

bool ab_map_window(const abut_map *map, abut_bounds bounds, ab_window *window) {
    window->solid = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (!holds_solids(layer)) {
            continue;
        }
        ab_span span = cells_near(layer, bounds);
        if (window->solid || !layer->grid.orthogonal ||
            !is_small_and_inside(layer, span, AB_WINDOW_SIDE)) {
            if (!span_is_clear(layer, span)) {
                return false;
            }
            continue;
        }
        window_bits bits = read_window(layer, span);
        if (bits.solid != bits.full) {
            return false;
        }
        *window = (ab_window){layer, span.first, bits.solid};
    }
    return true;
}
