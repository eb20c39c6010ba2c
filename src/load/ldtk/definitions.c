// What an LDtk project says of its IntGrid values, tiles and fields.
#include "load/ldtk/project.h"

#include "base/vec.h"

#include <stdio.h>

static int by_uid(const void *left, const void *right) {
    const ldtk_definition *a = left, *b = right;
    if (a->uid != b->uid) {
        return a->uid < b->uid ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static ldtk_definitions read_list(load_state *load, const doc_node *owner, const char *key,
                                  const char *kind) {
    json_t *list = ab_json_list(load, owner, key);
    size_t count = json_array_size(list);
    ldtk_definition *items = ab_load_new(load, count, sizeof *items);
    for (size_t i = 0; i < count && load_ok(load); i++) {
        items[i].node = ab_json_node(load, owner, kind, json_array_get(list, i), "identifier");
        items[i].uid = ab_doc_number(load, items[i].node, "uid", NAN);
        items[i].order = i;
    }
    if (!load_ok(load)) {
        return (ldtk_definitions){0};
    }
    qsort(items, count, sizeof *items, by_uid);
    return (ldtk_definitions){items, count};
}

void ab_ldtk_read_definitions(ldtk_reader *reader, const doc_node *project) {
    load_state *load = reader->load;
    json_t *all = json_object_get(project->json, "defs");
    const doc_node *node = all ? ab_json_node(load, project, "defs", all, NULL) : NULL;
    reader->layers = read_list(load, node, "layers", "layer definition");
    reader->entities = read_list(load, node, "entities", "entity definition");
    reader->tilesets = read_list(load, node, "tilesets", "tileset");
}

static ldtk_definition *find(ldtk_definitions among, const json_t *uid) {
    size_t low = 0, high = json_is_number(uid) ? among.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (among.items[middle].uid == json_number_value(uid)) {
            return &among.items[middle];
        }
        if (among.items[middle].uid < json_number_value(uid)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

ldtk_definition *ab_ldtk_definition(ldtk_reader *reader, ldtk_definitions among,
                                    const doc_node *node, const char *key) {
    ldtk_definition *found = find(among, json_object_get(node->json, key));
    return found ? found : &reader->unknown;
}

// Returns whether the palette is new, and needs its tiles.
static bool start_palette(load_state *load, ldtk_definition *definition) {
    if (definition->palette) {
        return false;
    }
    definition->palette = ab_load_new(load, 1, sizeof *definition->palette);
    if (definition->palette) {
        *definition->palette =
            (model_palette){.lowest_id = 1, .highest_id = 1, .class_is_meaning = true};
    }
    return definition->palette;
}

static void add_tile(load_state *load, model_palette *palette, model_tile described, double side) {
    model_tile *tile = ab_load_new(load, 1, sizeof *tile);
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

model_palette *ab_ldtk_value_palette(load_state *load, ldtk_definition *layer) {
    if (!start_palette(load, layer)) {
        return layer->palette;
    }
    json_t *values = ab_json_list(load, layer->node, "intGridValues");
    ldtk_definitions groups = read_list(load, layer->node, "intGridValuesGroups", "group");
    double side = ab_doc_whole(load, layer->node, "gridSize", 16, 1);
    for (size_t i = 0; i < json_array_size(values) && load_ok(load); i++) {
        json_t *value = json_array_get(values, i);
        model_tile tile = {.place = ab_json_node(load, layer->node, "value", value, "identifier")};
        // Old files number their values by position.
        tile.id = (uint32_t)ab_doc_whole(load, tile.place, "value", (double)i + 1, 1);
        tile.class_name = ab_doc_text(tile.place, "identifier", NULL);
        if (tile.id > ABUT_CELL_ID) {
            ab_load_fail(load, tile.place, ABUT_OVER_LIMIT, "it is past the limit of %u",
                         ABUT_CELL_ID);
        }
        const ldtk_definition *group = find(groups, json_object_get(value, "groupUid"));
        const char *tag = group ? ab_doc_text(group->node, "identifier", NULL) : NULL;
        load_buffer properties = {0};
        if (tag) {
            ab_json_flatten(load, &properties, tag, json_true());
        }
        tile.properties = ab_take_properties(load, &properties);
        add_tile(load, layer->palette, tile, side);
    }
    return layer->palette;
}

// One thing that a tileset says of a tile: a tag, or else its custom data.
typedef struct tile_note {
    uint32_t id;
    size_t order;
    const char *tag;
    json_t *data;
} tile_note;

static int by_tile(const void *left, const void *right) {
    const tile_note *a = left, *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void add_note(load_state *load, const doc_node *tileset, load_buffer *notes,
                     const json_t *id, tile_note note) {
    int32_t local = 0;
    if (!json_whole(id, 0, ABUT_CELL_ID - 1, &local) || (!note.tag && !json_is_string(note.data))) {
        ab_load_fail(load, tileset, ABUT_BAD_DATA,
                     "a tag or custom data lacks a tile id or a text");
        return;
    }
    note.id = (uint32_t)local + 1;
    note.order = notes->size;
    ab_buffer_add(load, notes, &note, sizeof note);
}

static void list_notes(load_state *load, const doc_node *tileset, load_buffer *notes) {
    json_t *tags = ab_json_list(load, tileset, "enumTags");
    for (size_t i = 0; i < json_array_size(tags) && load_ok(load); i++) {
        const doc_node *tag =
            ab_json_node(load, tileset, "tag", json_array_get(tags, i), "enumValueId");
        json_t *ids = ab_json_list(load, tag, "tileIds");
        tile_note note = {.tag = ab_doc_text(tag, "enumValueId", NULL)};
        for (size_t j = 0; j < json_array_size(ids) && load_ok(load); j++) {
            add_note(load, tag, notes, json_array_get(ids, j), note);
        }
    }
    json_t *custom = ab_json_list(load, tileset, "customData");
    for (size_t i = 0; i < json_array_size(custom) && load_ok(load); i++) {
        json_t *entry = json_array_get(custom, i);
        add_note(load, tileset, notes, json_object_get(entry, "tileId"),
                 (tile_note){.data = json_object_get(entry, "data")});
    }
}

// Custom data is free text. If it is a JSON object, its members are properties too.
static void add_custom_data(load_state *load, load_buffer *properties, json_t *data) {
    ab_json_flatten(load, properties, "data", data);
    json_t *parsed = json_loads(json_string_value(data), 0, NULL);
    if (parsed && ab_json_hold(load, parsed) && json_is_object(parsed)) {
        ab_json_flatten(load, properties, "", parsed);
    }
}

static void describe_tiles(load_state *load, ldtk_definition *tileset, const tile_note *notes,
                           size_t count) {
    double side = ab_doc_whole(load, tileset->node, "tileGridSize", 16, 1);
    tileset->described = ab_load_new(load, count, sizeof *tileset->described);
    for (size_t i = 0; i < count && load_ok(load);) {
        doc_node holder = *tileset->node, *place = ab_doc_add(load, &holder, "tile");
        char number[16];
        snprintf(number, sizeof number, "%u", (unsigned)notes[i].id - 1);
        ab_doc_set(load, place, "id", number);
        if (place) {
            place->parent = (doc_node *)tileset->node;
        }
        model_tile tile = {.place = place, .id = notes[i].id, .class_name = notes[i].tag};
        load_buffer properties = {0};
        for (; i < count && notes[i].id == tile.id; i++) {
            if (notes[i].tag) {
                ab_json_flatten(load, &properties, notes[i].tag, json_true());
            } else {
                add_custom_data(load, &properties, notes[i].data);
            }
        }
        tile.properties = ab_take_properties(load, &properties);
        tileset->described[tileset->palette->tile_count] = tile.id;
        add_tile(load, tileset->palette, tile, side);
    }
}

model_palette *ab_ldtk_tile_palette(load_state *load, ldtk_definition *tileset) {
    if (!start_palette(load, tileset)) {
        return tileset->palette;
    }
    double count = ab_doc_whole(load, tileset->node, "__cWid", 1, 0);
    count *= ab_doc_whole(load, tileset->node, "__cHei", 1, 0);
    tileset->palette->highest_id = (uint32_t)fmax(1, fmin(count, ABUT_CELL_ID));
    load_buffer notes = {0};
    list_notes(load, tileset->node, &notes);
    if (notes.size > 0) {
        qsort(notes.data, notes.size / sizeof(tile_note), sizeof(tile_note), by_tile);
        describe_tiles(load, tileset, (tile_note *)(void *)notes.data,
                       notes.size / sizeof(tile_note));
    }
    ab_buffer_free(&load->desc.allocator, &notes);
    return tileset->palette;
}

static int by_id(const void *left, const void *right) {
    const uint32_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

bool ab_ldtk_describes(const ldtk_definition *tileset, uint32_t id) {
    return tileset->described &&
           bsearch(&id, tileset->described, tileset->palette->tile_count, sizeof id, by_id);
}

model_properties ab_ldtk_fields(load_state *load, const doc_node *owner) {
    load_buffer properties = {0};
    json_t *fields = ab_json_list(load, owner, "fieldInstances");
    for (size_t i = 0; i < json_array_size(fields) && load_ok(load); i++) {
        json_t *field = json_array_get(fields, i);
        const char *name = json_string_value(json_object_get(field, "__identifier"));
        if (name) {
            ab_json_flatten(load, &properties, name, json_object_get(field, "__value"));
        } else {
            ab_load_fail(load, owner, ABUT_BAD_DATA, "field %zu has no \"__identifier\"", i + 1);
        }
    }
    json_t *tags = ab_json_list(load, owner, "__tags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        if (tag) {
            ab_json_flatten(load, &properties, tag, json_true());
        }
    }
    return ab_take_properties(load, &properties);
}
