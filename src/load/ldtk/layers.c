// Reads each layer according to its "__type". IntGrid values become cells, entities become
// rectangular objects, and lists of tiles are passed to tiles.c.
#include "load/ldtk/layers.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/ldtk/fields.h"
#include "load/ldtk/palettes.h"
#include "load/ldtk/tiles.h"
#include "load/parse/add_nodes.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"

#include <stdio.h>

static bool has_type(const doc_node *layer, const char *type) {
    return strcmp(ab_doc_text(layer, "__type", ""), type) == 0;
}

static const doc_node *layer_node(load_state *load, const doc_node *level, json_t *layer) {
    return ab_json_node(load, level, "LDtk layer", layer, "__identifier");
}

static abut_cell_range read_cell_range(load_state *load, const doc_node *layer) {
    abut_cell_range range = {0};
    range.width = ab_doc_integer(load, layer, "__cWid", NAN, 1);
    range.height = ab_doc_integer(load, layer, "__cHei", NAN, 1);
    return range;
}

static json_t *read_tile_list(load_state *load, const doc_node *layer) {
    return ab_json_list(load, layer, has_type(layer, "Tiles") ? "gridTiles" : "autoLayerTiles");
}

void ab_ldtk_count_cells(load_state *load, const doc_node *level) {
    json_t *layers = ab_json_list(load, level, "layerInstances");
    for (size_t i = 0; i < json_array_size(layers) && load_ok(load); i++) {
        const doc_node *layer = layer_node(load, level, json_array_get(layers, i));
        // An IntGrid that also has auto-layer tiles becomes two layers, so its cells count twice.
        int grids = has_type(layer, "IntGrid") + (json_array_size(read_tile_list(load, layer)) > 0);
        for (; grids > 0; grids--) {
            abut_cell_range range = read_cell_range(load, layer);
            ab_count_cells(load, layer, range.width, range.height);
        }
    }
}

// Stores an IntGrid value, plus `bias`, in the cell at `index`. `bias` is 1 for old files, whose
// values count from 0, and is otherwise 0.
static void set_intgrid_cell(load_state *load, const model_layer *layer, size_t index,
                             const json_t *value, int32_t bias) {
    int32_t whole = 0;
    if (!json_to_int32(value, -bias, (double)ABUT_CELL_ID - bias, &whole)) {
        size_t width = (size_t)layer->grid.width;
        ab_load_fail(load, layer->location, ABUT_BAD_DATA,
                     "cell (%zu, %zu): the value is not a whole number from 0 to %u", index % width,
                     index / width, ABUT_CELL_ID);
    }
    uint32_t id = layer->chunks->cells[index] = (uint32_t)(whole + bias);
    if (id > layer->palette->highest_id) {
        layer->palette->highest_id = id;
    }
}

// Reads an IntGrid layer. "intGridCsv" lists every cell. Old files have "intGrid" instead, which
// lists only the cells that are not empty.
static void read_intgrid(ldtk_reader *reader, model_layer model) {
    load_state *load = reader->load;
    const doc_node *node = model.location;
    abut_cell_range range = {0, 0, model.grid.width, model.grid.height};
    size_t count = (size_t)range.width * (size_t)range.height;
    json_t *dense = ab_json_list(load, node, "intGridCsv");
    json_t *sparse = dense ? NULL : ab_json_list(load, node, "intGrid");
    if (!dense && !sparse) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"intGridCsv\" is missing");
    } else if (dense && json_array_size(dense) != count) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"intGridCsv\" has %zu cells, but %d x %d is %zu",
                     json_array_size(dense), (int)range.width, (int)range.height, count);
    }
    model.kind = ABUT_LAYER_INTGRID;
    model.palette = ab_ldtk_intgrid_palette(
        load, ab_ldtk_definition_of(reader, reader->layers, node, "layerDefUid"));
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!ab_ldtk_add_cells(load, layer, range)) {
        return;
    }
    for (size_t i = 0; i < json_array_size(dense) && load_ok(load); i++) {
        set_intgrid_cell(load, layer, i, json_array_get(dense, i), 0);
    }
    for (size_t i = 0; i < json_array_size(sparse) && load_ok(load); i++) {
        const json_t *entry = json_array_get(sparse, i);
        int32_t index = 0;
        if (json_to_int32(json_object_get(entry, "coordId"), 0, (double)count - 1, &index)) {
            set_intgrid_cell(load, layer, (size_t)index, json_object_get(entry, "v"), 1);
        } else {
            ab_load_fail(load, node, ABUT_BAD_DATA,
                         "entry %zu of \"intGrid\" has no \"coordId\" in the layer", i + 1);
        }
    }
}

// Reads a member that is a pair of numbers, such as [8, 16]. A NaN fallback makes it required.
static abut_vec read_pair(load_state *load, const doc_node *node, const char *key,
                          abut_vec fallback) {
    const json_t *pair = ab_json_list(load, node, key);
    const json_t *x = json_array_get(pair, 0), *y = json_array_get(pair, 1);
    if (json_is_number(x) && json_is_number(y)) {
        return vec(json_number_value(x), json_number_value(y));
    }
    if (pair || isnan(fallback.x)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"%s\" is not a pair of numbers", key);
    }
    return fallback;
}

