// Writing cells. Everything that can fail happens before the first cell changes.
#include "base/bits.h"
#include "tiles/storage/edit_summary.h"

#include <string.h>

#define SOLIDITY_FLAGS (ABUT_CELL_SOLID | ABUT_CELL_PASSABLE)
#define FLIP_FLAGS                                                                                 \
    (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_TURN_120)

// Empty chunks are kept for a while, so that setting and clearing one cell allocates nothing.
enum { SPARE_CHUNKS = 16 };

// An edit that reaches no more chunks than this keeps their surveys on the stack.
enum { FEW_CHUNKS = 16 };

typedef struct row_bits {
    uint32_t used, solid, full;
} row_bits;

// The columns whose id and solidity flags are from `first` to `first + span`.
static uint32_t columns_like(const uint32_t *cells, uint32_t first, uint32_t span) {
    uint32_t bits = 0;
    for (size_t i = 0; i < CHUNK_SIDE; i++) {
        uint32_t alike = (cells[i] & (ABUT_CELL_ID | SOLIDITY_FLAGS)) - first <= span;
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

// For columns that share a run and their solidity flags.
static row_bits bits_of(const ab_run *run, uint32_t flags, uint32_t columns) {
    uint32_t solid = is_solid(run, flags) ? columns : 0;
    return (row_bits){columns, solid, run->kind->full && !run->kind->faces_off ? solid : 0};
}

// A row holds few runs of ids, so each is looked up once and all its cells are marked together.
static row_bits classify(const ab_layer *layer, const uint32_t *cells, uint32_t used) {
    row_bits bits = {0};
    const ab_run *last_run = (const ab_run *)layer->runs.items + layer->runs.count - 1;
    for (uint32_t left = used; left;) {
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

// Every id in a chunk lies from the bits that were never off to those that were ever on. If one run
// holds both, and no cell has a solidity of its own, all its tiles are alike. Otherwise null.
static const ab_run *sole_run(const ab_layer *layer, const ab_chunk *chunk) {
    const ab_run *run = layer_run(layer, chunk->ever_on);
    return !(chunk->ever_on & SOLIDITY_FLAGS) && run == layer_run(layer, ~chunk->ever_off) ? run
                                                                                           : NULL;
}

AB_INLINE uint32_t count_rows(const uint32_t *bits, size_t first, size_t last) {
    uint32_t count = 0;
    for (size_t row = first; row <= last; row++) {
        count += count_bits(bits[row]);
    }
    return count;
}

// Takes rows out of their layer's counts.
AB_INLINE void forget_rows(ab_layer *layer, const ab_chunk *chunk, size_t first, size_t last) {
    layer->cell_count -= count_rows(chunk->used, first, last);
    layer->solid_count -= count_rows(chunk->solid, first, last);
    layer->full_count -= count_rows(chunk->full, first, last);
}

// Works out which of the cells in use are solid and full, and counts them.
AB_INLINE void admit_rows(ab_layer *layer, ab_chunk *chunk, size_t first, size_t last) {
    const ab_run *run = chunk->varied ? sole_run(layer, chunk) : layer_run(layer, chunk->ever_on);
    uint32_t count = count_rows(chunk->used, first, last);
    layer->cell_count += count;
    if (run) {
        row_bits alike = bits_of(run, chunk->ever_on, UINT32_MAX);
        for (size_t row = first; row <= last; row++) {
            chunk->solid[row] = chunk->used[row] & alike.solid;
            chunk->full[row] = chunk->used[row] & alike.full;
        }
        layer->solid_count += count & alike.solid;
        layer->full_count += count & alike.full;
        return;
    }
    for (size_t row = first; row <= last; row++) {
        row_bits bits = classify(layer, chunk->cells[row], chunk->used[row]);
        chunk->solid[row] = bits.solid;
        chunk->full[row] = bits.full;
    }
    layer->solid_count += count_rows(chunk->solid, first, last);
    layer->full_count += count_rows(chunk->full, first, last);
}

void ab_classify_chunk(ab_layer *layer, ab_chunk *chunk) {
    forget_rows(layer, chunk, 0, CHUNK_MASK);
    admit_rows(layer, chunk, 0, CHUNK_MASK);
}

// `any` has the bits that are on in any value.
static abut_status check_values(const ab_layer *layer, const ab_patch *block, uint32_t any,
                                abut_error *error) {
    if ((any & ABUT_CELL_ID) <= layer->max_id && (any & SOLIDITY_FLAGS) != SOLIDITY_FLAGS) {
        return ABUT_OK;
    }
    size_t count = block->width * (size_t)(block->span.last.y - block->span.first.y + 1);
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

// Whether a chunk needs an array of cells to take these values.
static bool makes_varied(const ab_survey *survey, const ab_chunk *chunk) {
    return survey->any && (survey->any != survey->all || !(survey->any & ABUT_CELL_ID) ||
                           (chunk->ever_on && chunk->ever_on != survey->any));
}

// Makes sure that each value has a chunk that it may be written to. False if memory ran out.
static bool prepare_chunks(const abut_map *map, ab_layer *layer, const ab_patch *block) {
    ab_chunks *chunks = &layer->chunks;
    const ab_span span = block->chunks;
    size_t missing = 0;
    const ab_survey *survey = block->surveys;
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++, survey++) {
            ab_chunk *chunk = chunk_find(chunks, x, y);
            missing += !chunk && (survey->any & ABUT_CELL_ID);
            if (chunk &&
                !ab_chunk_own(chunks, &map->allocator, chunk, makes_varied(survey, chunk))) {
                return false;
            }
        }
    }
    if (missing && !ab_chunks_reserve(chunks, &map->allocator, chunks->sorted.count + missing)) {
        return false;
    }
    survey = block->surveys;
    for (int32_t y = span.first.y; missing && y <= span.last.y; y++) {
        for (int32_t x = span.first.x; x <= span.last.x; x++, survey++) {
            if ((survey->any & ABUT_CELL_ID) && !chunk_find(chunks, x, y) &&
                !ab_chunk_add(chunks, &map->allocator, x, y, makes_varied(survey, &ab_no_chunk))) {
                return false;
            }
        }
    }
    return true;
}

static bool own_chunk(const abut_map *map, ab_layer *layer, const ab_patch *block,
                      ab_chunk *chunk) {
    (void)block;
    return ab_chunk_own(&layer->chunks, &map->allocator, chunk, false);
}

static void copy_cells(ab_chunk *chunk, const ab_patch *block, ab_span part) {
    size_t bytes = (size_t)(part.last.x - part.first.x + 1) * sizeof(uint32_t);
    for (int32_t y = part.first.y; y <= part.last.y; y++) {
        uint32_t *row = &chunk->cells[within_chunk(y)][within_chunk(part.first.x)];
        if (block->values && bytes == sizeof chunk->cells[0]) {
            memcpy(row, patch_row(block, part.first.x, y), sizeof chunk->cells[0]); // Is inlined.
        } else if (block->values) {
            memcpy(row, patch_row(block, part.first.x, y), bytes);
        } else {
            memset(row, 0, bytes);
        }
        chunk->used[within_chunk(y)] = used_columns(chunk->cells[within_chunk(y)]);
    }
}

static bool write_chunk(const abut_map *map, ab_layer *layer, const ab_patch *block,
                        ab_chunk *chunk) {
    static const ab_survey zeros = {.all = UINT32_MAX};
    const ab_survey *survey = block->values ? patch_survey(block, chunk->x, chunk->y) : &zeros;
    ab_span part = span_common(block->span, chunk_span(chunk->x, chunk->y));
    size_t first = within_chunk(part.first.y), last = within_chunk(part.last.y);
    uint64_t cells_before = layer->cell_count;
    if (chunk->ever_on) {
        forget_rows(layer, chunk, first, last);
    }
    chunk->ever_on |= survey->any;
    chunk->ever_off |= ~survey->all;
    if (chunk->varied) {
        copy_cells(chunk, block, part);
    } else {
        uint32_t kept = ~chunk_columns(chunk->x, part.first.x, part.last.x);
        for (size_t row = first; row <= last; row++) {
            chunk->used[row] = (chunk->used[row] & kept) | survey->nonzero[row];
        }
    }
    admit_rows(layer, chunk, first, last);
    layer->revision = map->revision;
    ab_chunk_stamp(&layer->chunks, chunk, map->revision);
    layer->emptied_chunks += layer->cell_count < cells_before && chunk_is_empty(chunk);
    layer->extent = span_join(layer->extent, part);
    return true;
}

// Goes from chunk to chunk, so that clearing a vast range costs only what is in it.
AB_INLINE bool each_chunk(const abut_map *map, ab_layer *layer, const ab_patch *block,
                          bool (*visit)(const abut_map *, ab_layer *, const ab_patch *,
                                        ab_chunk *)) {
    int32_t left = block->chunks.first.x, right = block->chunks.last.x;
    int32_t x = left, y = block->chunks.first.y, bottom = block->chunks.last.y;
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

static abut_status write_patch(abut_map *map, ab_layer *layer, const ab_patch *block,
                               abut_error *error) {
    uint32_t any = block->values ? ab_survey_patch(block) : 0;
    abut_status status = block->values ? check_values(layer, block, any, error) : ABUT_OK;
    if (status != ABUT_OK) {
        return status;
    }
    if (!(block->values ? prepare_chunks(map, layer, block)
                        : each_chunk(map, layer, block, own_chunk))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
    }
    if (layer->awaits_flips && (any & FLIP_FLAGS)) {
        ab_admit_flips(layer);
    }
    map->revision++;
    each_chunk(map, layer, block, write_chunk);
    if (layer->emptied_chunks > SPARE_CHUNKS + layer->chunks.sorted.count / 2) {
        ab_drop_empty_chunks(map, layer);
    }
    return ABUT_OK;
}

abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error) {
    abut_status status = check_range(layer, range, values != NULL, error);
    if (status != ABUT_OK || range.width == 0 || range.height == 0) {
        return status;
    }
    ab_span span = {{range.x, range.y},
                    {range.x + (range.width - 1), range.y + (range.height - 1)}};
    ab_span chunks = {{chunk_of(span.first.x), chunk_of(span.first.y)},
                      {chunk_of(span.last.x), chunk_of(span.last.y)}};
    size_t count = values ? (size_t)range_of(chunks).width * (size_t)range_of(chunks).height : 0;
    ab_survey few[FEW_CHUNKS];
    ab_survey *surveys =
        count > FEW_CHUNKS ? ab_allocate(&map->allocator, count, sizeof *few) : few;
    if (!surveys) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "setting cells");
    }
    status = write_patch(map, layer,
                         &(ab_patch){span, values, (size_t)range.width, chunks, surveys}, error);
    if (surveys != few) {
        ab_release(&map->allocator, surveys, count, sizeof *few);
    }
    return status;
}

abut_status abut_map_set_cells(abut_map *map, abut_layer layer, abut_cell_range range,
                               const uint32_t *values, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer(map);
    }
    ab_span extent = found->extent;
    bool awaited_flips = found->awaits_flips;
    abut_status status = ab_write_cells(map, found, range, values, error);
    if (!span_is_within(found->extent, extent) || found->awaits_flips != awaited_flips) {
        ab_update_bounds(map, found);
    }
    return status;
}

abut_status abut_map_set_cell(abut_map *map, abut_layer layer, abut_cell cell, uint32_t value,
                              abut_error *error) {
    return abut_map_set_cells(map, layer, (abut_cell_range){cell.x, cell.y, 1, 1}, &value, error);
}
