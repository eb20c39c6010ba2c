// Reads each tileset's drawing options and described tiles, and sorts both tilesets and tiles by
// id. A tile's collision shapes are objects, which may use templates, which may name tilesets. So
// this file and objects.c are mutually recursive, by way of templates.c.
#include "load/tiled/read_tilesets.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/io/read_file.h"
#include "load/parse/number_attributes.h"
#include "load/tiled/external_files.h"
#include "load/tiled/objects.h"
#include "load/tiled/orientations.h"
#include "load/tiled/project_file.h"
#include "load/tiled/properties.h"

#include <stdlib.h>

// One <tile> element of a tileset.
typedef struct tile_entry {
    const doc_node *node;
    size_t order; // The element's position in the file, which breaks ties when sorting.
    uint32_t id;
} tile_entry;

static int compare(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int compare_first_ids(const void *left, const void *right) {
    const tileset_entry *a = left, *b = right;
    return a->first_id != b->first_id ? compare(a->first_id, b->first_id)
                                      : compare(a->order, b->order);
}

static int compare_local_ids(const void *left, const void *right) {
    const tile_entry *a = left, *b = right;
    return a->id != b->id ? compare(a->id, b->id) : compare(a->order, b->order);
}

// Reads the two named attributes as a size. Returns `fallback` unless both are positive.
static abut_vec read_size(load_state *load, const doc_node *node, const char *width,
                          const char *height, abut_vec fallback) {
    abut_vec size;
    size.x = ab_doc_integer(load, node, width, 0, -1); // Tiled writes -1 if the image is missing.
    size.y = ab_doc_integer(load, node, height, 0, -1);
    return size.x > 0 && size.y > 0 ? size : fallback;
}

static bool attribute_equals(const doc_node *node, const char *name, const char *value) {
    return strcmp(ab_doc_text(node, name, ""), value) == 0;
}

static void read_alignment(const doc_node *node, tiled_tileset *tileset) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (attribute_equals(node, "objectalignment", names[y][x])) {
                tileset->has_anchor = true;
                tileset->anchor = vec(x / 2.0, y / 2.0);
            }
        }
    }
}

static void note_image(load_state *load, const doc_node *owner) {
    ab_note_unread_file(load, owner, ab_doc_text(ab_doc_child(owner, "image"), "source", NULL));
}

// Reads one described tile. `size` is the tileset's tile size. `diamond` is the cell size of the
// tileset's isometric grid, or zero if it has none. The tile's shapes are projected onto that
// diamond, whose bounds sit in the image's bottom-left corner.
static model_tile read_tile(load_state *load, tile_entry entry, abut_vec size, abut_vec diamond) {
    const doc_node *node = entry.node;
    model_tile tile = {.location = node, .id = entry.id, .class_name = ab_tiled_class(node)};
    const doc_node *shapes = ab_doc_child(node, "objectgroup");
    tile.own_properties = ab_tiled_read_properties(load, node);
    // Early versions of the collision editor put the properties on the tile's group of shapes.
    tile.own_properties = ab_tiled_inherit_properties(load, node, tile.own_properties,
                                                      ab_tiled_read_properties(load, shapes));
    tile.properties =
        ab_tiled_add_defaults(load, node, tile.class_name, "tile", tile.own_properties);
    note_image(load, node);
    // In an image collection, each tile has its own image, and may use only a part of that image.
    size = read_size(load, ab_doc_child(node, "image"), "width", "height", size);
    tile.image_size = read_size(load, node, "width", "height", size);
    tiled_object_context context = {.projection.basis = basis_identity()};
    if (!vec_is_zero(diamond)) {
        context.projection = ab_tiled_isometric_projection(diamond, 1);
        context.projection.origin.y = tile.image_size.y - diamond.y;
    }
    tile.objects = ab_tiled_read_objects(load, shapes, &context, &tile.object_count);
    return tile;
}

static void read_tiles(load_state *load, const doc_node *root, tiled_tileset *tileset) {
    const doc_node *grid = ab_doc_child(root, "grid");
    abut_vec diamond = attribute_equals(grid, "orientation", "isometric")
                           ? read_size(load, grid, "width", "height", tileset->tile_size)
                           : vec(0, 0);
    size_t count = ab_doc_count(root, "tile");
    tile_entry *entries = ab_scratch_new(load, count, sizeof *entries);
    tileset->tiles = ab_scratch_new(load, count, sizeof *tileset->tiles);
    if (!entries || !tileset->tiles) {
        return;
    }
    const doc_node *node = ab_doc_child(root, "tile");
    for (size_t i = 0; i < count; i++, node = ab_doc_next(node)) {
        entries[i] = (tile_entry){node, i, (uint32_t)ab_doc_integer(load, node, "id", NAN, 0)};
    }
    qsort(entries, count, sizeof *entries, compare_local_ids);
    for (size_t i = 0; i < count && load_ok(load); i++) {
        // If several elements have the same id, only the last is read.
        if (i + 1 == count || entries[i + 1].id != entries[i].id) {
            tileset->tiles[tileset->tile_count++] =
                read_tile(load, entries[i], tileset->tile_size, diamond);
        }
    }
}

static void *read_tileset(load_state *load, const doc_node *root) {
    tiled_tileset *tileset = ab_scratch_new(load, 1, sizeof *tileset);
    if (tileset) {
        const doc_node *offset = ab_doc_child(root, "tileoffset");
        tileset->name = ab_doc_text(root, "name", "");
        tileset->tile_size = read_size(load, root, "tilewidth", "tileheight", vec(0, 0));
        tileset->offset.x = ab_doc_number(load, offset, "x", 0);
        tileset->offset.y = ab_doc_number(load, offset, "y", 0);
        tileset->fit_cell = attribute_equals(root, "tilerendersize", "grid");
        tileset->keep_aspect = attribute_equals(root, "fillmode", "preserve-aspect-fit");
        tileset->claimed_count = (uint32_t)ab_doc_integer(load, root, "tilecount", 0, 0);
        note_image(load, root);
        read_alignment(root, tileset);
        read_tiles(load, root, tileset);
    }
    return tileset;
}

tiled_tilesets ab_tiled_read_tilesets(load_state *load, const doc_node *owner) {
    size_t count = ab_doc_count(owner, "tileset");
    tileset_entry *entries = ab_scratch_new(load, count, sizeof *entries);
    const doc_node *node = ab_doc_child(owner, "tileset");
    for (size_t i = 0; i < count && load_ok(load); i++, node = ab_doc_next(node)) {
        uint32_t first_id = (uint32_t)ab_doc_integer(load, node, "firstgid", NAN, 1);
        if (first_id > ABUT_CELL_ID) {
            ab_load_fail(load, node, ABUT_OVER_LIMIT, "firstgid %u is past the limit of %u",
                         (unsigned)first_id, ABUT_CELL_ID);
        }
        const char *source = ab_doc_text(node, "source", NULL);
        entries[i] = (tileset_entry){
            node, i, first_id,
            source ? ab_tiled_read_external(load, node, source, "tileset", read_tileset)
                   : read_tileset(load, node)};
    }
    if (!load_ok(load) || count == 0) {
        return (tiled_tilesets){0};
    }
    qsort(entries, count, sizeof *entries, compare_first_ids);
    return (tiled_tilesets){entries, count};
}
