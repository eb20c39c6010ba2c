// Tilesets: which global ids they own, and where their tiles are drawn.
#include "load/tiled.h"

#include "base/vec.h"

#include <stdlib.h>

typedef struct tileset_entry {
    const doc_node *node;
    size_t order;
    uint32_t first_id;
} tileset_entry;

// What a tileset says of all its tiles.
typedef struct tileset_style {
    abut_vec tile_size, offset;
    bool fit_cell, keep_aspect, isometric;
} tileset_style;

static int by_first_id(const void *left, const void *right) {
    const tileset_entry *a = left, *b = right;
    if (a->first_id != b->first_id) {
        return a->first_id < b->first_id ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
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

static tileset_style read_style(load_state *load, const doc_node *tileset, abut_vec cell_size) {
    const doc_node *offset = ab_doc_child(tileset, "tileoffset");
    tileset_style style = {
        .tile_size = read_size(load, tileset, "tilewidth", "tileheight", cell_size),
        .fit_cell = says(tileset, "tilerendersize", "grid"),
        .keep_aspect = says(tileset, "fillmode", "preserve-aspect-fit"),
        .isometric = says(ab_doc_child(tileset, "grid"), "orientation", "isometric"),
    };
    style.offset.x = ab_doc_number(load, offset, "x", 0);
    style.offset.y = ab_doc_number(load, offset, "y", 0);
    return style;
}

static void place_tile(load_state *load, const tileset_style *style, abut_vec cell_size,
                       model_tile *tile) {
    // A tile of a collection has an image of its own, or a part of one.
    const doc_node *image = ab_doc_child(tile->place, "image");
    abut_vec size = read_size(load, image, "width", "height", style->tile_size);
    tile->image_size = read_size(load, tile->place, "width", "height", size);
    tile->box = style->fit_cell ? cell_size : tile->image_size;
    tile->scale = vec(tile->box.x / tile->image_size.x, tile->box.y / tile->image_size.y);
    if (style->keep_aspect) {
        tile->scale.x = tile->scale.y = lesser(tile->scale.x, tile->scale.y);
    }
    tile->shift = vec(style->offset.x * tile->scale.x, style->offset.y * tile->scale.y);
}

static void read_tile_objects(load_state *load, const tileset_style *style, model_tile *tile) {
    tile->objects =
        ab_tiled_read_objects(load, ab_doc_child(tile->place, "objectgroup"), &tile->object_count);
    for (size_t i = 0; i < tile->object_count && style->isometric; i++) {
        tile->objects[i].fault = "shapes on an isometric grid are not supported";
    }
}

static void raise_highest_id(model_palette *palette, uint32_t id) {
    palette->highest_id = id > palette->highest_id ? id : palette->highest_id;
}

// Reads the tiles whose global ids are below `end_id`, and returns the new end of the list.
static model_tile **read_tileset(load_state *load, const tileset_entry *entry, uint32_t end_id,
                                 abut_vec cell_size, model_palette *palette, model_tile **next) {
    const char *source = ab_doc_text(entry->node, "source", NULL);
    const doc_node *tileset =
        source ? ab_doc_open_reference(load, entry->node, source, "tileset") : entry->node;
    tileset_style style = read_style(load, tileset, cell_size);
    uint32_t counted_end =
        entry->first_id + (uint32_t)ab_doc_whole(load, tileset, "tilecount", 0, 0);
    raise_highest_id(palette, (counted_end < end_id ? counted_end : end_id) - 1);

    const doc_node *node = ab_doc_child(tileset, "tile");
    for (; node && load_ok(load); node = ab_doc_next(node)) {
        uint32_t id = entry->first_id + (uint32_t)ab_doc_whole(load, node, "id", NAN, 0);
        model_tile *tile = id < end_id ? ab_load_new(load, 1, sizeof *tile) : NULL;
        if (tile) {
            *tile = (model_tile){.place = node, .id = id, .class_name = ab_tiled_class(node)};
            tile->properties = ab_tiled_read_properties(load, node);
            place_tile(load, &style, cell_size, tile);
            read_tile_objects(load, &style, tile);
            raise_highest_id(palette, id);
            palette->tile_count++;
            *next = tile;
            next = &tile->next;
        }
    }
    return next;
}

void ab_tiled_read_tilesets(load_state *load, const doc_node *map, abut_vec cell_size,
                            model_palette *palette) {
    size_t count = ab_doc_count(map, "tileset");
    tileset_entry *entries = ab_load_new(load, count, sizeof *entries);
    if (!entries || count == 0) {
        return;
    }
    const doc_node *node = ab_doc_child(map, "tileset");
    for (size_t i = 0; i < count; i++, node = ab_doc_next(node)) {
        uint32_t first_id = (uint32_t)ab_doc_whole(load, node, "firstgid", NAN, 1);
        if (first_id > ABUT_CELL_ID) {
            ab_load_fail(load, node, ABUT_OVER_LIMIT, "firstgid %u is past the limit of %u",
                         (unsigned)first_id, ABUT_CELL_ID);
        }
        entries[i] = (tileset_entry){node, i, first_id};
    }
    // A tileset owns the ids up to the next one's first, whatever count it claims.
    qsort(entries, count, sizeof *entries, by_first_id);
    palette->lowest_id = entries[0].first_id;
    model_tile **next = &palette->tiles;
    for (size_t i = 0; i < count && load_ok(load); i++) {
        uint32_t end_id = i + 1 < count ? entries[i + 1].first_id : ABUT_CELL_ID + 1;
        next = read_tileset(load, &entries[i], end_id, cell_size, palette, next);
    }
}
