// Saying what tile ids stand for.
#include "base/heap.h"
#include "tiles/place_tile.h"

#include <string.h>

static abut_status check_ids(const ab_layer *layer, uint32_t first, uint32_t last,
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

static bool holds_ids(const ab_chunk *chunk, uint32_t first, uint32_t last) {
    if (!chunk->varied) {
        return (chunk->ever_on & ABUT_CELL_ID) - first <= last - first && !chunk_is_empty(chunk);
    }
    // Every id lies from the bits that were never off to those that were ever on.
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

// Copies the shared chunks that refresh_ids() will write. False if memory ran out.
static bool own_ids(const abut_map *map, ab_layer *layer, uint32_t first, uint32_t last) {
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        ab_chunk *chunk = chunk_at(&layer->chunks, i);
        if (chunk_is_shared(chunk) && holds_ids(chunk, first, last) &&
            !ab_chunk_own(&layer->chunks, &map->allocator, chunk, false)) {
            return false;
        }
    }
    return true;
}

static void refresh_ids(abut_map *map, ab_layer *layer, uint32_t first, uint32_t last) {
    map->revision++;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        ab_chunk *chunk = chunk_at(&layer->chunks, i);
        if (holds_ids(chunk, first, last)) {
            ab_classify_chunk(layer, chunk);
            chunk_entries(&layer->chunks)[i].revision = layer->revision = map->revision;
        }
    }
}

static abut_status assign(abut_map *map, ab_layer *layer, uint32_t first, uint32_t last,
                          ab_kind *kind, bool solid, abut_error *error) {
    if (!own_ids(map, layer, first, last) ||
        !ab_runs_assign(&layer->runs, &map->allocator, first, last, kind, solid)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    refresh_ids(map, layer, first, last);
    return ABUT_OK;
}

static void widen_reach(ab_layer *layer, abut_bounds reach) {
    layer->reach = bounds_join(layer->reach, reach);
    layer->overhangs = layer->reach.min.x < 0 || layer->reach.min.y < 0 ||
                       layer->reach.max.x > layer->grid.size.x ||
                       layer->reach.max.y > layer->grid.size.y;
}

// Flips would mirror a sprawling tile far across its cell, so they count only once a cell has one.
void ab_admit_kind(ab_layer *layer, const ab_kind *kind) {
    layer->categories |= kind->category;
    if (!kind->has_shape || kind->full) {
        return;
    }
    abut_bounds plain = ab_kind_reach(layer, kind, false);
    bool waits = (layer->awaits_flips || layer->cell_count == 0) &&
                 reach_sprawls(layer, bounds_join(plain, bounds_at(vec(0, 0))));
    layer->awaits_flips |= waits;
    widen_reach(layer, waits ? plain : ab_kind_reach(layer, kind, true));
}

void ab_admit_flips(ab_layer *layer) {
    const ab_run *runs = layer->runs.items;
    for (size_t i = 0; layer->awaits_flips && i < layer->runs.count; i++) {
        if (runs[i].kind->has_shape && !runs[i].kind->full) {
            widen_reach(layer, ab_kind_reach(layer, runs[i].kind, true));
        }
    }
    layer->awaits_flips = false;
}

abut_status abut_map_define_tiles(abut_map *map, abut_layer layer, uint32_t first, uint32_t last,
                                  const abut_tile_desc *desc, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    abut_status status = found ? check_ids(found, first, last, error) : missing_layer(map);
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
    status = assign(map, found, first, last, kind, !desc->passable, error);
    if (status == ABUT_OK) {
        ab_admit_kind(found, kind);
        ab_update_bounds(map, found);
    }
    ab_kind_release(kind);
    return status;
}

abut_status abut_map_set_solid(abut_map *map, abut_layer layer, uint32_t first, uint32_t last,
                               bool solid, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    abut_status status = found ? check_ids(found, first, last, error) : missing_layer(map);
    return status != ABUT_OK ? status : assign(map, found, first, last, NULL, solid, error);
}

static bool id_before(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

// In rising order, no id has to shift the runs that the others have made. There must be room.
static void assign_passable(const abut_map *map, ab_layer *layer, uint32_t *ids, size_t count) {
    heap_sort(ids, count, sizeof *ids, id_before);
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
        return missing_layer(map);
    }
    if ((count > 0 && !ids) || count > ABUT_CELL_ID) {
        return ab_blame(error, ids ? ABUT_OVER_LIMIT : ABUT_BAD_ARGUMENT, "ids");
    }
    // The empty id may be listed, and changes nothing.
    for (size_t i = 0; i < count; i++) {
        abut_status status = ids[i] ? check_ids(found, ids[i], ids[i], error) : ABUT_OK;
        if (status != ABUT_OK) {
            return status;
        }
    }
    // With room for every split made first, none of the assignments can fail.
    uint32_t few[64];
    ab_array copy = AB_ARRAY_IN(few);
    bool fits = own_ids(map, found, 1, ABUT_CELL_ID) &&
                ab_array_reserve(&map->allocator, &found->runs, found->runs.count + 2 * count + 2,
                                 sizeof(ab_run)) &&
                ab_array_reserve(&map->allocator, &copy, count, sizeof *ids);
    if (!fits) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    ab_runs_assign(&found->runs, &map->allocator, 1, ABUT_CELL_ID, NULL, true);
    if (count > 0) {
        assign_passable(map, found, memcpy(copy.items, ids, count * sizeof *ids), count);
    }
    ab_array_free(&map->allocator, &copy, sizeof *ids);
    refresh_ids(map, found, 1, ABUT_CELL_ID);
    return ABUT_OK;
}
