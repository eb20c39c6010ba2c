// Lists every LDtk level as a room with its position, chooses the rooms to load, and reads those.
#include "load/ldtk/project.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/warnings.h"
#include "load/io/read_file.h"
#include "load/ldtk/fields.h"
#include "load/ldtk/layers.h"
#include "load/ldtk/reader.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"
#include "load/parse/parse_file.h"
#include "load/rooms.h"

#include <stdio.h>

// A world's name is cut to this many bytes when it is made part of a room's name.
enum { LONGEST_WORLD_NAME = 128 };

typedef struct ldtk_room {
    model_room room;
    const doc_node *node;
    bool in_linear_world; // The level has no saved position, and follows the level before it.
} ldtk_room;

typedef struct room_list {
    load_state *load;
    load_buffer rooms; // An array of ldtk_room.
    json_t *names;     // The rooms' names, in a JSON object used as a set.
    size_t worlds_with_levels;
} room_list;

static const char *qualified_name(load_state *load, const char *world, const char *level) {
    size_t size = LONGEST_WORLD_NAME + strlen(level) + 2;
    char *name = ab_scratch_new(load, size, 1);
    if (name) {
        snprintf(name, size, "%.*s/%s", LONGEST_WORLD_NAME, world, level);
    }
    return name ? name : "";
}

// Returns the name for a level's room. If an earlier level, of another world, has the same name,
// the room is named "World/Level".
static const char *unique_name(room_list *list, const doc_node *level) {
    const char *name = ab_doc_text(level, "identifier", "");
    if (json_object_get(list->names, name)) {
        name = qualified_name(list->load, ab_doc_text(level->parent, "identifier", ""), name);
    }
    if (json_object_set_new_nocheck(list->names, name, json_true()) != 0) {
        ab_load_out_of_memory(list->load);
    }
    return name;
}

// Adds a room for each level of `world`. A project with a single world holds its levels directly,
// so `world` may be the project itself.
static void list_world(room_list *list, const doc_node *world) {
    load_state *load = list->load;
    json_t *levels = ab_json_list(load, world, "levels");
    const char *layout = ab_doc_text(world, "worldLayout", "LinearHorizontal");
    bool horizontal = strcmp(layout, "LinearHorizontal") == 0;
    bool in_linear_world = horizontal || strcmp(layout, "LinearVertical") == 0;
    abut_vec next = vec(0, 0);
    list->worlds_with_levels += json_array_size(levels) > 0;
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const doc_node *node =
            ab_json_node(load, world, "level", json_array_get(levels, i), "identifier");
        if (!node) {
            return;
        }
        abut_vec at = next, size;
        size.x = ab_doc_integer(load, node, "pxWid", NAN, 1);
        size.y = ab_doc_integer(load, node, "pxHei", NAN, 1);
        if (!in_linear_world) {
            at.x = ab_doc_number(load, node, "worldX", NAN);
            at.y = ab_doc_number(load, node, "worldY", NAN);
        }
        next = vec_add(next, horizontal ? vec(size.x, 0) : vec(0, size.y));
        ldtk_room entry = {{.name = unique_name(list, node)}, node, in_linear_world};
        entry.room.bounds = (abut_bounds){at, vec_add(at, size)};
        entry.room.depth = ab_doc_integer(load, node, "worldDepth", 0, -ABUT_MAX_CELL);
        ab_buffer_add(load, &list->rooms, &entry, sizeof entry);
    }
}

static bool has_iid(const doc_node *node, const char *wanted) {
    return *wanted && strcmp(ab_doc_text(node, "iid", ""), wanted) == 0;
}

// Whether `wanted` is the room's name, its level's iid (instance id), or "World/Level".
static bool room_is_called(const ldtk_room *entry, const char *wanted) {
    const char *world = ab_doc_text(entry->node->parent, "identifier", "");
    size_t length = strlen(world);
    return strcmp(entry->room.name, wanted) == 0 || has_iid(entry->node, wanted) ||
           (strncmp(wanted, world, length) == 0 && wanted[length] == '/' &&
            strcmp(wanted + length + 1, ab_doc_text(entry->node, "identifier", "")) == 0);
}

static bool world_is_called(const doc_node *world, const char *wanted) {
    return doc_is(world, "world") &&
           (strcmp(ab_doc_text(world, "identifier", ""), wanted) == 0 || has_iid(world, wanted));
}

