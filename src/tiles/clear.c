#include "tiles/clear.h"

#include "base/hints.h"
#include "narrow/resting.h"
#include "tiles/place.h"
#include "tiles/scan.h"

#include <string.h>

// Paths within this many cells of a layer's origin share one allowance for rounding.
enum { NEAR_CELLS = 1 << 20 };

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
    return (chunk->solid[top] | chunk->solid[(top + bottom) / 2] | chunk->solid[bottom]) &
           compact_columns(span);
}

// A wide span is not looked at, and counts as solid.
AB_INLINE bool any_solid(const ab_layer *layer, ab_span span) {
    if (AB_RARELY(!is_compact(span))) {
        return !is_small_and_inside(layer, span, CHUNK_SIDE + 1) ||
               any_solid_in_chunks(layer, span);
    }
    const ab_chunk *chunk = first_chunk(layer, span);
    return chunk && any_solid_in(chunk, span);
}

AB_INLINE ab_span cells_near(const ab_layer *layer, abut_bounds bounds) {
    return span_within(lattice_cells_near(&layer->grid, bounds, layer->reach));
}

AB_INLINE bool span_is_clear(const ab_layer *layer, ab_span span) {
    return (!layer->solid_beyond || is_small_and_inside(layer, span, CHUNK_SIDE + 1)) &&
           !any_solid(layer, span);
}

typedef struct piece_search {
    const ab_layer *layer;
    ab_region region;
} piece_search;

static bool stop_at_piece(void *context, const ab_solid *solid) {
    (void)context;
    (void)solid;
    return false;
}

static bool cell_is_clear(void *context, abut_cell cell, uint32_t value) {
    const piece_search *search = context;
    ab_placed tile = {search->layer, layer_run(search->layer, value)->kind, cell, value};
    return ab_place_tile(&tile, &search->region, false, stop_at_piece, NULL);
}

AB_NOINLINE bool ab_pieces_are_clear(const ab_layer *layer, abut_bounds bounds, abut_vec delta) {
    double magnitude =
        bounds_magnitude(bounds) + vec_largest(delta) + bounds_magnitude(layer->reach);
    piece_search search = {layer,
                           {bounds_grown(bounds, 4 * band_at(magnitude, magnitude)),
                            &(ab_reach){.delta = delta, .limit = 1}}};
    return ab_scan_cells(layer, &search.region, false, cell_is_clear, &search);
}

AB_INLINE bool layer_is_clear(const ab_layer *layer, abut_bounds bounds) {
    return AB_RARELY(layer_sprawls(layer)) ? ab_pieces_are_clear(layer, bounds, vec(0, 0))
                                           : span_is_clear(layer, cells_near(layer, bounds));
}

bool ab_map_is_clear(const abut_map *map, abut_bounds bounds) {
    for (size_t i = 0; i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (holds_solids(layer) && !layer_is_clear(layer, bounds)) {
            return false;
        }
    }
    return true;
}

typedef struct window_bits {
    uint64_t solid, full;
} window_bits;

// A row of a chunk's bitset, from the window's first column, moved to its row of the window.
AB_INLINE uint64_t window_row(const uint32_t *rows, ab_span span, uint32_t row) {
    uint32_t bits = (rows[within_chunk(span.first.y) + row] & compact_columns(span));
    return (uint64_t)(bits >> within_chunk(span.first.x)) << AB_WINDOW_SIDE * row;
}

AB_INLINE uint64_t window_rows(const uint32_t *rows, ab_span span) {
    uint32_t last = (uint32_t)(span.last.y - span.first.y);
    return window_row(rows, span, 0) | window_row(rows, span, last / 2) |
           window_row(rows, span, last);
}

AB_INLINE window_bits read_compact(const ab_layer *layer, const ab_chunk *chunk, ab_span span) {
    uint64_t solid = window_rows(chunk->solid, span);
    return (window_bits){solid, solids_are_full(layer) ? solid : window_rows(chunk->full, span)};
}

