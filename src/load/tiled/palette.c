// Copies each described tile out of its tileset, and works out where the tile's image lies in a
// cell of the map's grid.
#include "load/tiled/palette.h"

#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/solid/names.h"

// The cost of copying one tile, towards ABUT_LOAD_MAX_COPIES.
enum { TILE_COST = 8 };

// Sets a tile's `box`, `scale` and `shift` to match where Tiled draws its image in a cell.
static void fit_tile_to_grid(const tiled_tileset *tileset, const tiled_grid *grid,
                             model_tile *tile) {
    tile->image_size = vec_is_zero(tile->image_size) ? grid->tile_size : tile->image_size;
    tile->box = tileset->fit_cell ? grid->tile_size : tile->image_size;
    tile->scale = vec(tile->box.x / tile->image_size.x, tile->box.y / tile->image_size.y);
    if (tileset->keep_aspect) {
        tile->scale.x = tile->scale.y = lesser(tile->scale.x, tile->scale.y);
    }
    tile->shift = vec_add(grid->image_shift, vec(tileset->offset.x * tile->scale.x,
                                                 tileset->offset.y * tile->scale.y));
}

static void raise_highest_id(model_palette *palette, uint32_t id) {
    palette->highest_id = id > palette->highest_id ? id : palette->highest_id;
}

// Counts the copies that are made when a tileset is used again. Its first use is free. The small
// maps of a world often share one large tileset, so reuse by a different map is exempt from the
// lower limit for small files.
static void count_reuse(load_state *load, const tileset_entry *entry,
                        const model_palette *palette) {
    const tiled_tileset *tileset = entry->tileset;
    uint64_t cost = 0;
    for (size_t i = 0; tileset->palette && i < tileset->tile_count; i++) {
        const model_tile *tile = &tileset->tiles[i];
        cost += TILE_COST + ab_tile_shapes_copy_cost(tile) + ab_text_copy_cost(tile->class_name) +
                ab_properties_copy_cost(tile->properties);
    }
    load->shared_tileset_copies += tileset->palette == palette ? 0 : cost;
    ab_count_copies(load, entry->node, cost);
}

// Appends the tileset's described tiles whose global ids are below `end_id` at the link `next`.
// Returns the list's new last link.
static model_tile **add_tiles(load_state *load, const tileset_entry *entry, uint32_t end_id,
                              const tiled_grid *grid, model_palette *palette, model_tile **next) {
    tiled_tileset *tileset = entry->tileset;
    tileset->palette = palette;
    tileset->first_id = entry->first_id;
    if (ab_read_name(tileset->name).sense == SENSE_COLLISION) {
        palette->first_code = entry->first_id;
        palette->last_code = end_id - 1;
    }
    uint32_t claimed_end = entry->first_id + tileset->claimed_count;
    raise_highest_id(palette, (claimed_end < end_id ? claimed_end : end_id) - 1);
    for (size_t i = 0; i < tileset->tile_count && load_ok(load); i++) {
        uint32_t id = entry->first_id + tileset->tiles[i].id;
        model_tile *tile = id < end_id ? ab_scratch_new(load, 1, sizeof *tile) : NULL;
        if (tile) {
            *tile = tileset->tiles[i];
            tile->id = id;
            fit_tile_to_grid(tileset, grid, tile);
            raise_highest_id(palette, id);
            palette->tile_count++;
            *next = tile;
            next = &tile->next;
        }
    }
    return next;
}

void ab_tiled_fill_palette(load_state *load, tiled_tilesets tilesets, const tiled_grid *grid,
                           model_palette *palette) {
    const tileset_entry *entries = tilesets.entries;
    palette->lowest_id = tilesets.count > 0 ? entries[0].first_id : 0;
    model_tile **next = &palette->tiles;
    for (size_t i = 0; i < tilesets.count && load_ok(load); i++) {
        uint32_t end_id = i + 1 < tilesets.count ? entries[i + 1].first_id : ABUT_CELL_ID + 1;
        count_reuse(load, &entries[i], palette);
        next = add_tiles(load, &entries[i], end_id, grid, palette, next);
    }
}
