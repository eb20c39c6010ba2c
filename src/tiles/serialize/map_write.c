// Writes a map as bytes, or hashes it. Empty chunks are left out and equal neighbouring runs are
// merged, so maps with the same content have the same hash, however they were edited.
#include "tiles/serialize/map_bytes.h"

#include "base/bits.h"
#include "shape/shape_bytes.h"
#include "tiles/map.h"

static void put_tile_kind(ab_writer *out, const ab_kind *kind) {
    bool has_pieces = kind->shape.form != FORM_NONE;
    uint32_t plain_fill = kind->has_shape ? TILE_FILL_CELL : TILE_FILL_NOTHING;
    put_u8(out, has_pieces ? TILE_FILL_PIECES : plain_fill);
    put_u8(out, kind->faces_off);
    put_u32(out, kind->category);
    put_u64(out, kind->user);
    put_vec(out, kind->own_size ? kind->size : vec(0, 0));
    put_vec(out, kind->shift);
    if (has_pieces) {
        ab_put_shape(out, &kind->shape);
    }
}

static bool repeats_kind(const ab_id_run *runs, size_t index) {
    return index > 0 && ab_kind_equal(runs[index].kind, runs[index - 1].kind);
}

static bool repeats_run(const ab_id_run *runs, size_t index) {
    return repeats_kind(runs, index) && runs[index].solid == runs[index - 1].solid;
}

static void put_id_runs(ab_writer *out, const ab_layer *layer) {
    const ab_id_run *runs = layer->runs.items;
    size_t end = id_run_index(&layer->runs, layer->max_id) + 1, count = 0;
    for (size_t i = 0; i < end; i++) {
        count += !repeats_run(runs, i);
    }
    put_count(out, count);
    for (size_t i = 0; i < end; i++) {
        if (repeats_run(runs, i)) {
            continue;
        }
        put_u32(out, runs[i].first);
        put_u8(out, runs[i].solid);
        if (repeats_kind(runs, i)) {
            put_u8(out, TILE_FILL_AS_BEFORE);
        } else {
            put_tile_kind(out, runs[i].kind);
        }
    }
}

static void put_chunk_cells(ab_writer *out, const ab_chunk *chunk) {
    for (int row = 0; row < CHUNK_SIDE; row++) {
        put_u32(out, chunk->used[row]);
        for (uint32_t left = chunk->used[row]; left; left &= left - 1) {
            put_u32(out, chunk_cell(chunk, (uint32_t)row, (uint32_t)lowest_bit(left)));
        }
    }
}

// The hash of a chunk's cells, which is cached until the chunk is next written. Threads that race
// to fill the cache store the same value.
static uint32_t hash_chunk_cells(ab_chunk *chunk) {
    uint32_t hash = atomic_load_explicit(&chunk->hash, memory_order_relaxed);
    if (hash == 0) {
        ab_writer cells = {.hashing = true};
        put_chunk_cells(&cells, chunk);
        hash = (uint32_t)(cells.hash >> 32);
        atomic_store_explicit(&chunk->hash, hash, memory_order_relaxed);
    }
    return hash;
}

static void put_chunks(ab_writer *out, const ab_chunks *chunks) {
    size_t count = 0;
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        count += !chunk_is_empty(chunk_at(chunks, i));
    }
    put_count(out, count);
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        ab_chunk *chunk = chunk_at(chunks, i);
        if (count < chunks->sorted.count && chunk_is_empty(chunk)) {
            continue;
        }
        put_cell(out, (abut_cell){chunk->x, chunk->y});
        if (out->hashing) {
            put_u32(out, hash_chunk_cells(chunk));
        } else {
            put_chunk_cells(out, chunk);
        }
    }
}

// Writes the fields that depend on a layer's past edits as well as on its content. They decide
// which route a query takes, so they are saved for a restored map to take the same routes.
static void put_layer_history(ab_writer *out, const ab_layer *layer) {
    put_u8(out, (uint8_t)(layer->overhangs | layer->reach_omits_flips << 1));
    put_u32(out, layer->categories);
    put_vec(out, layer->reach.min);
    put_vec(out, layer->reach.max);
    put_cell(out, layer->extent.first);
    put_cell(out, layer->extent.last);
}

void ab_put_layer(ab_writer *out, const ab_layer *layer) {
    put_vec(out, layer->grid.size);
    put_vec(out, layer->grid.offset);
    put_vec(out, layer->grid.basis.x);
    put_vec(out, layer->grid.basis.y);
    put_i32(out, layer->finite ? layer->limits.last.x + 1 : 0);
    put_i32(out, layer->finite ? layer->limits.last.y + 1 : 0);
    put_u32(out, layer->max_id);
    put_u8(out, layer->solid_beyond);
    put_u8(out, (uint32_t)layer->grid.stagger);
    put_u8(out, layer->hex_turns);
    put_id_runs(out, layer);
    put_chunks(out, &layer->chunks);
    if (!out->hashing) {
        put_layer_history(out, layer);
    }
}

void ab_put_map(ab_writer *out, const abut_map *map) {
    put_count(out, map->layers.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        put_u32(out, map_layers(map)[i].number);
        ab_put_layer(out, &map_layers(map)[i]);
    }
    put_u32(out, map->last_number);
}
