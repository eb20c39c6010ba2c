// Splits a name into words, looks each up in a vocabulary, and combines them as English does: the
// last word says what the thing is, and the others qualify it. The vocabulary comes from the levels
// of open-source games.
#include "load/solid/names.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_NAME = 96 }; // In bytes. The rest of a longer name is not read.

// Kinds of word that are not a sense of their own.
enum {
    WORD_FILLER = SENSE_SPECIAL + 1,
    WORD_NOT,
    WORD_PLAYER,
    WORD_FAKE,
    WORD_MOVING,
    WORD_KIND_COUNT
};

// The words of each kind, each followed by a space. A word also matches its plural, and with a '*'
// any ending. It may be written as several words: "oneway" matches "One Way".
static const char *const vocabulary[WORD_KIND_COUNT] = {
    [SENSE_GENERIC] = "layer tile tilemap map level world main object obj grid int intgrid group "
                      "shape box rect area line poly polygon mask data static ",
    [SENSE_COLLISION] =
        "collis* collid* colis* kollis* koliz* col coll solid blocking blocked "
        "impass* unwalkable nonwalkable notwalkable "
        "\xD0\xBA\xD0\xBE\xD0\xBB\xD0\xBB\xD0\xB8\xD0\xB7* " // Russian.
        "\xD0\x9A\xD0\xBE\xD0\xBB\xD0\xBB\xD0\xB8\xD0\xB7* "
        "\xE7\xA2\xB0\xE6\x92\x9E* \xEC\xB6\xA9\xEB\x8F\x8C* "            // Chinese, Korean.
        "\xE5\xBD\x93\xE3\x81\x9F\xE3\x82\x8A\xE5\x88\xA4\xE5\xAE\x9A* ", // Japanese.
    [SENSE_SOME_COLLISION] = "blocker invisiblewall ",
    [SENSE_NO_COLLISION] = "passable ",
    [SENSE_ONE_WAY] = "oneway onesided solidtop topsolid toponly jumpthr* dropthr* "
                      "passthroughplatform passthruplatform "
                      "fallthr* semisolid thru ",
    [SENSE_WALL] = "wall obstacle ",
    [SENSE_PLATFORM] = "platform ",
    [SENSE_GROUND] = "ground floor terrain land midground middleground dirt stone ",
    [SENSE_SLOPE] = "slope ramp ",
    [SENSE_PROP] = "block brick pipe crate rock boulder cliff ledge tree fence building house "
                   "furniture barrier border bound boundary boundaries breakable destructible "
                   "ceiling hitbox hitboxes physics ",
    [SENSE_BACKDROP] = "background backdrop back bg behind below far parallax color colour ",
    [SENSE_OVERLAY] = "foreground front fg above over overlay overhead top upper roof ",
    [SENSE_DECORATION] = "deco decor decorat* detail art visual graphic shadow ",
    [SENSE_OPEN] = "ladder rope sensor trigger sky air empty none ",
    [SENSE_ACTOR] = "enemy enemies monster npc ai camera bullet projectile coin pickup "
                    "collectible collectable spawn spawnpoint checkpoint exit portal warp goal "
                    "hurtbox event path ",
    [SENSE_LIQUID] = "water lava ",
    [SENSE_PASS_THROUGH] = "passthr* ",
    [SENSE_SPECIAL] = "climbable spike hazard damage death deadly kill trap pit hole door ",
    [WORD_FILLER] = "is has can the ge ",
    [WORD_NOT] = "no non not without ",
    [WORD_PLAYER] = "player hero ",
    [WORD_FAKE] = "fake secret ",
    [WORD_MOVING] = "moving movable falling ",
};

// A name's letters in lower case, without separators. Other scripts' bytes count as letters.
typedef struct split_name {
    char letters[LONGEST_NAME + 1];
    bool starts_word[LONGEST_NAME + 1]; // Also set at the end.
    size_t length;
} split_name;

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_letter(char c) { return is_upper(c) || is_lower(c) || (c & 0x80); }

// Words end at anything but a letter, and where the case changes, as in "NPCWall".
static void split_words(const char *name, split_name *split) {
    split->length = 0;
    for (const char *at = name; *at && split->length < LONGEST_NAME; at++) {
        if (is_letter(*at)) {
            split->starts_word[split->length] =
                at == name || !is_letter(at[-1]) ||
                (is_upper(*at) && (!is_upper(at[-1]) || (is_lower(at[1]) && is_lower(at[2]))));
            split->letters[split->length++] = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
        }
    }
    split->letters[split->length] = '\0';
    split->starts_word[split->length] = true;
}

static size_t end_of_word(const split_name *name, size_t at) {
    while (!name->starts_word[at]) {
        at++;
    }
    return at;
}

typedef struct word_match {
    uint32_t kind;
    size_t end; // Zero if no word matches.
} word_match;