// Reads an entity as a rectangle. Old files give its size and pivot only in its definition.
static model_object read_entity(ldtk_reader *reader, const doc_node *node) {
    load_state *load = reader->load;
    const doc_node *definition =
        ab_ldtk_definition_of(reader, reader->entities, node, "defUid")->node;
    model_object object = {.location = node,
                           .name = ab_doc_text(node, "__identifier", NULL),
                           .class_name = ab_doc_text(node, "__identifier", NULL),
                           .id = ab_doc_text(node, "iid", NULL),
                           .form = ABUT_OBJECT_RECTANGLE,
                           .properties = ab_ldtk_read_fields(load, node)};
    object.at = read_pair(load, node, "px", vec(NAN, NAN));
    object.size.x = ab_doc_number(load, node, "width", ab_doc_number(load, definition, "width", 0));
    object.size.y =
        ab_doc_number(load, node, "height", ab_doc_number(load, definition, "height", 0));
    object.anchor.x = ab_doc_number(load, definition, "pivotX", 0);
    object.anchor.y = ab_doc_number(load, definition, "pivotY", 0);
    object.anchor = read_pair(load, node, "__pivot", object.anchor);
    return object;
}

static void read_entities(ldtk_reader *reader, model_layer model) {
    load_state *load = reader->load;
    json_t *entities = ab_json_list(load, model.location, "entityInstances");
    model.kind = ABUT_LAYER_OBJECTS;
    model.object_count = json_array_size(entities);
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!layer) {
        return;
    }
    layer->objects = ab_scratch_new(load, layer->object_count, sizeof *layer->objects);
    for (size_t i = 0; i < layer->object_count && load_ok(load); i++) {
        doc_node *node = ab_json_node(load, model.location, "entity", json_array_get(entities, i),
                                      "__identifier");
        if (node) {
            layer->objects[i] = read_entity(reader, node);
            ab_doc_set(load, node, "id", ab_doc_text(node, "iid", ""));
        }
    }
}

// Returns "<name>/tiles", the name for the layer of tiles that LDtk's auto-layer rules paint over
// an IntGrid. Under the IntGrid's own name, choosing it as solid would choose them too.
static const char *auto_layer_name(load_state *load, const char *name) {
    size_t size = strlen(name) + sizeof "/tiles";
    char *text = ab_scratch_new(load, size, 1);
    if (text) {
        snprintf(text, size, "%s/tiles", name);
    }
    return text ? text : name;
}

static void read_layer(ldtk_reader *reader, const doc_node *node, const model_room *room) {
    load_state *load = reader->load;
    model_layer model = {.location = node, .name = ab_doc_text(node, "name", ""), .room = room};
    double side = ab_doc_integer(load, node, "__gridSize", NAN, 1);
    abut_vec offset;
    offset.x =
        ab_doc_number(load, node, "__pxTotalOffsetX", ab_doc_number(load, node, "pxOffsetX", 0));
    offset.y =
        ab_doc_number(load, node, "__pxTotalOffsetY", ab_doc_number(load, node, "pxOffsetY", 0));
    const doc_node *definition =
        ab_ldtk_definition_of(reader, reader->layers, node, "layerDefUid")->node;
    model.has_parallax = ab_doc_number(load, definition, "parallaxFactorX", 0) != 0 ||
                         ab_doc_number(load, definition, "parallaxFactorY", 0) != 0;
    model.grid.cell_size = vec(side, side);
    model.grid.offset = vec_add(room->bounds.min, offset);
    if (has_type(node, "Entities")) {
        read_entities(reader, model);
        return;
    }
    abut_cell_range range = read_cell_range(load, node);
    model.grid.width = range.width;
    model.grid.height = range.height;
    json_t *tiles = read_tile_list(load, node);
    if (has_type(node, "IntGrid")) {
        read_intgrid(reader, model);
        if (json_array_size(tiles) > 0) {
            model.name = auto_layer_name(load, model.name);
            model.is_painted = true;
            ab_ldtk_read_tiles(reader, model, tiles);
        }
    } else if (has_type(node, "Tiles") || has_type(node, "AutoLayer")) {
        ab_ldtk_read_tiles(reader, model, tiles);
    } else {
        ab_load_fail(load, node, ABUT_BAD_DATA, "unknown layer type \"%.40s\"",
                     ab_doc_text(node, "__type", ""));
    }
}

void ab_ldtk_read_layers(ldtk_reader *reader, const doc_node *level, const model_room *room) {
    json_t *layers = ab_json_list(reader->load, level, "layerInstances");
    for (size_t i = 0; i < json_array_size(layers) && load_ok(reader->load); i++) {
        const doc_node *node = layer_node(reader->load, level, json_array_get(layers, i));
        if (node) {
            read_layer(reader, node, room);
        }
    }
}
