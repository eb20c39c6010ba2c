// Tilesets: which global ids they own, and where their tiles are drawn.
#include "load/tiled/tiled.h"

#include <stdlib.h>

enum { TILE_COST = 8 }; // In copies; see ABUT_LOAD_MAX_COPIES.

typedef struct tileset_entry {
    const doc_node *node;
    size_t order;
    uint32_t first_id;
    tiled_tileset *tileset;
} tileset_entry;

typedef struct tile_entry {
    const doc_node *node;
    size_t order;
    uint32_t id;
} tile_entry;

static int compare(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int by_first_id(const void *left, const void *right) {
    const tileset_entry *a = left, *b = right;
    return a->first_id != b->first_id ? compare(a->first_id, b->first_id)
                                      : compare(a->order, b->order);
}

static int by_local_id(const void *left, const void *right) {
    const tile_entry *a = left, *b = right;
    return a->id != b->id ? compare(a->id, b->id) : compare(a->order, b->order);
}

static int id_against_tile(const void *id, const void *tile) {
    return compare(*(const uint32_t *)id, ((const model_tile *)tile)->id);
}

static abut_vec read_size(load_state *load, const doc_node *node, const char *width,
                          const char *height, abut_vec fallback) {
    abut_vec size;
    size.x = ab_doc_whole(load, node, width, 0, -1); // Tiled writes -1 for a lost image.
    size.y = ab_doc_whole(load, node, height, 0, -1);
    return size.x > 0 && size.y > 0 ? size : fallback;
}

static bool says(const doc_node *node, const char *name, const char *value) {
    return strcmp(ab_doc_text(node, name, ""), value) == 0;
}

static void read_alignment(const doc_node *node, tiled_tileset *tileset) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (says(node, "objectalignment", names[y][x])) {
                tileset->aligned = true;
                tileset->anchor = vec(x / 2.0, y / 2.0);
            }
        }
    }
}

// `diamond` is the size of an isometric grid, or zero. It stands on the image's bottom-left corner.
static model_tile read_tile(load_state *load, tile_entry entry, abut_vec size, abut_vec diamond) {
    const doc_node *node = entry.node;
    model_tile tile = {.place = node, .id = entry.id, .class_name = ab_tiled_class(node)};
    tile.properties = ab_tiled_read_properties(load, node);
    // A tile of a collection has an image of its own, or a part of one.
    size = read_size(load, ab_doc_child(node, "image"), "width", "height", size);
    tile.image_size = read_size(load, node, "width", "height", size);
    tiled_scene scene = {.projection.slant = frame_plain()};
    if (!vec_is_zero(diamond)) {
        scene.projection = ab_tiled_isometric(diamond, 1);
        scene.projection.origin.y = tile.image_size.y - diamond.y;
    }
    tile.objects =
        ab_tiled_read_objects(load, ab_doc_child(node, "objectgroup"), &scene, &tile.object_count);
    return tile;
}

static void read_tiles(load_state *load, const doc_node *root, tiled_tileset *tileset) {
    const doc_node *grid = ab_doc_child(root, "grid");
    abut_vec diamond = says(grid, "orientation", "isometric")
                           ? read_size(load, grid, "width", "height", tileset->tile_size)
                           : vec(0, 0);
    size_t count = ab_doc_count(root, "tile");
    tile_entry *entries = ab_load_new(load, count, sizeof *entries);
    tileset->tiles = ab_load_new(load, count, sizeof *tileset->tiles);
    if (!entries || !tileset->tiles) {
        return;
    }
    const doc_node *node = ab_doc_child(root, "tile");
    for (size_t i = 0; i < count; i++, node = ab_doc_next(node)) {
        entries[i] = (tile_entry){node, i, (uint32_t)ab_doc_whole(load, node, "id", NAN, 0)};
    }
    qsort(entries, count, sizeof *entries, by_local_id);
    for (size_t i = 0; i < count && load_ok(load); i++) {
        if (i + 1 == count || entries[i + 1].id != entries[i].id) {
            tileset->tiles[tileset->tile_count++] =
                read_tile(load, entries[i], tileset->tile_size, diamond);
        }
    }
}

