// Makes a described tile of each IntGrid value. A tileset lists its tiles under each tag, so tags
// and custom data are first collected and sorted by tile.
#include "load/ldtk/palettes.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/parse/add_nodes.h"
#include "load/parse/json_properties.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"

#include <stdio.h>

// Gives the definition an empty palette if it has none. Returns whether a palette was created,
// which the caller must then fill.
static bool create_palette_once(load_state *load, ldtk_definition *definition) {
    if (definition->palette) {
        return false;
    }
    definition->palette = ab_scratch_new(load, 1, sizeof *definition->palette);
    if (definition->palette) {
        *definition->palette =
            (model_palette){.lowest_id = 1, .highest_id = 1, .tags_are_classes = true};
    }
    return definition->palette;
}

static void add_tile(load_state *load, model_palette *palette, model_tile described, double side) {
    model_tile *tile = ab_scratch_new(load, 1, sizeof *tile);
    if (tile) {
        *tile = described;
        tile->image_size = tile->box = vec(side, side);
        tile->scale = vec(1, 1);
        tile->next = palette->tiles;
        palette->tiles = tile;
        palette->tile_count++;
        palette->highest_id = tile->id > palette->highest_id ? tile->id : palette->highest_id;
    }
}

model_palette *ab_ldtk_intgrid_palette(load_state *load, ldtk_definition *layer) {
    if (!create_palette_once(load, layer)) {
        return layer->palette;
    }
    layer->palette->first_code = 1;
    layer->palette->last_code = ABUT_CELL_ID;
    json_t *values = ab_json_list(load, layer->node, "intGridValues");
    ldtk_definitions groups =
        ab_ldtk_read_definitions(load, layer->node, "intGridValuesGroups", "group");
    double side = ab_doc_integer(load, layer->node, "gridSize", 16, 1);
    for (size_t i = 0; i < json_array_size(values) && load_ok(load); i++) {
        json_t *value = json_array_get(values, i);
        model_tile tile = {.location =
                               ab_json_node(load, layer->node, "value", value, "identifier")};
        // Old files have no "value", and number the values by their position in the list.
        tile.id = (uint32_t)ab_doc_integer(load, tile.location, "value", (double)i + 1, 1);
        tile.class_name = ab_doc_text(tile.location, "identifier", NULL);
        if (tile.id > ABUT_CELL_ID) {
            ab_load_fail(load, tile.location, ABUT_OVER_LIMIT, "it is past the limit of %u",
                         ABUT_CELL_ID);
        }
        const ldtk_definition *group =
            ab_ldtk_find_definition(groups, json_object_get(value, "groupUid"));
        const char *tag = group ? ab_doc_text(group->node, "identifier", NULL) : NULL;
        load_buffer properties = {0};
        if (tag) {
            ab_add_json_property(load, &properties, tag, json_true());
        }
        tile.properties = ab_finish_properties(load, &properties);
        add_tile(load, layer->palette, tile, side);
    }
    return layer->palette;
}

// One tag of a tile, or else the tile's custom data.
typedef struct tile_annotation {
    uint32_t id;
    size_t order;    // Grows in file order, and breaks ties when sorting.
    const char *tag; // Null for custom data.
    json_t *data;
} tile_annotation;

