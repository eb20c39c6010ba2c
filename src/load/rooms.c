#include "load/rooms.h"

#include "base/vec.h"

#include <stdio.h>

enum {
    // A map stores cells in blocks, so a sliver costs about as much as a square of this side.
    COUNTED_SIDE = 16,
    LIST_SIZE = 260 // Still fits a message, after the path and the cause.
};

static uint64_t counted(int32_t side) {
    return ((uint64_t)side + COUNTED_SIDE - 1) / COUNTED_SIDE * COUNTED_SIDE;
}

bool ab_count_cells(load_state *load, const doc_node *place, int32_t width, int32_t height) {
    load->cells_counted += counted(width) * counted(height);
    if (load->cells_counted > ABUT_LOAD_MAX_CELLS) {
        ab_load_fail(load, place, ABUT_OVER_LIMIT,
                     "%d x %d cells take the level past the limit of %d", (int)width, (int)height,
                     ABUT_LOAD_MAX_CELLS);
    }
    return load_ok(load);
}

void ab_append_layer(load_state *load, model_level *level, model_layer ***end, model_layer *layer) {
    **end = layer;
    *end = &layer->next;
    load->objects_counted += layer->object_count;
    if (++level->layer_count > ABUT_MAX_LAYERS) {
        ab_load_fail(load, layer->place, ABUT_OVER_LIMIT, "past the limit of %d layers",
                     ABUT_MAX_LAYERS);
    } else if (load->objects_counted > ABUT_LOAD_MAX_OBJECTS) {
        ab_load_fail(load, layer->place, ABUT_OVER_LIMIT, "past the limit of %d objects",
                     ABUT_LOAD_MAX_OBJECTS);
    }
}

void ab_check_room_found(load_state *load, const model_level *level) {
    bool found = !load->desc.room || !load_ok(load);
    for (size_t i = 0; i < level->room_count && !found; i++) {
        found = level->rooms[i].loaded;
    }
    if (found) {
        return;
    }
    char list[LIST_SIZE] = "the file has none to choose from";
    size_t used = 0, shown = 0;
    for (; shown < level->room_count && used + 96 < sizeof list; shown++) {
        used += (size_t)snprintf(list + used, sizeof list - used, "%s\"%.56s\"",
                                 used ? ", " : "there are ", level->rooms[shown].name);
    }
    if (shown < level->room_count) {
        snprintf(list + used, sizeof list - used, " and %zu more", level->room_count - shown);
    }
    ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "no level or room is called \"%.48s\"; %s",
                 load->desc.room, list);
}

void ab_bound_rooms(model_level *level) {
    level->bounds = bounds_empty();
    for (const model_room *room = level->rooms; room && room < level->rooms + level->room_count;
         room++) {
        if (room->loaded && room->bounds.min.x < room->bounds.max.x) {
            level->bounds = bounds_join(level->bounds, room->bounds);
        }
    }
}