static AB_NOINLINE window_bits read_across_chunks(const ab_layer *layer, ab_span span) {
    window_bits bits = {0};
    for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
        uint64_t columns = chunk_columns(x, span.first.x, span.last.x);
        int32_t from = span.first.x - x * CHUNK_SIDE + AB_WINDOW_SIDE;
        const ab_chunk *chunk = NULL;
        for (int32_t y = span.first.y; y <= span.last.y; y++) {
            uint32_t row = within_chunk(y);
            chunk =
                y == span.first.y || row == 0 ? chunk_find(&layer->chunks, x, chunk_of(y)) : chunk;
            if (chunk) {
                int32_t to = AB_WINDOW_SIDE * (y - span.first.y);
                bits.solid |= (chunk->solid[row] & columns) << AB_WINDOW_SIDE >> from << to;
                bits.full |= (chunk->full[row] & columns) << AB_WINDOW_SIDE >> from << to;
            }
        }
    }
    return bits;
}

// For a span that fits in a window.
AB_INLINE window_bits read_window(const ab_layer *layer, ab_span span) {
    if (AB_RARELY(!is_compact(span))) {
        return read_across_chunks(layer, span);
    }
    const ab_chunk *chunk = first_chunk(layer, span);
    return chunk ? read_compact(layer, chunk, span) : (window_bits){0};
}