// Marks the rooms to load: all, none, the one named, those of the world named, or by default the
// first. A level of a linear world that is loaded by itself is placed at the origin.
static void choose_rooms(const abut_load_desc *desc, ldtk_room *entries, size_t count) {
    // The index of the one room to load, or `count` if the choice is not a single room.
    size_t single = desc->room || desc->all_rooms || desc->no_rooms ? count : 0;
    for (size_t i = 0; i < count && desc->room && single == count; i++) {
        single = room_is_called(&entries[i], desc->room) ? i : single;
    }
    for (size_t i = 0; i < count; i++) {
        model_room *room = &entries[i].room;
        room->loaded =
            i == single || desc->all_rooms ||
            (single == count && desc->room && world_is_called(entries[i].node->parent, desc->room));
        if (single < count && entries[i].in_linear_world) {
            room->bounds = (abut_bounds){{0, 0}, vec_sub(room->bounds.max, room->bounds.min)};
        }
    }
}

// Returns the node that holds a level's layers. That is `level` itself, unless the project keeps
// the level in a separate file.
static const doc_node *open_level(load_state *load, const doc_node *level) {
    const char *path = ab_doc_text(level, "externalRelPath", NULL);
    if (path && !ab_json_list(load, level, "layerInstances")) {
        const doc_node *file = ab_parse_referenced_file(load, level, path, DOC_LDTK_LEVEL);
        level = file ? ab_json_node(load, file, "level", file->json, "identifier") : NULL;
    }
    if (level && !ab_json_list(load, level, "layerInstances")) {
        ab_load_fail(load, level, ABUT_BAD_DATA, "\"layerInstances\" is missing");
    }
    return level;
}

// Reads the chosen rooms. The cells of all of them are counted before any cells are allocated.
static void read_rooms(ldtk_reader *reader, ldtk_room *entries) {
    load_state *load = reader->load;
    model_level *level = reader->level;
    for (size_t i = 0; i < level->room_count && load_ok(load); i++) {
        level->rooms[i] = entries[i].room;
        if (level->rooms[i].loaded) {
            entries[i].node = open_level(load, entries[i].node);
            ab_ldtk_count_cells(load, entries[i].node);
        } else {
            ab_note_unread_file(load, entries[i].node,
                                ab_doc_text(entries[i].node, "externalRelPath", NULL));
        }
    }
    for (size_t i = 0; i < level->room_count && load_ok(load); i++) {
        if (level->rooms[i].loaded) {
            level->rooms[i].properties = ab_ldtk_read_fields(load, entries[i].node);
            ab_ldtk_read_layers(reader, entries[i].node, &level->rooms[i]);
        }
    }
}

// Returns the cell size to report for the whole level. Each LDtk layer has its own grid, so the
// first IntGrid layer's is used, or else the project's default.
static abut_vec main_cell_size(load_state *load, const doc_node *project,
                               const model_level *level) {
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        if (layer->kind == ABUT_LAYER_INTGRID) {
            return layer->grid.cell_size;
        }
    }
    double side = ab_doc_integer(load, project, "defaultGridSize", 16, 1);
    return vec(side, side);
}

void ab_ldtk_read(load_state *load, const doc_node *project, model_level *level) {
    room_list list = {.load = load, .names = ab_json_hold(load, json_object())};
    list_world(&list, project);
    json_t *worlds = ab_json_list(load, project, "worlds");
    for (size_t i = 0; i < json_array_size(worlds) && load_ok(load); i++) {
        list_world(&list,
                   ab_json_node(load, project, "world", json_array_get(worlds, i), "identifier"));
    }
    ldtk_room *entries = (ldtk_room *)(void *)list.rooms.data;
    size_t count = list.rooms.size / sizeof *entries;
    if (count == 0) {
        ab_load_fail(load, project, ABUT_BAD_DATA, "the project has no levels");
    } else if (list.worlds_with_levels > 1 && load->desc.all_rooms) {
        ab_load_warn(load, project,
                     "its %zu worlds lie over each other: name a world to load just its levels",
                     list.worlds_with_levels);
    }
    ldtk_reader reader = {.load = load, .level = level, .end = &level->layers};
    ab_ldtk_read_project_definitions(&reader, project);
    level->rooms = ab_scratch_new(load, count, sizeof *level->rooms);
    if (entries && level->rooms && load_ok(load)) {
        level->room_count = count;
        choose_rooms(&load->desc, entries, count);
        read_rooms(&reader, entries);
        ab_set_bounds_from_rooms(level);
        level->cell_size = main_cell_size(load, project, level);
    }
    ab_buffer_free(&load->desc.allocator, &list.rooms);
}