// Finds the longest word of the vocabulary at `at`. It must end where a word of the name does. With
// `may_join`, it may instead run on into a second known word, as in "nocollide".
static word_match match_word(const split_name *name, size_t at, bool may_join) {
    word_match best = {SENSE_UNKNOWN, 0};
    for (uint32_t kind = 0; kind < WORD_KIND_COUNT; kind++) {
        for (const char *word = vocabulary[kind]; word && *word; word = strchr(word, ' ') + 1) {
            size_t end = at;
            for (; *word == name->letters[end]; word++) {
                end++;
            }
            if (*word != ' ' && *word != '*') {
                continue;
            }
            end = *word == '*' ? end_of_word(name, end) : end;
            end +=
                name->letters[end] == 's' && !name->starts_word[end] && name->starts_word[end + 1];
            if (end > best.end &&
                (name->starts_word[end] || (may_join && match_word(name, end, false).end > 0))) {
                best = (word_match){kind, end};
            }
        }
    }
    return best;
}

#define KIND(kind) (1U << (kind))

// The sense of a name that has a word for collision. `others` are the kinds of its other words.
static name_sense qualified_collision(uint32_t others) {
    if (others & KIND(WORD_NOT)) {
        return SENSE_NO_COLLISION;
    }
    if (others & (KIND(SENSE_OPEN) | KIND(SENSE_ACTOR) | KIND(SENSE_BACKDROP))) {
        return others & KIND(SENSE_BACKDROP) ? SENSE_PROP : SENSE_ACTOR;
    }
    if (others & (KIND(SENSE_SPECIAL) | KIND(WORD_MOVING))) {
        return SENSE_SPECIAL;
    }
    return others & ~(KIND(SENSE_WALL) | KIND(WORD_PLAYER)) ? SENSE_SOME_COLLISION
                                                            : SENSE_COLLISION;
}

#define SOLID_THINGS                                                                               \
    (KIND(SENSE_WALL) | KIND(SENSE_PLATFORM) | KIND(SENSE_GROUND) | KIND(SENSE_SLOPE) |            \
     KIND(SENSE_PROP) | KIND(SENSE_COLLISION))

// The sense of a name whose last word says what it is. The arguments are as for combine_words().
static name_sense qualified_thing(uint32_t all, uint32_t last) {
    bool is_solid_thing = KIND(last) & SOLID_THINGS;
    if (is_solid_thing && (all & KIND(SENSE_ACTOR))) {
        return SENSE_ACTOR;
    }
    if (all & KIND(SENSE_OVERLAY)) {
        return is_solid_thing && last != SENSE_PROP ? SENSE_PROP : SENSE_OVERLAY;
    }
    if (last != SENSE_UNKNOWN && !(all & KIND(WORD_FAKE))) {
        return last == WORD_PLAYER ? SENSE_ACTOR : (name_sense)last;
    }
    // "wall stuff" and "FakeWall" may or may not be walls.
    if (all & (KIND(SENSE_WALL) | KIND(SENSE_PLATFORM))) {
        return SENSE_PROP;
    }
    if (all & KIND(SENSE_SLOPE)) {
        return SENSE_SLOPE;
    }
    return all & KIND(SENSE_GROUND) ? SENSE_GROUND : SENSE_UNKNOWN;
}

// `all` has a bit for each kind of word in a name, and `last` is the last word's kind. Generic
// words count for neither.
static name_sense combine_words(uint32_t all, uint32_t last) {
    if ((all & KIND(SENSE_ONE_WAY)) && !(all & KIND(WORD_NOT))) {
        // "OneWayLeft" and "OneWayDoor" are not planks.
        bool is_plank = KIND(last) & (SOLID_THINGS | KIND(SENSE_ONE_WAY) | KIND(SENSE_OVERLAY));
        return is_plank && !(all & KIND(WORD_MOVING)) ? SENSE_ONE_WAY : SENSE_SPECIAL;
    }
    if (all & (KIND(SENSE_COLLISION) | KIND(SENSE_SOME_COLLISION))) {
        return qualified_collision(all & ~KIND(SENSE_COLLISION));
    }
    // These words decide wherever they stand.
    static const struct {
        uint32_t kind;
        name_sense sense;
    } overriding[] = {{WORD_NOT, SENSE_UNKNOWN},
                      {WORD_MOVING, SENSE_SPECIAL},
                      {SENSE_BACKDROP, SENSE_BACKDROP},
                      {SENSE_DECORATION, SENSE_DECORATION}};
    for (size_t i = 0; i < sizeof overriding / sizeof *overriding; i++) {
        if (all & KIND(overriding[i].kind)) {
            return overriding[i].sense;
        }
    }
    return qualified_thing(all, last);
}

name_reading ab_read_name(const char *name) {
    split_name split = {0};
    split_words(name ? name : "", &split);
    uint32_t all = 0, last = SENSE_GENERIC;
    bool has_noun = false;
    for (size_t at = 0; at < split.length;) {
        word_match word = match_word(&split, at, true);
        at = word.end > 0 ? word.end : end_of_word(&split, at + 1);
        has_noun |= word.kind == SENSE_GENERIC;
        if (word.kind != SENSE_GENERIC && word.kind != WORD_FILLER) {
            all |= KIND(word.kind);
            last = word.kind;
        }
    }
    name_sense sense = combine_words(all, last);
    bool is_compound = sense == SENSE_ONE_WAY || sense == SENSE_NO_COLLISION;
    return (name_reading){
        sense, is_compound ? !(all & KIND(SENSE_UNKNOWN)) : (all & (all - 1)) == 0, has_noun};
}
