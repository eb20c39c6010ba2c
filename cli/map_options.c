// Turns the map options into an abut_load_desc, and rewords the loader's advice as options.
#include "cli/map_options.h"

#include "cli/report.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_empty(const char *text, abut_load_desc *desc) {
    char *end = NULL;
    desc->csv_empty = strtoll(text, &end, 10);
    desc->has_csv_empty = true;
    return end != text && !*end && desc->csv_empty >= INT32_MIN && desc->csv_empty <= UINT32_MAX;
}

// Reads a tile id from the start of `text`. Returns where it ends, or null if it is not valid.
static const char *scan_id(const char *text, uint32_t *id) {
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    *id = (uint32_t)number;
    return isdigit((unsigned char)*text) && number >= 1 && number <= ABUT_CELL_ID ? end : NULL;
}

// Reads the value of --tile, such as "Walls:2-5=passable". `layer` receives the layer's name.
static bool read_tile_rule(const char *text, abut_load_rule *rule, char *layer) {
    const char *colon = strrchr(text, ':');
    if (colon) {
        snprintf(layer, MAX_LAYER_NAME + 1, "%.*s", (int)(colon - text), text);
        rule->layer = layer;
        text = colon + 1;
    }
    const char *end = scan_id(text, &rule->first);
    rule->last = rule->first;
    if (end && *end == '-') {
        end = scan_id(end + 1, &rule->last);
    }
    if (!end || rule->last < rule->first) {
        return false;
    }
    rule->tile.passable = strcmp(end, "=passable") == 0;
    rule->tile.faces_off = strcmp(end, "=one-way") == 0 ? ABUT_PLANK : 0;
    return rule->tile.passable || rule->tile.faces_off || strcmp(end, "=solid") == 0;
}

static bool is_called(const option_spec *option, const char *name) {
    return strcmp(option->name, name) == 0;
}

static bool expect(bool good, const option_spec *option, const char *text, const char *wanted) {
    if (!good) {
        report_error("--%s: '%s' is not %s", option->name, text, wanted);
    }
    return good;
}

bool read_map_option(const option_spec *option, const char *text) {
    map_options *map = option->target;
    map->given = option->name;
    if (is_called(option, "solid")) {
        return read_repeated(&(option_spec){.name = "solid", .target = &map->solid_layers}, text);
    }
    if (is_called(option, "tile")) {
        if (map->rule_count == MAX_TILE_RULES) {
            report_error("--tile: given more than %d times", MAX_TILE_RULES);
            return false;
        }
        size_t next = map->rule_count++;
        return expect(read_tile_rule(text, &map->rules[next], map->rule_layers[next]), option, text,
                      "like 1=solid, 2-5=passable or Walls:6=one-way");
    }
    if (is_called(option, "tile-size")) {
        return read_size(&(option_spec){.name = option->name, .target = &map->desc.csv_tile_size},
                         text);
    }
    if (is_called(option, "empty")) {
        return expect(read_empty(text, &map->desc), option, text, "a 32-bit whole number");
    }
    if (is_called(option, "weld")) {
        bool good =
            read_length(&(option_spec){.name = option->name, .target = &map->desc.weld}, text);
        map->desc.no_weld = map->desc.weld == 0;
        return good;
    }
    map->desc.room = is_called(option, "level") ? text : map->desc.room;
    map->desc.all_rooms |= is_called(option, "all-levels");
    map->desc.strict |= is_called(option, "strict");
    return true;
}

bool map_options_check(const map_options *map) {
    if (!map->path && map->solid_layers.count > 0) {
        report_error("--solid: needs a MAP to take the layer from");
        return false;
    }
    if (!map->path && map->given) {
        report_error("--%s: needs a MAP", map->given);
        return false;
    }
    if (map->desc.room && map->desc.all_rooms) {
        report_error("--level: cannot be given with --all-levels");
        return false;
    }
    if (map->path && !map->path[0]) {
        report_error("MAP: the file name is empty");
        return false;
    }
    return true;
}

// A loader's message may end by naming the abut_load_desc field to set. This prints the message
// with the matching option in that field's place.
static void report_load_failure(const char *message) {
    static const char *const options[][2] = {{"set csv_tile_size", "pass --tile-size WxH"},
                                             {"set csv_empty", "pass --empty ID"}};
    size_t length = strlen(message);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        size_t tail = strlen(options[i][0]);
        if (length >= tail && strcmp(message + length - tail, options[i][0]) == 0) {
            report_error("%.*s%s", (int)(length - tail), message, options[i][1]);
            return;
        }
    }
    report_error("%s", message);
}

// Prints a loader's warning. Its advice to choose the solid layers "by name" becomes "with --solid
// LAYER".
static void report_load_warning(const char *message) {
    static const char advice[] = "nothing is solid: choose the solid layers ";
    static const char how[] = "by name";
    const char *at = strstr(message, advice);
    const char *rest = at ? at + strlen(advice) : "";
    if (strncmp(rest, how, strlen(how)) == 0) {
        report_warning("%.*swith --solid LAYER%s", (int)(rest - message), message,
                       rest + strlen(how));
    } else {
        report_warning("%s", message);
    }
}

abut_level *map_load(const map_options *map) {
    abut_error error;
    abut_load_desc desc = map->desc;
    desc.solid_layers = map->solid_layers.items;
    desc.solid_layer_count = map->solid_layers.count;
    desc.rules = map->rules;
    desc.rule_count = map->rule_count;
    abut_level *level = abut_level_load(map->path, &desc, &error);
    if (!level) {
        report_load_failure(error.message);
        return NULL;
    }
    abut_level_info info = abut_level_describe(level);
    for (size_t i = 0; i < map->rule_count; i++) {
        bool known = !map->rules[i].layer;
        for (size_t j = 0; j < info.layer_count && !known; j++) {
            known = strcmp(info.layers[j].name, map->rules[i].layer) == 0;
        }
        if (!known) {
            report_error("--tile: no layer is called '%s'", map->rules[i].layer);
            abut_level_destroy(level);
            return NULL;
        }
    }
    for (size_t i = 0; i < info.warning_count; i++) {
        report_load_warning(info.warnings[i].message);
    }
    return level;
}