static int compare_annotations(const void *left, const void *right) {
    const tile_annotation *a = left, *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void add_annotation(load_state *load, const doc_node *tileset, load_buffer *annotations,
                           const json_t *id, tile_annotation annotation) {
    int32_t local = 0;
    if (!json_to_int32(id, 0, ABUT_CELL_ID - 1, &local) ||
        (!annotation.tag && !json_is_string(annotation.data))) {
        ab_load_fail(load, tileset, ABUT_BAD_DATA,
                     "a tag or custom data lacks a tile id or a text");
        return;
    }
    annotation.id = (uint32_t)local + 1;
    annotation.order = annotations->size;
    ab_buffer_add(load, annotations, &annotation, sizeof annotation);
}

static void list_annotations(load_state *load, const doc_node *tileset, load_buffer *annotations) {
    json_t *tags = ab_json_list(load, tileset, "enumTags");
    for (size_t i = 0; i < json_array_size(tags) && load_ok(load); i++) {
        const doc_node *tag =
            ab_json_node(load, tileset, "tag", json_array_get(tags, i), "enumValueId");
        json_t *ids = ab_json_list(load, tag, "tileIds");
        tile_annotation annotation = {.tag = ab_doc_text(tag, "enumValueId", NULL)};
        for (size_t j = 0; j < json_array_size(ids) && load_ok(load); j++) {
            add_annotation(load, tag, annotations, json_array_get(ids, j), annotation);
        }
    }
    json_t *custom = ab_json_list(load, tileset, "customData");
    for (size_t i = 0; i < json_array_size(custom) && load_ok(load); i++) {
        json_t *entry = json_array_get(custom, i);
        add_annotation(load, tileset, annotations, json_object_get(entry, "tileId"),
                       (tile_annotation){.data = json_object_get(entry, "data")});
    }
}

// Adds a tile's custom data, which is free text, as the property "data". If the text is a JSON
// object, its members become properties too.
static void add_custom_data(load_state *load, load_buffer *properties, json_t *data) {
    ab_add_json_property(load, properties, "data", data);
    json_t *parsed = json_loads(json_string_value(data), 0, NULL);
    if (parsed && ab_json_hold(load, parsed) && json_is_object(parsed)) {
        ab_add_json_property(load, properties, "", parsed);
    }
}

// Adds a tile to the tileset's palette for each distinct id in the sorted annotations.
static void describe_tiles(load_state *load, ldtk_definition *tileset,
                           const tile_annotation *annotations, size_t count) {
    double side = ab_doc_integer(load, tileset->node, "tileGridSize", 16, 1);
    tileset->described_ids = ab_scratch_new(load, count, sizeof *tileset->described_ids);
    for (size_t i = 0; i < count && load_ok(load);) {
        // Messages need a node that names the tile. The node is added to a copy of the tileset's
        // node, since the original is const.
        doc_node tileset_copy = *tileset->node, *location = ab_doc_add(load, &tileset_copy, "tile");
        char number[16];
        snprintf(number, sizeof number, "%u", (unsigned)annotations[i].id - 1);
        ab_doc_set(load, location, "id", number);
        if (location) {
            location->parent = (doc_node *)tileset->node;
        }
        model_tile tile = {
            .location = location, .id = annotations[i].id, .class_name = annotations[i].tag};
        load_buffer properties = {0};
        for (; i < count && annotations[i].id == tile.id; i++) {
            if (annotations[i].tag) {
                ab_add_json_property(load, &properties, annotations[i].tag, json_true());
            } else {
                add_custom_data(load, &properties, annotations[i].data);
            }
        }
        tile.properties = ab_finish_properties(load, &properties);
        tileset->described_ids[tileset->palette->tile_count] = tile.id;
        add_tile(load, tileset->palette, tile, side);
    }
}

model_palette *ab_ldtk_tile_palette(load_state *load, ldtk_definition *tileset) {
    if (!create_palette_once(load, tileset)) {
        return tileset->palette;
    }
    double count = ab_doc_integer(load, tileset->node, "__cWid", 1, 0);
    count *= ab_doc_integer(load, tileset->node, "__cHei", 1, 0);
    tileset->palette->highest_id = (uint32_t)fmax(1, fmin(count, ABUT_CELL_ID));
    load_buffer annotations = {0};
    list_annotations(load, tileset->node, &annotations);
    if (annotations.size > 0) {
        qsort(annotations.data, annotations.size / sizeof(tile_annotation), sizeof(tile_annotation),
              compare_annotations);
        describe_tiles(load, tileset, (tile_annotation *)(void *)annotations.data,
                       annotations.size / sizeof(tile_annotation));
    }
    ab_buffer_free(&load->desc.allocator, &annotations);
    return tileset->palette;
}

bool ab_ldtk_describes_tile(const ldtk_definition *tileset, uint32_t id) {
    return tileset->described_ids &&
           bsearch(&id, tileset->described_ids, tileset->palette->tile_count, sizeof id,
                   ab_compare_ids);
}