bool ab_map_window(const abut_map *map, abut_bounds bounds, ab_window *window) {
    window->solid = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const ab_layer *layer = &map_layers(map)[i];
        if (!holds_solids(layer)) {
            continue;
        }
        if (AB_RARELY(layer_sprawls(layer)) && ab_pieces_are_clear(layer, bounds, vec(0, 0))) {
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

static AB_NOINLINE bool path_is_near(const ab_layer *layer, abut_bounds bounds, abut_vec from,
                                     abut_vec delta) {
    abut_bounds swept = bounds_swept(bounds_moved(bounds, from), delta);
    double band = band_at(bounds_size(bounds), bounds_magnitude(swept) + bounds_magnitude(bounds));
    return !layer_is_clear(layer, bounds_grown(swept, 2 * band));
}

// What takes the ends of a path to the first and last cells of an orthogonal layer that it may
// meet.
typedef struct path_frame {
    abut_vec low, high, scale;
} path_frame;

static path_frame frame_for(const ab_layer *layer, abut_bounds bounds) {
    const ab_lattice *grid = &layer->grid;
    double magnitude = NEAR_CELLS * vec_largest(grid->size) + vec_largest(grid->offset) +
                       2 * bounds_magnitude(bounds) + bounds_magnitude(layer->reach);
    abut_bounds grown = bounds_grown(bounds, 4 * band_at(bounds_size(bounds), magnitude));
    // Half a cell inwards turns rounding up and down into rounding to the nearest.
    abut_vec half = vec_scale(grid->size, 0.5);
    return (path_frame){vec_add(vec_sub(vec_sub(grown.min, grid->offset), layer->reach.max), half),
                        vec_sub(vec_sub(vec_sub(grown.max, grid->offset), layer->reach.min), half),
                        vec(grid->inverse.x.x, grid->inverse.y.y)};
}

AB_INLINE uint64_t bits_of_double(double x) {
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

// The nearest whole number, plus NEAR_CELLS. For a number beyond those it is 2 * NEAR_CELLS or
// more.
AB_INLINE uint64_t raised_cell(double x) {
    return bits_of_double(x + (AB_ROUNDER + NEAR_CELLS)) ^ bits_of_double(AB_ROUNDER);
}

// False for a path beyond the near cells.
AB_INLINE bool span_of_path(const path_frame *frame, abut_vec from, abut_vec delta, ab_span *span) {
    abut_bounds path = bounds_swept(bounds_at(from), delta);
    uint64_t left = raised_cell((path.min.x + frame->low.x) * frame->scale.x);
    uint64_t top = raised_cell((path.min.y + frame->low.y) * frame->scale.y);
    uint64_t right = raised_cell((path.max.x + frame->high.x) * frame->scale.x);
    uint64_t bottom = raised_cell((path.max.y + frame->high.y) * frame->scale.y);
    if ((left | top | right | bottom) >= 2 * (uint64_t)NEAR_CELLS) {
        return false;
    }
    *span = (ab_span){{(int32_t)left - NEAR_CELLS, (int32_t)top - NEAR_CELLS},
                      {(int32_t)right - NEAR_CELLS, (int32_t)bottom - NEAR_CELLS}};
    return true;
}

// Notes that path i is near a layer's solids. These bits are all of them, or else none.
AB_INLINE void note_near(ab_paths *paths, size_t i, const ab_layer *layer, abut_cell first,
                         window_bits bits) {
    bool whole = bits.solid == bits.full && !(paths->near >> i & 1);
    paths->windows[i] = (ab_window){layer, first, whole ? bits.solid : 0};
    paths->near |= (uint64_t)1 << i;
}

static AB_NOINLINE void survey_odd_span(ab_paths *paths, size_t i, const ab_layer *layer,
                                        ab_span span) {
    bool fits = is_small_and_inside(layer, span, AB_WINDOW_SIDE);
    window_bits bits = fits ? read_across_chunks(layer, span) : (window_bits){0};
    if (fits ? bits.solid != 0 : !span_is_clear(layer, span)) {
        note_near(paths, i, layer, span.first, bits);
    }
}

// Paths lie all over the map, so each waits for memory. Asking for all before reading any lets
// those waits overlap, and no branch depends on what comes back.
static void survey_layer(ab_paths *paths, const ab_layer *layer, abut_bounds bounds) {
    const path_frame frame = frame_for(layer, bounds);
    const bool by_cells = layer->grid.orthogonal && !layer_sprawls(layer);
    struct lookup {
        const ab_chunk *chunk;
        size_t path;
        ab_span span;
    } lookups[AB_MOST_PATHS], *end = lookups;
    for (size_t i = 0, count = paths->count; i < count; i++) {
        ab_span span;
        if (AB_RARELY(!by_cells ||
                      !span_of_path(&frame, paths->from[i], paths->deltas[i], &span))) {
            if (path_is_near(layer, bounds, paths->from[i], paths->deltas[i])) {
                note_near(paths, i, layer, (abut_cell){0}, (window_bits){0});
            }
        } else if (AB_RARELY(
                       !is_compact(span) ||
                       (layer->solid_beyond && !is_small_and_inside(layer, span, AB_WINDOW_SIDE)) ||
                       span.last.x - span.first.x >= AB_WINDOW_SIDE)) {
            survey_odd_span(paths, i, layer, span);
        } else {
            const ab_chunk *chunk = first_chunk(layer, span);
            if (chunk) {
                prefetch(&chunk->solid[within_chunk(span.first.y)]);
                if (!solids_are_full(layer)) {
                    prefetch(&chunk->full[within_chunk(span.first.y)]);
                }
                *end++ = (struct lookup){chunk, i, span};
            }
        }
    }
    uint64_t found = 0;
    while (end != lookups) {
        end--;
        found = 2 * found + any_solid_in(end->chunk, end->span);
    }
    for (; found; found &= found - 1) {
        const struct lookup *hit = &lookups[lowest_bit_64(found)];
        note_near(paths, hit->path, layer, hit->span.first,
                  read_compact(layer, hit->chunk, hit->span));
    }
}

void ab_survey_paths(const abut_map *map, abut_bounds bounds, ab_paths *paths) {
    paths->near = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        if (holds_solids(&map_layers(map)[i])) {
            survey_layer(paths, &map_layers(map)[i], bounds);
        }
    }
}
