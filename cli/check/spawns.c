// Spawn points inside solids. A file does not say which point of the body an object stands for, so
// a spawn point is at fault only if the body is in a solid under every usual reading.
#include "cli/check/survey.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// The point of the body that is put on the same point of the object, from -1 to 1 on each axis: the
// centre, the feet, and the two corners by which editors place things.
static const abut_vec readings[] = {{0, 0}, {0, 1}, {-1, -1}, {-1, 1}};

// "PlayerStart" and "enemy_spawner" say so, and "restart" and "multiplayer" do not.
static bool says_spawn(const char *text) {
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

// A wall, a path or a caption may have such a word in its name too.
static bool looks_like_spawn(const abut_object *object) {
    return (!object->solid || object->form == ABUT_OBJECT_POINT) &&
           object->form != ABUT_OBJECT_TEXT && object->form != ABUT_OBJECT_POLYLINE &&
           (says_spawn(object->name) || says_spawn(object->class_name));
}

static void check_spawn(survey *self, const abut_object *object) {
    abut_vec body = self->limits.body, spare = moved(size_of(object->bounds), body, -1);
    abut_vec middle = middle_of(object->bounds);
    double depth = self->limits.sink + 4 * most(body.x, body.y); // Any deeper is told as this.
    for (size_t i = 0; i < COUNT(readings) && depth > self->limits.sink + HAIR; i++) {
        abut_vec shift = {readings[i].x * spare.x, readings[i].y * spare.y};
        depth = least(depth, body_depth(self, moved(middle, shift, 0.5), depth));
    }
    if (depth > self->limits.sink + HAIR) {
        add_fault(self, (fault){.kind = FAULT_SPAWN,
                                .bounds = object->bounds,
                                .size = depth,
                                .layer = object->layer,
                                .object = object});
    }
}

const char *find_buried_spawns(survey *self, const text_list *names) {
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
