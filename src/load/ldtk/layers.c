// The layers of an LDtk level: their grids, IntGrid values and entities.
#include "load/ldtk/project.h"

#include "base/vec.h"

#include <stdio.h>

static bool has_type(const doc_node *layer, const char *type) {
    return strcmp(ab_doc_text(layer, "__type", ""), type) == 0;
}

static const doc_node *layer_node(load_state *load, const doc_node *level, json_t *layer) {
    return ab_json_node(load, level, "LDtk layer", layer, "__identifier");
}

static abut_cell_range range_of(load_state *load, const doc_node *layer) {
    abut_cell_range range = {0};
    range.width = ab_doc_whole(load, layer, "__cWid", NAN, 1);
    range.height = ab_doc_whole(load, layer, "__cHei", NAN, 1);
    return range;
}

static json_t *tiles_of(load_state *load, const doc_node *layer) {
    return ab_json_list(load, layer, has_type(layer, "Tiles") ? "gridTiles" : "autoLayerTiles");
}

void ab_ldtk_count_cells(load_state *load, const doc_node *level) {
    json_t *layers = ab_json_list(load, level, "layerInstances");
    for (size_t i = 0; i < json_array_size(layers) && load_ok(load); i++) {
        const doc_node *layer = layer_node(load, level, json_array_get(layers, i));
        int grids = has_type(layer, "IntGrid") + (json_array_size(tiles_of(load, layer)) > 0);
        for (; grids > 0; grids--) {
            abut_cell_range range = range_of(load, layer);
            ab_count_cells(load, layer, range.width, range.height);
        }
    }
}

model_layer *ab_ldtk_add_layer(ldtk_reader *reader, const model_layer *model) {
    model_layer *layer = load_ok(reader->load) ? ab_load_new(reader->load, 1, sizeof *layer) : NULL;
    if (layer) {
        *layer = *model;
        ab_append_layer(reader->load, reader->level, &reader->end, layer);
    }
    return load_ok(reader->load) ? layer : NULL;
}

uint32_t *ab_ldtk_add_cells(load_state *load, model_layer *layer, abut_cell_range range) {
    model_chunk *chunk = layer ? ab_load_new(load, 1, sizeof *chunk) : NULL;
    if (!chunk) {
        return NULL;
    }
    *chunk = (model_chunk){.place = layer->place, .range = range, .next = layer->chunks};
    layer->chunks = chunk;
    chunk->cells = ab_load_new(load, (size_t)range.width * (size_t)range.height, sizeof(uint32_t));
    return chunk->cells;
}

// `added` is 1 in old files, which count their values from 0.
static void set_value(load_state *load, const model_layer *layer, size_t index, const json_t *value,
                      int32_t added) {
    int32_t whole = 0;
    if (!json_whole(value, -added, (double)ABUT_CELL_ID - added, &whole)) {
        size_t width = (size_t)layer->grid.width;
        ab_load_fail(load, layer->place, ABUT_BAD_DATA,
                     "cell (%zu, %zu): the value is not a whole number from 0 to %u", index % width,
                     index / width, ABUT_CELL_ID);
    }
    uint32_t id = layer->chunks->cells[index] = (uint32_t)(whole + added);
    if (id > layer->palette->highest_id) {
        layer->palette->highest_id = id;
    }
}

static void read_values(ldtk_reader *reader, model_layer model) {
    load_state *load = reader->load;
    const doc_node *node = model.place;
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
    model.palette = ab_ldtk_value_palette(
        load, ab_ldtk_definition(reader, reader->layers, node, "layerDefUid"));
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!ab_ldtk_add_cells(load, layer, range)) {
        return;
    }
    for (size_t i = 0; i < json_array_size(dense) && load_ok(load); i++) {
        set_value(load, layer, i, json_array_get(dense, i), 0);
    }
    for (size_t i = 0; i < json_array_size(sparse) && load_ok(load); i++) {
        const json_t *entry = json_array_get(sparse, i);
        int32_t index = 0;
        if (json_whole(json_object_get(entry, "coordId"), 0, (double)count - 1, &index)) {
            set_value(load, layer, (size_t)index, json_object_get(entry, "v"), 1);
        } else {
            ab_load_fail(load, node, ABUT_BAD_DATA,
                         "entry %zu of \"intGrid\" has no \"coordId\" in the layer", i + 1);
        }
    }
}

