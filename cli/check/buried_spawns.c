// A level file does not say which point of the body a spawn object marks. So the body is tried at
// each usual anchor, and the spawn point is a fault only if the body is in a solid at all of them.
#include "cli/check/buried_spawns.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// An anchor is the point of the body that is put on the matching point of the object, from -1 to 1
// on each axis. These are the centre, the feet, and the top-left and bottom-left corners, by which
// editors place things.
static const abut_vec anchors[] = {{0, 0}, {0, 1}, {-1, -1}, {-1, 1}};

// Whether a word of `text` starts with one of the usual names for a spawn point. "PlayerStart" and
// "enemy_spawner" do, and "restart" and "multiplayer" do not.
static bool has_spawn_word(const char *text) {
    static const char *const words[] = {"spawn", "respawn", "start", "player"};
    for (const char *c = text; *c; c++) {
        bool begins_word = c == text || !isalpha((unsigned char)c[-1]) ||
                           (isupper((unsigned char)c[0]) && islower((unsigned char)c[-1]));
        for (size_t i = 0; begins_word && i < COUNT(words); i++) {
            if (strncasecmp(c, words[i], strlen(words[i])) == 0) {
                return true;
            }
        }
    }
    return false;
}

// Solid shapes, polylines and texts are left out, since a wall, a path or a caption may also have a
// word such as "start" in its name.
static bool looks_like_spawn(const abut_object *object) {
    return (!object->solid || object->form == ABUT_OBJECT_POINT) &&
           object->form != ABUT_OBJECT_TEXT && object->form != ABUT_OBJECT_POLYLINE &&
           (has_spawn_word(object->name) || has_spawn_word(object->class_name));
}

static void check_spawn(fault_search *self, const abut_object *object) {
    abut_vec body = self->limits.body, spare = moved(size_of(object->bounds), body, -1);
    abut_vec middle = middle_of(object->bounds);
    // The search stops at this depth, and reports it for anything deeper.
    double depth = self->limits.sink + 4 * max_of(body.x, body.y);
    for (size_t i = 0; i < COUNT(anchors) && depth > self->limits.sink + EPSILON; i++) {
        abut_vec shift = {anchors[i].x * spare.x, anchors[i].y * spare.y};
        depth = min_of(depth, body_depth(self, moved(middle, shift, 0.5), depth));
    }
    if (depth > self->limits.sink + EPSILON) {
        add_fault(self, (fault){.kind = FAULT_SPAWN,
                                .bounds = object->bounds,
                                .size = depth,
                                .layer = object->layer,
                                .object = object});
    }
}

const char *find_buried_spawns(fault_search *self, const text_list *names) {
    abut_level_info info = abut_level_describe(self->level);
    bool used[MAX_REPEATS] = {false};
    for (size_t i = 0; i < info.object_count; i++) {
        const abut_object *object = &info.objects[i];
        bool is_spawn = names->count == 0 && looks_like_spawn(object);
        for (size_t k = 0; k < names->count; k++) {
            if (strcasecmp(object->name, names->items[k]) == 0 ||
                strcasecmp(object->class_name, names->items[k]) == 0) {
                is_spawn = used[k] = true;
            }
        }
        if (is_spawn) {
            check_spawn(self, object);
        }
    }
    for (size_t k = 0; k < names->count; k++) {
        if (!used[k]) {
            return names->items[k];
        }
    }
    return NULL;
}
