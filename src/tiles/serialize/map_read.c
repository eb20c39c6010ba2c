// Reads a map from untrusted bytes. The map is built by the same functions that build any other
// map, so the bytes must pass all of their checks.
#include "tiles/serialize/map_bytes.h"

#include "base/bits.h"
#include "shape/shape_bytes.h"
#include "tiles/storage/edit.h"
#include "tiles/storage/layer_bounds.h"
#include "tiles/tile_reach.h"

enum { LEAST_ID_RUN_BYTES = 6, LEAST_CHUNK_BYTES = 12 + 4 * CHUNK_SIDE };

// The limit on a stored reach. The limit is above the reach of the largest tile when a diagonal
// flip stretches it in the flattest cell.
#define LONGEST_STORED_REACH 1e50

static abut_shape get_tile_pieces(ab_reader *in, const abut_allocator *allocator) {
    abut_shape shape = ab_get_shape(in, allocator);
    for (size_t i = 0; i < abut_shape_piece_count(&shape); i++) {
        reader_require(in, abut_shape_piece(&shape, i).count <= ABUT_INLINE_VERTICES,
                       "a tile's piece has too many vertices");
    }
    return shape;
}

// Reads a kind, whose fill byte has been read already. Returns null on failure.
static ab_kind *get_tile_kind(ab_reader *in, const abut_map *map, const ab_layer *layer,
                              uint32_t fill) {
    abut_tile_desc desc = {.shapeless = fill == TILE_FILL_NOTHING};
    desc.faces_off = get_u8(in);
    desc.category = get_u32(in);
    reader_require(in, desc.category != 0, "a tile has no category");
    desc.user = get_u64(in);
    desc.size = ab_get_vec(in);
    desc.shift = ab_get_vec(in);
    reader_require(in,
                   fill != TILE_FILL_CELL || (vec_is_zero(desc.size) && vec_is_zero(desc.shift)),
                   "a tile that fills its cell has a size or a shift");
    abut_shape pieces =
        fill == TILE_FILL_PIECES ? get_tile_pieces(in, &map->allocator) : (abut_shape){0};
    ab_kind *kind = NULL;
    if (reader_ok(in)) {
        abut_error cause = {0};
        kind = ab_kind_of_pieces(&desc, fill == TILE_FILL_PIECES ? &pieces : NULL, &layer->grid,
                                 &map->allocator, &cause);
        ab_reader_require_ok(in, cause.status, &cause);
    }
    abut_shape_release(&pieces);
    return kind;
}

// Each run is assigned every id from its first upwards. The next run then overwrites the ids from
// its own first upwards.
static void get_id_runs(ab_reader *in, const abut_map *map, ab_layer *layer) {
    uint32_t count = ab_get_count(in, layer->max_id, LEAST_ID_RUN_BYTES), previous = 0;
    reader_require(in, count > 0, "a layer has no tiles");
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        uint32_t first = get_u32(in);
        reader_require(in, i > 0 ? first > previous && first <= layer->max_id : first == 1,
                       "a run of tile ids is out of order");
        bool solid = ab_get_flags(in, 1);
        uint32_t fill = ab_get_flags(in, 2);
        reader_require(in, i > 0 || fill != TILE_FILL_AS_BEFORE,
                       "the first run of ids has no tile");
        ab_kind *kind = fill == TILE_FILL_AS_BEFORE ? NULL : get_tile_kind(in, map, layer, fill);
        if (reader_ok(in)) {
            reader_require_memory(in, ab_runs_assign(&layer->runs, &map->allocator, first,
                                                     ABUT_CELL_ID, kind, solid));
        }
        if (kind) {
            ab_widen_layer_for_kind(layer, kind);
            ab_kind_release(kind);
        }
        previous = first;
    }
}

// Reads one chunk: for each row, a word with a bit for each used column, then those cells' values.
static void get_chunk_cells(ab_reader *in, abut_map *map, ab_layer *layer, abut_cell coordinates) {
    uint32_t cells[CHUNK_SIDE * CHUNK_SIDE] = {0};
    ab_span whole = chunk_span(coordinates.x, coordinates.y), used = AB_NO_CELLS;
    for (int32_t row = 0; row < CHUNK_SIDE; row++) {
        uint32_t columns = get_u32(in);
        if (columns) {
            int32_t x = whole.first.x, y = whole.first.y + row;
            used = span_join(
                used, (ab_span){{x + lowest_bit(columns), y}, {x + highest_bit(columns), y}});
        }
        for (; columns; columns &= columns - 1) {
            uint32_t value = get_u32(in);
            reader_require(in, value & ABUT_CELL_ID, "a cell that is in use is empty");
            cells[row * CHUNK_SIDE + lowest_bit(columns)] = value;
        }
    }
    if (!reader_require(in, !span_is_empty(used), "a chunk is empty")) {
        return;
    }
    // Pack the used rectangle at the start of `cells`, row by row, as ab_write_cells() expects.
    abut_cell_range range = span_to_range(used);
    const uint32_t *corner = cells + within_chunk(range.y) * CHUNK_SIDE + within_chunk(range.x);
    size_t width = (size_t)range.width;
    for (size_t row = 0; row < (size_t)range.height; row++) {
        memmove(cells + row * width, corner + row * CHUNK_SIDE, width * sizeof *cells);
    }
    abut_error cause;
    ab_reader_require_ok(in, ab_write_cells(map, layer, range, cells, &cause), &cause);
}

