// Splits each name into words. One word that does not belong in the name of a start rules it out.
#include "cli/check/start_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// In rising order of what they say. A name says the most that any of its words does.
typedef enum start_word {
    SAYS_NOTHING,
    SAYS_SPAWN,
    SAYS_START,
    SAYS_PLAYER,
    SAYS_OTHER
} start_word;

static const struct {
    const char *text;
    start_word says;
} words[] = {{"player", SAYS_PLAYER},    {"hero", SAYS_PLAYER},      {"start", SAYS_START},
             {"starting", SAYS_START},   {"spawn", SAYS_SPAWN},      {"spawner", SAYS_SPAWN},
             {"point", SAYS_NOTHING},    {"position", SAYS_NOTHING}, {"pos", SAYS_NOTHING},
             {"location", SAYS_NOTHING}, {"area", SAYS_NOTHING},     {"main", SAYS_NOTHING},
             {"level", SAYS_NOTHING},    {"entity", SAYS_NOTHING},   {"marker", SAYS_NOTHING},
             {"object", SAYS_NOTHING},   {"layer", SAYS_NOTHING},    {"character", SAYS_NOTHING},
             {"info", SAYS_NOTHING},     {"initial", SAYS_NOTHING}};

// Words need nothing between them, as in "playerstart". The longest that fits is taken.
static start_word read_words(const char *name) {
    start_word says = SAYS_NOTHING;
    while (*name && says != SAYS_OTHER) {
        size_t longest = isalpha((unsigned char)*name) || (*name & 0x80) ? 0 : 1;
        start_word next = longest ? SAYS_NOTHING : SAYS_OTHER;
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            size_t length = strlen(words[i].text);
            if (length > longest && strncasecmp(name, words[i].text, length) == 0) {
                longest = length;
                next = words[i].says;
            }
        }
        says = next > says ? next : says;
        name += longest;
    }
    return says;
}

bool looks_like_start(const abut_object *object) {
    // A wall, a path or a caption may also be called "start".
    if (object->solid || object->form == ABUT_OBJECT_TEXT || object->form == ABUT_OBJECT_POLYLINE) {
        return false;
    }
    start_word name = read_words(object->name), class_name = read_words(object->class_name);
    if (class_name == SAYS_OTHER || name == SAYS_OTHER) {
        return class_name == SAYS_PLAYER || class_name == SAYS_START;
    }
    return name != SAYS_NOTHING || class_name != SAYS_NOTHING ||
           read_words(object->layer->name) == SAYS_PLAYER;
}
