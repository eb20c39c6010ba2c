// Writing cells. Everything that can fail happens before the first cell changes.
#include "base/bits.h"
#include "tiles/map.h"

#include <string.h>

#define SOLIDITY_FLAGS (ABUT_CELL_SOLID | ABUT_CELL_PASSABLE)

// Empty chunks are kept for a while, so that setting and clearing one cell allocates nothing.
enum { SPARE_CHUNKS = 16 };

typedef struct row_bits {
    uint32_t used, solid, full;
} row_bits;

// A table lets a compiler turn the loop below into vector code, where a shift would not.
static const uint32_t column_bit[CHUNK_SIDE] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};

// The columns whose id and solidity flags are from `first` to `first + span`.
static uint32_t columns_like(const uint32_t *cells, uint32_t first, uint32_t span) {
    uint32_t bits = 0;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        uint32_t alike = (cells[i] & (ABUT_CELL_ID | SOLIDITY_FLAGS)) - first <= span;
        bits |= column_bit[i] & (0 - alike);
    }
    return bits;
}

static uint32_t used_columns(const uint32_t *cells) {
    uint32_t empty = 0;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        empty |= column_bit[i] & (0 - (uint32_t)((cells[i] & ABUT_CELL_ID) == 0));
    }
    return ~empty;
}

// For columns that share a run and their solidity flags.
static row_bits bits_of(const ab_run *run, uint32_t flags, uint32_t columns) {
    uint32_t solid = is_solid(run, flags) ? columns : 0;
    return (row_bits){columns, solid, run->kind->full && !run->kind->faces_off ? solid : 0};
}

// A row holds few runs of ids, so each is looked up once and all its cells are marked together.
static row_bits classify(const ab_layer *layer, const uint32_t *cells) {
    row_bits bits = {0};
    const ab_run *last_run = (const ab_run *)layer->runs.items + layer->runs.count - 1;
    for (uint32_t left = used_columns(cells); left;) {
        uint32_t value = cells[lowest_bit(left)], flags = value & SOLIDITY_FLAGS;
        const ab_run *run = layer_run(layer, value);
        uint32_t last = run < last_run ? run[1].first - 1 : ABUT_CELL_ID;
        row_bits alike =
            bits_of(run, flags, columns_like(cells, run->first | flags, last - run->first));
        bits.used |= alike.used;
        bits.solid |= alike.solid;
        bits.full |= alike.full;
        left &= ~alike.used;
    }
    return bits;
}

static void note_values(ab_chunk *chunk, uint32_t first, uint32_t last) {
    const uint32_t *cells = (const uint32_t *)chunk->cells;
    uint32_t on = 0, off = 0;
    for (size_t i = (size_t)first * CHUNK_SIDE; i < ((size_t)last + 1) * CHUNK_SIDE; i++) {
        uint32_t used = 0 - (uint32_t)((cells[i] & ABUT_CELL_ID) != 0);
        on |= cells[i] & used;
        off |= ~cells[i] & used;
    }
    chunk->ever_on |= on;
    chunk->ever_off |= off;
}

// Every id in a chunk lies from the bits that were never off to those that were ever on. If one run
// holds both, and no cell has a solidity of its own, all its tiles are alike. Otherwise null.
static const ab_run *sole_run(const ab_layer *layer, const ab_chunk *chunk) {
    const ab_run *run = layer_run(layer, chunk->ever_on);
    return !(chunk->ever_on & SOLIDITY_FLAGS) && run == layer_run(layer, ~chunk->ever_off) ? run
                                                                                           : NULL;
}

static uint32_t count_rows(const uint32_t *bits, uint32_t first, uint32_t last) {
    uint32_t count = 0;
    for (size_t row = first; row <= last; row++) {
        count += count_bits(bits[row]);
    }
    return count;
}

void ab_classify_rows(ab_layer *layer, ab_chunk *chunk, uint32_t first, uint32_t last) {
    layer->cell_count -= count_rows(chunk->used, first, last);
    layer->solid_count -= count_rows(chunk->solid, first, last);
    note_values(chunk, first, last);
    const ab_run *run = sole_run(layer, chunk);
    for (uint32_t row = first; row <= last; row++) {
        row_bits bits = run ? bits_of(run, 0, used_columns(chunk->cells[row]))
                            : classify(layer, chunk->cells[row]);
        chunk->used[row] = bits.used;
        chunk->solid[row] = bits.solid;
        chunk->full[row] = bits.full;
    }
    layer->cell_count += count_rows(chunk->used, first, last);
    layer->solid_count += count_rows(chunk->solid, first, last);
}

// A block of cells and their new values.
typedef struct patch {
    ab_span span;
    const uint32_t *values;
    size_t width;
} patch;

static const uint32_t *patch_row(const patch *block, int32_t x, int32_t y) {
    return block->values + (size_t)(y - block->span.first.y) * block->width +
           (size_t)(x - block->span.first.x);
}

static ab_span patch_in_chunk(const patch *block, int32_t x, int32_t y) {
    return span_common(block->span, chunk_span(x, y));
}

static abut_status check_values(const ab_layer *layer, const patch *block, size_t count,
                                abut_error *error) {
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= block->values[i];
    }
    if ((any & ABUT_CELL_ID) <= layer->max_id && (any & SOLIDITY_FLAGS) != SOLIDITY_FLAGS) {
        return ABUT_OK;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t id = block->values[i] & ABUT_CELL_ID;
        if (id <= layer->max_id && (block->values[i] & SOLIDITY_FLAGS) != SOLIDITY_FLAGS) {
            continue;
        }
        int32_t x = block->span.first.x + (int32_t)(i % block->width);
        int32_t y = block->span.first.y + (int32_t)(i / block->width);
        if (id > layer->max_id) {
            return ab_fail(error, ABUT_UNKNOWN_TILE,
                           "cell (%d, %d): tile id %u is above the layer's highest, %u", x, y, id,
                           layer->max_id);
        }
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "cell (%d, %d): %#x is marked both solid and passable", x, y,
                       block->values[i]);
    }
    return ABUT_OK;
}