static void get_chunks(ab_reader *in, abut_map *map, ab_layer *layer) {
    uint32_t count = ab_get_count(in, ABUT_MAX_CELL, LEAST_CHUNK_BYTES);
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        abut_cell coordinates = get_cell(in);
        ab_span allowed = chunks_under(layer->limits);
        reader_require(in, span_holds(allowed, coordinates), "a chunk is outside its layer");
        if (reader_require(in,
                           i == 0 || chunk_before(chunk_at(&layer->chunks, i - 1), coordinates.x,
                                                  coordinates.y),
                           "a chunk is out of order")) {
            get_chunk_cells(in, map, layer, coordinates);
        }
    }
}

static bool span_covers(ab_span outer, ab_span inner) {
    return span_is_empty(inner) ||
           (span_holds(outer, inner.first) && span_holds(outer, inner.last));
}

// Reads the layer's flags, categories, reach and extent. Past edits can leave these wider than the
// present tiles and cells need, but a stored value that is narrower is refused.
static void get_layer_history(ab_reader *in, ab_layer *layer) {
    uint32_t flags = ab_get_flags(in, 2);
    if (flags & 2) {
        layer->reach_omits_flips = true;
    } else {
        ab_widen_reach_for_flips(layer);
    }
    layer->overhangs |= flags & 1;
    uint32_t categories = get_u32(in);
    reader_require(in, !(layer->categories & ~categories), "a layer lacks the category of a tile");
    abut_bounds reach;
    reach.min = ab_get_vec(in);
    reach.max = ab_get_vec(in);
    abut_bounds joined = bounds_join(reach, layer->reach);
    reader_require(in,
                   vec_equal(joined.min, reach.min) && vec_equal(joined.max, reach.max) &&
                       bounds_magnitude(reach) <= LONGEST_STORED_REACH,
                   "a layer's reach does not fit its tiles");
    ab_span extent;
    extent.first = get_cell(in);
    extent.last = get_cell(in);
    if (reader_require(in, span_covers(extent, layer->extent) && span_covers(layer->limits, extent),
                       "a layer's extent does not fit its cells")) {
        layer->categories = categories;
        layer->reach = reach;
        layer->extent = span_is_empty(extent) ? AB_NO_CELLS : extent;
    }
}

abut_layer ab_get_layer(ab_reader *in, abut_map *map) {
    abut_layer_desc desc = {0};
    desc.cell_size = ab_get_vec(in);
    desc.offset = ab_get_vec(in);
    desc.basis_x = ab_get_vec(in);
    desc.basis_y = ab_get_vec(in);
    desc.width = ab_get_i32(in, ABUT_MAX_CELL);
    desc.height = ab_get_i32(in, ABUT_MAX_CELL);
    desc.max_id = get_u32(in);
    reader_require(in, desc.max_id != 0, "a layer has no ids");
    desc.solid_beyond = get_u8(in);
    desc.stagger = (abut_stagger)get_u8(in);
    desc.hex_turns = ab_get_flags(in, 1);
    if (!reader_ok(in)) {
        return 0;
    }
    abut_error cause;
    if (!abut_map_add_layer(map, &desc, &cause)) {
        ab_reader_require_ok(in, cause.status, &cause);
        return 0;
    }
    ab_layer *layer = &map_layers(map)[map->layers.count - 1];
    get_id_runs(in, map, layer);
    get_chunks(in, map, layer);
    get_layer_history(in, layer);
    if (reader_ok(in)) {
        ab_update_layer_bounds(map, layer);
    }
    return layer->number;
}

void ab_get_map(ab_reader *in, abut_map *map) {
    uint32_t count = ab_get_count(in, ABUT_MAX_LAYERS, LEAST_LAYER_BYTES);
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        abut_layer number = get_u32(in);
        if (reader_require(in, number > map->last_number, "a layer's number is out of order")) {
            map->last_number = number - 1;
            ab_get_layer(in, map);
        }
    }
    abut_layer last = get_u32(in);
    if (reader_require(in, last >= map->last_number, "the last layer number is below one in use")) {
        map->last_number = last;
    }
}