static void *read_tileset(load_state *load, const doc_node *root) {
    tiled_tileset *tileset = ab_load_new(load, 1, sizeof *tileset);
    if (tileset) {
        const doc_node *offset = ab_doc_child(root, "tileoffset");
        tileset->tile_size = read_size(load, root, "tilewidth", "tileheight", vec(0, 0));
        tileset->offset.x = ab_doc_number(load, offset, "x", 0);
        tileset->offset.y = ab_doc_number(load, offset, "y", 0);
        tileset->fit_cell = says(root, "tilerendersize", "grid");
        tileset->keep_aspect = says(root, "fillmode", "preserve-aspect-fit");
        tileset->claimed_count = (uint32_t)ab_doc_whole(load, root, "tilecount", 0, 0);
        read_alignment(root, tileset);
        read_tiles(load, root, tileset);
    }
    return tileset;
}

tiled_tilesets ab_tiled_read_tilesets(load_state *load, const doc_node *owner) {
    size_t count = ab_doc_count(owner, "tileset");
    tileset_entry *entries = ab_load_new(load, count, sizeof *entries);
    const doc_node *node = ab_doc_child(owner, "tileset");
    for (size_t i = 0; i < count && load_ok(load); i++, node = ab_doc_next(node)) {
        uint32_t first_id = (uint32_t)ab_doc_whole(load, node, "firstgid", NAN, 1);
        if (first_id > ABUT_CELL_ID) {
            ab_load_fail(load, node, ABUT_OVER_LIMIT, "firstgid %u is past the limit of %u",
                         (unsigned)first_id, ABUT_CELL_ID);
        }
        const char *source = ab_doc_text(node, "source", NULL);
        entries[i] =
            (tileset_entry){node, i, first_id,
                            source ? ab_tiled_open(load, node, source, "tileset", read_tileset)
                                   : read_tileset(load, node)};
    }
    if (!load_ok(load) || count == 0) {
        return (tiled_tilesets){0};
    }
    qsort(entries, count, sizeof *entries, by_first_id);
    return (tiled_tilesets){entries, count};
}

// A tileset owns the ids up to the next one's first, whatever count it claims.
tiled_cell ab_tiled_find_cell(tiled_tilesets tilesets, uint32_t gid) {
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
        return (tiled_cell){0};
    }
    const tileset_entry *entry = &tilesets.entries[low - 1];
    tiled_cell cell = {entry->tileset, id - entry->first_id, gid - id, NULL};
    cell.tile = bsearch(&cell.local_id, cell.tileset->tiles, cell.tileset->tile_count,
                        sizeof *cell.tile, id_against_tile);
    return cell;
}

static void place_tile(const tiled_tileset *tileset, const tiled_grid *grid, model_tile *tile) {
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

// The small rooms of a world may well share a large tileset.
static void count_reuse(load_state *load, const tileset_entry *entry, const model_palette *user) {
    const tiled_tileset *tileset = entry->tileset;
    uint64_t cost = 0;
    for (size_t i = 0; tileset->palette && i < tileset->tile_count; i++) {
        const model_tile *tile = &tileset->tiles[i];
        cost += TILE_COST + ab_tiled_shapes_cost(tile) + ab_tiled_text_cost(tile->class_name) +
                ab_tiled_properties_cost(tile->properties);
    }
    load->room_copies += tileset->palette == user ? 0 : cost;
    ab_tiled_count_copies(load, entry->node, cost);
}

// Adds the tiles whose global ids are below `end_id`, and returns the new end of the list.
static model_tile **add_tiles(load_state *load, const tileset_entry *entry, uint32_t end_id,
                              const tiled_grid *grid, model_palette *palette, model_tile **next) {
    tiled_tileset *tileset = entry->tileset;
    tileset->palette = palette;
    tileset->first_id = entry->first_id;
    uint32_t counted_end = entry->first_id + tileset->claimed_count;
    raise_highest_id(palette, (counted_end < end_id ? counted_end : end_id) - 1);
    for (size_t i = 0; i < tileset->tile_count && load_ok(load); i++) {
        uint32_t id = entry->first_id + tileset->tiles[i].id;
        model_tile *tile = id < end_id ? ab_load_new(load, 1, sizeof *tile) : NULL;
        if (tile) {
            *tile = tileset->tiles[i];
            tile->id = id;
            place_tile(tileset, grid, tile);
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