static bool has_tiles(const patch *block, ab_span part) {
    for (int32_t y = part.first.y; y <= part.last.y; y++) {
        const uint32_t *row = patch_row(block, part.first.x, y);
        for (int32_t i = 0; i <= part.last.x - part.first.x; i++) {
            if (row[i] & ABUT_CELL_ID) {
                return true;
            }
        }
    }
    return false;
}

static bool add_chunks(abut_map *map, ab_layer *layer, const patch *block) {
    ab_span span = block->span;
    for (int32_t y = chunk_of(span.first.y); y <= chunk_of(span.last.y); y++) {
        for (int32_t x = chunk_of(span.first.x); x <= chunk_of(span.last.x); x++) {
            if (!chunk_find(&layer->chunks, x, y) &&
                has_tiles(block, patch_in_chunk(block, x, y)) &&
                !ab_chunk_add(&layer->chunks, &map->allocator, x, y)) {
                return false;
            }
        }
    }
    return true;
}

static bool own_chunk(const abut_map *map, ab_layer *layer, const patch *block, ab_chunk *chunk) {
    (void)block;
    return ab_chunk_own(&layer->chunks, &map->allocator, chunk);
}

static bool write_chunk(const abut_map *map, ab_layer *layer, const patch *block, ab_chunk *chunk) {
    ab_span part = patch_in_chunk(block, chunk->x, chunk->y);
    size_t bytes = (size_t)(part.last.x - part.first.x + 1) * sizeof(uint32_t);
    uint64_t cells_before = layer->cell_count;
    for (int32_t y = part.first.y; y <= part.last.y; y++) {
        uint32_t *row = &chunk->cells[within_chunk(y)][within_chunk(part.first.x)];
        if (block->values && bytes == sizeof chunk->cells[0]) {
            memcpy(row, patch_row(block, part.first.x, y), sizeof chunk->cells[0]); // Is inlined.
        } else if (block->values) {
            memcpy(row, patch_row(block, part.first.x, y), bytes);
        } else {
            memset(row, 0, bytes);
        }
    }
    ab_classify_rows(layer, chunk, within_chunk(part.first.y), within_chunk(part.last.y));
    layer->revision = map->revision;
    ab_chunk_stamp(&layer->chunks, chunk, map->revision);
    layer->emptied_chunks += layer->cell_count < cells_before && chunk_is_empty(chunk);
    layer->extent = span_join(layer->extent, part);
    return true;
}

// Goes from chunk to chunk, so that clearing a vast range costs only what is in it.
AB_INLINE bool each_chunk(const abut_map *map, ab_layer *layer, const patch *block,
                          bool (*visit)(const abut_map *, ab_layer *, const patch *, ab_chunk *)) {
    int32_t left = chunk_of(block->span.first.x), right = chunk_of(block->span.last.x);
    int32_t x = left, y = chunk_of(block->span.first.y), bottom = chunk_of(block->span.last.y);
    while (y <= bottom) {
        ab_chunk *chunk = chunk_find(&layer->chunks, x, y);
        if (!chunk && (x < right || y < bottom)) {
            chunk = ab_chunk_seek(&layer->chunks, x, y, 1);
        }
        if (!chunk || chunk->y > bottom) {
            break;
        }
        x = chunk->x < right ? higher(chunk->x + 1, left) : left;
        y = chunk->x < right ? chunk->y : chunk->y + 1;
        if (chunk->x >= left && chunk->x <= right && !visit(map, layer, block, chunk)) {
            return false;
        }
    }
    return true;
}

static abut_status check_range(const ab_layer *layer, abut_cell_range range, bool has_values,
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

static bool has_flips(const uint32_t *values, size_t count) {
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= values[i];
    }
    return any &
           (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120);
}

abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error) {
    abut_status status = check_range(layer, range, values != NULL, error);
    if (status != ABUT_OK || range.width == 0 || range.height == 0) {
        return status;
    }
    patch block = {
        {{range.x, range.y}, {range.x + (range.width - 1), range.y + (range.height - 1)}},
        values,
        (size_t)range.width};
    if (values) {
        status = check_values(layer, &block, block.width * (size_t)range.height, error);
        if (status == ABUT_OK && !add_chunks(map, layer, &block)) {
            status = ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
        }
    }
    if (status != ABUT_OK) {
        return status;
    }
    if (!each_chunk(map, layer, &block, own_chunk)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
    }
    if (values && layer->awaits_flips && has_flips(values, block.width * (size_t)range.height)) {
        ab_admit_flips(layer);
    }
    map->revision++;
    each_chunk(map, layer, &block, write_chunk);
    if (layer->emptied_chunks > SPARE_CHUNKS + layer->chunks.sorted.count / 2) {
        ab_drop_empty_chunks(map, layer);
    }
    return ABUT_OK;
}

abut_status abut_map_set_cells(abut_map *map, abut_layer layer, abut_cell_range range,
                               const uint32_t *values, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    return found ? ab_write_cells(map, found, range, values, error) : missing_layer(map);
}

abut_status abut_map_set_cell(abut_map *map, abut_layer layer, abut_cell cell, uint32_t value,
                              abut_error *error) {
    return abut_map_set_cells(map, layer, (abut_cell_range){cell.x, cell.y, 1, 1}, &value, error);
}