// A member such as [8, 16]. A fallback of NaN makes it needed.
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

// In old files only the definition has the size and the pivot.
static model_object read_entity(ldtk_reader *reader, const doc_node *node) {
    load_state *load = reader->load;
    const doc_node *kind = ab_ldtk_definition(reader, reader->entities, node, "defUid")->node;
    model_object object = {.place = node,
                           .name = ab_doc_text(node, "__identifier", NULL),
                           .class_name = ab_doc_text(node, "__identifier", NULL),
                           .id = ab_doc_text(node, "iid", NULL),
                           .form = ABUT_OBJECT_RECTANGLE,
                           .properties = ab_ldtk_fields(load, node)};
    object.at = read_pair(load, node, "px", vec(NAN, NAN));
    object.size.x = ab_doc_number(load, node, "width", ab_doc_number(load, kind, "width", 0));
    object.size.y = ab_doc_number(load, node, "height", ab_doc_number(load, kind, "height", 0));
    object.anchor.x = ab_doc_number(load, kind, "pivotX", 0);
    object.anchor.y = ab_doc_number(load, kind, "pivotY", 0);
    object.anchor = read_pair(load, node, "__pivot", object.anchor);
    return object;
}

static void read_entities(ldtk_reader *reader, model_layer model) {
    load_state *load = reader->load;
    json_t *entities = ab_json_list(load, model.place, "entityInstances");
    model.kind = ABUT_LAYER_OBJECTS;
    model.object_count = json_array_size(entities);
    model_layer *layer = ab_ldtk_add_layer(reader, &model);
    if (!layer) {
        return;
    }
    layer->objects = ab_load_new(load, layer->object_count, sizeof *layer->objects);
    for (size_t i = 0; i < layer->object_count && load_ok(load); i++) {
        doc_node *node =
            ab_json_node(load, model.place, "entity", json_array_get(entities, i), "__identifier");
        if (node) {
            layer->objects[i] = read_entity(reader, node);
            ab_doc_set(load, node, "id", ab_doc_text(node, "iid", ""));
        }
    }
}

// The tiles that rules paint over an IntGrid are its looks, so they must not share a solid name.
static const char *name_of_looks(load_state *load, const char *name) {
    size_t size = strlen(name) + sizeof "/tiles";
    char *text = ab_load_new(load, size, 1);
    if (text) {
        snprintf(text, size, "%s/tiles", name);
    }
    return text ? text : name;
}

static void read_layer(ldtk_reader *reader, const doc_node *node, const model_room *room) {
    load_state *load = reader->load;
    model_layer model = {.place = node, .name = ab_doc_text(node, "name", ""), .room = room};
    double side = ab_doc_whole(load, node, "__gridSize", NAN, 1);
    abut_vec offset;
    offset.x =
        ab_doc_number(load, node, "__pxTotalOffsetX", ab_doc_number(load, node, "pxOffsetX", 0));
    offset.y =
        ab_doc_number(load, node, "__pxTotalOffsetY", ab_doc_number(load, node, "pxOffsetY", 0));
    model.grid.cell_size = vec(side, side);
    model.grid.offset = vec_add(room->bounds.min, offset);
    if (has_type(node, "Entities")) {
        read_entities(reader, model);
        return;
    }
    abut_cell_range range = range_of(load, node);
    model.grid.width = range.width;
    model.grid.height = range.height;
    json_t *tiles = tiles_of(load, node);
    if (has_type(node, "IntGrid")) {
        read_values(reader, model);
        if (json_array_size(tiles) > 0) {
            model.name = name_of_looks(load, model.name);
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
