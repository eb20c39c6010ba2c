// The public calls that say what tile ids stand for: their shapes and their solidity. Each call
// edits the layer's runs of ids, then recomputes the bitsets of the chunks that hold those ids.
#include "tiles/define_tiles.h"

#include "base/heap.h"
#include "tiles/storage/edit.h"
#include "tiles/storage/layer_bounds.h"
#include "tiles/tile_reach.h"

#include <string.h>

abut_status ab_check_id_range(const ab_layer *layer, uint32_t first, uint32_t last,
                              abut_error *error) {
    if (first == 0 || first > last) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "ids %u to %u: a range starts at 1 or above and does not run backwards",
                       first, last);
    }
    if (last > layer->max_id) {
        return ab_fail(error, ABUT_UNKNOWN_TILE, "tile id %u is above the layer's highest, %u",
                       last, layer->max_id);
    }
    return ABUT_OK;
}

// Whether any cell of a chunk has an id from `first` to `last`.
static bool chunk_holds_ids(const ab_chunk *chunk, uint32_t first, uint32_t last) {
    if (!chunk->varied) {
        return (chunk->ever_on & ABUT_CELL_ID) - first <= last - first && !chunk_is_empty(chunk);
    }
    // Every id in the chunk is at least `~ever_off` and at most `ever_on`, which rules out most
    // chunks without reading their cells.
    if (first > (chunk->ever_on & ABUT_CELL_ID) || last < (~chunk->ever_off & ABUT_CELL_ID)) {
        return false;
    }
    uint32_t found = 0;
    for (int row = 0; row < CHUNK_SIDE; row++) {
        for (int column = 0; column < CHUNK_SIDE; column++) {
            found |= (chunk->cells[row][column] & ABUT_CELL_ID) - first <= last - first;
        }
    }
    return found;
}

// Makes a private copy of each shared chunk that reclassify_chunks_with_ids() will write. Returns
// false if memory ran out.
static bool unshare_chunks_with_ids(const abut_map *map, ab_layer *layer, uint32_t first,
                                    uint32_t last) {
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        ab_chunk *chunk = chunk_at(&layer->chunks, i);
        if (chunk_is_shared(chunk) && chunk_holds_ids(chunk, first, last) &&
            !ab_chunk_make_writable(&layer->chunks, &map->allocator, chunk, false)) {
            return false;
        }
    }
    return true;
}

static void reclassify_chunks_with_ids(abut_map *map, ab_layer *layer, uint32_t first,
                                       uint32_t last) {
    map->revision++;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        ab_chunk *chunk = chunk_at(&layer->chunks, i);
        if (chunk_holds_ids(chunk, first, last)) {
            ab_classify_chunk(layer, chunk);
            chunk_entries(&layer->chunks)[i].revision = layer->revision = map->revision;
        }
    }
}

static abut_status assign_id_range(abut_map *map, ab_layer *layer, uint32_t first, uint32_t last,
                                   ab_kind *kind, bool solid, abut_error *error) {
    if (!unshare_chunks_with_ids(map, layer, first, last) ||
        !ab_runs_assign(&layer->runs, &map->allocator, first, last, kind, solid)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    reclassify_chunks_with_ids(map, layer, first, last);
    return ABUT_OK;
}

abut_status abut_map_define_tiles(abut_map *map, abut_layer layer, uint32_t first, uint32_t last,
                                  const abut_tile_desc *desc, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    abut_status status =
        found ? ab_check_id_range(found, first, last, error) : missing_layer_status(map);
    if (status != ABUT_OK) {
        return status;
    }
    const abut_tile_desc plain = {0};
    abut_error cause;
    desc = desc ? desc : &plain;
    ab_kind *kind = ab_kind_create(desc, &found->grid, &map->allocator, &cause);
    if (!kind) {
        return ab_fail(error, cause.status, "tile %u: %s", first, cause.message);
    }
    status = assign_id_range(map, found, first, last, kind, !desc->passable, error);
    if (status == ABUT_OK) {
        ab_widen_layer_for_kind(found, kind);
        ab_update_layer_bounds(map, found);
    }
    ab_kind_release(kind);
    return status;
}

abut_status ab_define_each_tile(abut_map *map, ab_layer *layer, uint32_t first, uint32_t last,
                                ab_kind *const *kinds, abut_error *error) {
    // With room for a run for each id, and for a split at each end, no assignment can fail.
    if (!unshare_chunks_with_ids(map, layer, first, last) ||
        !ab_array_reserve(&map->allocator, &layer->runs, layer->runs.count + (last - first) + 4,
                          sizeof(ab_id_run))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    for (uint32_t id = first; id <= last; id++) {
        ab_runs_assign(&layer->runs, &map->allocator, id, id, kinds[id - first], true);
    }
    reclassify_chunks_with_ids(map, layer, first, last);
    for (uint32_t id = first; id <= last; id++) {
        ab_widen_layer_for_kind(layer, kinds[id - first]);
    }
    ab_update_layer_bounds(map, layer);
    return ABUT_OK;
}

abut_status abut_map_set_solid(abut_map *map, abut_layer layer, uint32_t first, uint32_t last,
                               bool solid, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    abut_status status =
        found ? ab_check_id_range(found, first, last, error) : missing_layer_status(map);
    return status != ABUT_OK ? status
                             : assign_id_range(map, found, first, last, NULL, solid, error);
}

static bool tile_id_before(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

// Makes the listed ids passable. The ids are sorted first, so that no id has to shift the runs that
// earlier ids made. The caller must have reserved room for the new runs.
static void make_ids_passable(const abut_map *map, ab_layer *layer, uint32_t *ids, size_t count) {
    heap_sort(ids, count, sizeof *ids, tile_id_before);
    for (size_t i = 0; i < count; i++) {
        if (ids[i]) {
            ab_runs_assign(&layer->runs, &map->allocator, ids[i], ids[i], NULL, false);
        }
    }
}

abut_status abut_map_set_solid_except(abut_map *map, abut_layer layer, const uint32_t *ids,
                                      size_t count, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer_status(map);
    }
    if ((count > 0 && !ids) || count > ABUT_CELL_ID) {
        return ab_blame(error, ids ? ABUT_OVER_LIMIT : ABUT_BAD_ARGUMENT, "ids");
    }
    // Id 0, the empty cell, may be listed and changes nothing.
    for (size_t i = 0; i < count; i++) {
        abut_status status = ids[i] ? ab_check_id_range(found, ids[i], ids[i], error) : ABUT_OK;
        if (status != ABUT_OK) {
            return status;
        }
    }
    // Each id can split a run in three. Reserving room for all the splits first means that none of
    // the assignments can fail.
    uint32_t few[64];
    ab_array copy = AB_ARRAY_IN(few);
    bool fits = unshare_chunks_with_ids(map, found, 1, ABUT_CELL_ID) &&
                ab_array_reserve(&map->allocator, &found->runs, found->runs.count + 2 * count + 2,
                                 sizeof(ab_id_run)) &&
                ab_array_reserve(&map->allocator, &copy, count, sizeof *ids);
    if (!fits) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    ab_runs_assign(&found->runs, &map->allocator, 1, ABUT_CELL_ID, NULL, true);
    if (count > 0) {
        make_ids_passable(map, found, memcpy(copy.items, ids, count * sizeof *ids), count);
    }
    ab_array_free(&map->allocator, &copy, sizeof *ids);
    reclassify_chunks_with_ids(map, found, 1, ABUT_CELL_ID);
    return ABUT_OK;
}
