// Resolves a gid with two binary searches: one for the tileset, and one for the tile within it.
#include "load/tiled/global_ids.h"

#include <stdlib.h>

static int compare_id_with_tile(const void *id, const void *tile) {
    uint32_t a = *(const uint32_t *)id, b = ((const model_tile *)tile)->id;
    return (a > b) - (a < b);
}

tiled_tile_ref ab_tiled_resolve_gid(tiled_tilesets tilesets, uint32_t gid) {
    // ABUT_CELL_TURN_120 is the lowest flag, so the remainder is the id without flags.
    uint32_t id = gid % ABUT_CELL_TURN_120;
    size_t low = 0, high = tilesets.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tilesets.entries[middle].first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0 || id > ABUT_CELL_ID) {
        return (tiled_tile_ref){0};
    }
    const tileset_entry *entry = &tilesets.entries[low - 1];
    tiled_tile_ref found = {entry->tileset, id - entry->first_id, gid - id, NULL};
    found.tile = bsearch(&found.local_id, found.tileset->tiles, found.tileset->tile_count,
                         sizeof *found.tile, compare_id_with_tile);
    return found;
}
