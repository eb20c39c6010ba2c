// Reports an unknown room name, and joins the bounds of the loaded rooms.
#include "load/rooms.h"

#include "base/vec.h"
#include "load/common/errors.h"

#include <stdio.h>

// The longest list of room names that still fits in a message after the path and the cause.
enum { LIST_SIZE = 260 };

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

void ab_set_bounds_from_rooms(model_level *level) {
    level->bounds = bounds_empty();
    for (const model_room *room = level->rooms; room && room < level->rooms + level->room_count;
         room++) {
        if (room->loaded && room->bounds.min.x < room->bounds.max.x) {
            level->bounds = bounds_join(level->bounds, room->bounds);
        }
    }
}
