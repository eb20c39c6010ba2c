// Collects the world's rooms, matching patterns with PCRE2. Then reads the chosen maps, and appends
// their layers to one level.
#include "load/tiled/world_file.h"

#include "base/vec.h"
#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/common/warnings.h"
#include "load/io/read_file.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"
#include "load/rooms.h"
#include "load/tiled/external_files.h"
#include "load/tiled/map.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MAX_PATTERNS = 64,
    MAX_PATTERN_LENGTH = 1024,
    // The limit on the matcher's work, summed over all patterns and file names. It stops
    // catastrophic backtracking. A normal pattern takes a few dozen steps for each name.
    MAX_MATCH_STEPS = 1 << 21,
    MAX_MATCH_KIB = 4096
};

typedef struct world_reader {
    load_state *load;
    const doc_node *world;
    load_buffer rooms;      // An array of model_room.
    load_buffer file_names; // An array of `const char *`: the names to match patterns against.
    json_t *room_names;     // A JSON object, used as a set.
    size_t match_steps;
} world_reader;

static void add_room(world_reader *reader, const char *name, abut_vec at, abut_vec size) {
    model_room room = {.name = name, .bounds = {at, vec_add(at, size)}};
    ab_buffer_add(reader->load, &reader->rooms, &room, sizeof room);
    if (json_object_set_new_nocheck(reader->room_names, name, json_true()) != 0) {
        ab_load_out_of_memory(reader->load);
    }
}

static abut_vec read_pair(load_state *load, const doc_node *node, const char *x, const char *y,
                          abut_vec fallback) {
    abut_vec pair;
    pair.x = ab_doc_number(load, node, x, fallback.x);
    pair.y = ab_doc_number(load, node, y, fallback.y);
    return pair;
}

static void add_listed_maps(world_reader *reader) {
    load_state *load = reader->load;
    json_t *maps = ab_json_list(load, reader->world, "maps");
    for (size_t i = 0; i < json_array_size(maps) && load_ok(load); i++) {
        const doc_node *map =
            ab_json_node(load, reader->world, "map", json_array_get(maps, i), "fileName");
        const char *name = ab_doc_text(map, "fileName", "");
        if (!*name) {
            ab_load_fail(load, reader->world, ABUT_BAD_DATA, "map %zu has no \"fileName\"", i + 1);
        }
        abut_vec at = read_pair(load, map, "x", "y", vec(0, 0));
        add_room(reader, name, at, read_pair(load, map, "width", "height", vec(0, 0)));
    }
}

// PCRE2 calls this function at each step of a match, and a negative result aborts the match.
// PCRE2's own match limit restarts at each position in each name, so it does not bound the total.
static int count_match_step(pcre2_callout_block *block, void *context) {
    (void)block;
    return ++((world_reader *)context)->match_steps > MAX_MATCH_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

// Returns the text of a capture group as a number. As in Tiled, text that is not a whole number
// counts as zero.
static double captured_number(const char *name, pcre2_match_data *match, size_t group) {
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(match) + 2 * group;
    char text[16] = "";
    double number = 0;
    if (span[0] != PCRE2_UNSET && span[1] - span[0] < sizeof text) {
        memcpy(text, name + span[0], span[1] - span[0]);
    }
    return ab_text_number(text, &number) && number == floor(number) ? number : 0;
}

// Adds a room for each file name that matches the compiled pattern and is not yet a room.
static void match_names(world_reader *reader, const doc_node *pattern, const pcre2_code *code) {
    load_state *load = reader->load;
    abut_vec multiplier = read_pair(load, pattern, "multiplierX", "multiplierY", vec(1, 1));
    abut_vec offset = read_pair(load, pattern, "offsetX", "offsetY", vec(0, 0));
    abut_vec size = read_pair(load, pattern, "mapWidth", "mapHeight",
                              vec(fabs(multiplier.x), fabs(multiplier.y)));
    pcre2_match_data *match = pcre2_match_data_create(3, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    if (match && limits) {
        pcre2_set_callout(limits, count_match_step, reader);
        pcre2_set_heap_limit(limits, MAX_MATCH_KIB);
    } else {
        ab_load_out_of_memory(load);
    }
    const char **names = (const char **)(void *)reader->file_names.data;
    for (size_t i = 0; i < reader->file_names.size / sizeof *names && load_ok(load); i++) {
        int found =
            pcre2_match(code, (PCRE2_SPTR)names[i], PCRE2_ZERO_TERMINATED, 0, 0, match, limits);
        if (found < 0 && found != PCRE2_ERROR_NOMATCH) {
            ab_load_fail(load, pattern, ABUT_OVER_LIMIT,
                         "matching it is past the limit of %d steps or %d KiB", MAX_MATCH_STEPS,
                         MAX_MATCH_KIB);
        } else if (found >= 0 && !json_object_get(reader->room_names, names[i])) {
            abut_vec at = vec(captured_number(names[i], match, 1) * multiplier.x,
                              captured_number(names[i], match, 2) * multiplier.y);
            add_room(reader, names[i], vec_add(at, offset), size);
        }
    }
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
}

static void match_pattern(world_reader *reader, const doc_node *pattern) {
    load_state *load = reader->load;
    const char *text = ab_doc_text(pattern, "regexp", "");
    if (strlen(text) > MAX_PATTERN_LENGTH) {
        ab_load_fail(load, pattern, ABUT_OVER_LIMIT, "it is past the limit of %d bytes",
                     MAX_PATTERN_LENGTH);
        return;
    }
    int error_code = 0;
    PCRE2_SIZE at = 0;
    uint32_t groups = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_AUTO_CALLOUT | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF,
                                     &error_code, &at, NULL);
    if (!code) {
        PCRE2_UCHAR cause[128];
        pcre2_get_error_message(error_code, cause, sizeof cause);
        ab_load_fail(load, pattern, ABUT_BAD_DATA, "bad regular expression at character %zu: %s",
                     (size_t)at, (const char *)cause);
    } else if (pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups) != 0 || groups != 2) {
        ab_load_fail(load, pattern, ABUT_BAD_DATA,
                     "\"regexp\" must have 2 groups, for x and y, but has %u", (unsigned)groups);
    } else {
        match_names(reader, pattern, code);
    }
    pcre2_code_free(code);
}

static void match_patterns(world_reader *reader) {
    load_state *load = reader->load;
    json_t *patterns = ab_json_list(load, reader->world, "patterns");
    if (json_array_size(patterns) == 0) {
        return;
    }
    if (json_array_size(patterns) > MAX_PATTERNS) {
        ab_load_fail(load, reader->world, ABUT_OVER_LIMIT, "past the limit of %d patterns",
                     MAX_PATTERNS);
    } else if (load_uses_disk(load)) {
        ab_list_sibling_files(load, reader->world, &reader->file_names);
    } else if (load->desc.room) {
        // Without the disk there is no folder to list, so only the requested room's name is tried.
        ab_buffer_add(load, &reader->file_names, (const void *)&load->desc.room,
                      sizeof load->desc.room);
    } else {
        ab_load_fail(load, reader->world, ABUT_UNSUPPORTED,
                     "its patterns need a folder listing, which only the disk gives: list the "
                     "files under \"maps\", or name one as the room");
    }
    for (size_t i = 0; i < json_array_size(patterns) && load_ok(load); i++) {
        const doc_node *pattern =
            ab_json_node(load, reader->world, "pattern", json_array_get(patterns, i), "regexp");
        if (pattern) {
            match_pattern(reader, pattern);
        }
    }
}

// Whether `wanted` is the last part of the path `name`, with or without its extension.
static bool is_short_for(const char *wanted, const char *name) {
    for (const char *at = name; *at; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    size_t length = strlen(wanted);
    return strncmp(name, wanted, length) == 0 &&
           (!name[length] || name + length == strrchr(name, '.'));
}

// Marks the rooms to load. An exact match of the `room` option wins over a match of the short name,
// and a short name that fits two different files is an error.
static void choose_rooms(world_reader *reader, model_level *level) {
    const abut_load_desc *desc = &reader->load->desc;
    bool exact = desc->room && json_object_get(reader->room_names, desc->room);
    const model_room *chosen = NULL;
    for (model_room *room = level->rooms; room < level->rooms + level->room_count; room++) {
        if (!desc->room) {
            room->loaded = !desc->no_rooms;
        } else if (exact ? strcmp(room->name, desc->room) == 0
                         : is_short_for(desc->room, room->name)) {
            if (chosen && strcmp(chosen->name, room->name) != 0) {
                ab_load_fail(reader->load, NULL, ABUT_BAD_ARGUMENT,
                             "\"%.48s\" may be \"%.80s\" or \"%.80s\"", desc->room, chosen->name,
                             room->name);
            }
            room->loaded = true;
            chosen = room;
        }
    }
}

// What the cache of external files holds for a map.
typedef struct opened_map {
    const doc_node *root;
    size_t bytes;
} opened_map;

static void *new_opened_map(load_state *load, const doc_node *root) {
    opened_map *map = ab_scratch_new(load, 1, sizeof *map);
    if (map) {
        map->root = root;
    }
    return map;
}

// Returns the root node of a map's file, or null on failure. A map that is listed twice is parsed
// once, but its bytes count towards the limit each time, because each use builds its own layers.
static const doc_node *open_map(load_state *load, const doc_node *world, const char *name) {
    size_t before = load->bytes_read;
    opened_map *map = ab_tiled_read_external(load, world, name, "map", new_opened_map);
    if (map && load->bytes_read > before) {
        map->bytes = load->bytes_read - before;
    } else if (map && ab_check_byte_limit(load, world, map->bytes)) {
        load->bytes_read += map->bytes;
    }
    return map && load_ok(load) ? map->root : NULL;
}

// Reads a room's map, moves its layers to the room's position, and appends them to the level.
static void read_room(load_state *load, const doc_node *root, model_room *room, model_level *level,
                      model_layer ***end) {
    model_level map = {0};
    ab_tiled_read_map(load, root, &map);
    if (level->cell_size.x == 0) {
        level->orientation = map.orientation;
        level->cell_size = map.cell_size;
    }
    abut_vec at = room->bounds.min;
    room->properties = map.properties;
    // The map's own size is preferred, since the size in the world file may be stale or missing.
    if (map.bounds.min.x < map.bounds.max.x) {
        room->bounds = bounds_moved(map.bounds, at);
    }
    for (model_layer *layer = map.layers; layer && load_ok(load); layer = layer->next) {
        // Reading the map counted these objects, and ab_append_layer() is about to count them
        // again.
        load->objects_counted -= layer->object_count;
        layer->room = room;
        layer->grid.offset = vec_add(layer->grid.offset, at);
        ab_append_layer(load, level, end, layer);
    }
}

// Reads the chosen rooms. As in Tiled, a file that is missing or is no map is skipped, and is then
// not a room. That is an error only if no room is left, as when the user chose just that one.
static void read_rooms(load_state *load, const doc_node *world, model_level *level) {
    model_layer **end = &level->layers;
    size_t kept = 0, tried = 0, loaded = 0, wanted = 0;
    for (size_t i = 0; i < level->room_count; i++) {
        wanted += level->rooms[i].loaded;
    }
    if (wanted > ABUT_MAX_LAYERS) {
        ab_load_fail(load, world, ABUT_OVER_LIMIT, "past the limit of %d maps in one load",
                     ABUT_MAX_LAYERS);
    }
    for (size_t i = 0; i < level->room_count && load_ok(load); i++) {
        model_room *room = &level->rooms[kept];
        *room = level->rooms[i];
        const doc_node *root = room->loaded ? open_map(load, world, room->name) : NULL;
        ab_note_unread_file(load, world, room->loaded ? NULL : room->name);
        tried += room->loaded;
        if (root) {
            read_room(load, root, room, level, &end);
            loaded++;
        } else if (room->loaded && (loaded > 0 || tried < wanted)) {
            ab_skip_failed_file(load);
        }
        kept += root || !room->loaded;
    }
    level->room_count = kept;
}

void ab_tiled_read_world(load_state *load, const doc_node *world, model_level *level) {
    world_reader reader = {
        .load = load, .world = world, .room_names = ab_json_hold(load, json_object())};
    add_listed_maps(&reader);
    match_patterns(&reader);
    level->rooms = reader.rooms.size ? ab_scratch_new(load, reader.rooms.size, 1) : NULL;
    if (level->rooms) {
        memcpy(level->rooms, reader.rooms.data, reader.rooms.size);
        level->room_count = reader.rooms.size / sizeof *level->rooms;
        choose_rooms(&reader, level);
    } else if (!load->desc.no_rooms) {
        ab_load_fail(load, world, ABUT_BAD_DATA, "the world lists no maps, and matches none");
    }
    ab_buffer_free(&load->desc.allocator, &reader.rooms);
    ab_buffer_free(&load->desc.allocator, &reader.file_names);

    if (level->rooms) {
        read_rooms(load, world, level);
    }
    ab_set_bounds_from_rooms(level);
    ab_tiled_decode_cells(load, level);
}
