// Turns the map options into an abut_load_desc, and rewords the loader's advice as options.
#include "cli/map_options.h"

#include "cli/output_file.h"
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
    rule->all_faces = strcmp(end, "=solid") == 0;
    rule->tile.faces_off = strcmp(end, "=one-way") == 0 ? ABUT_PLANK : 0;
    return rule->tile.passable || rule->tile.faces_off || rule->all_faces;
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
    if (is_called(option, "map-scale")) {
        char *end = NULL;
        map->desc.scale = strtod(text, &end);
        return expect(!*end && map->desc.scale > 0, option, text, "a number above zero");
    }
    const char **path = is_called(option, "rules")     ? &map->desc.rules_file
                        : is_called(option, "project") ? &map->desc.project
                        : is_called(option, "folder")  ? &map->desc.folder
                                                       : NULL;
    if (path) {
        return read_path(&(option_spec){.name = option->name, .target = (void *)path}, text);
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

typedef struct advice {
    char text[sizeof((abut_error){0}).message + 64];
} advice;

// A loader's message may name the abut_load_desc field to set. Returns the message with the
// matching option in that field's place.
static advice reworded(const char *message) {
    static const char *const options[][2] = {
        {"set csv_tile_size", "pass --tile-size WxH"},
        {"set csv_empty", "pass --empty ID"},
        {"the solid layers by name", "the solid layers with --solid LAYER"},
        {"it, set solid_layers or rules", "it, pass --solid LAYER or --rules FILE"},
        {"it, set solid_layers", "it, pass --solid LAYER"},
        {"it, set rules", "it, pass --rules FILE"},
        {"it, set project", "it, pass --project FILE"}};
    advice result;
    for (size_t i = 0; i < COUNT(options); i++) {
        const char *at = strstr(message, options[i][0]);
        if (at) {
            snprintf(result.text, sizeof result.text, "%.*s%s%s", (int)(at - message), message,
                     options[i][1], at + strlen(options[i][0]));
            return result;
        }
    }
    snprintf(result.text, sizeof result.text, "%s", message);
    return result;
}

static bool has_layers_of_tile_rules(const map_options *map, const abut_level_info *info) {
    for (size_t i = 0; i < map->rule_count; i++) {
        bool known = !map->rules[i].layer;
        for (size_t j = 0; j < info->layer_count && !known; j++) {
            known = strcmp(info->layers[j].name, map->rules[i].layer) == 0;
        }
        if (!known) {
            report_error("--tile: no layer is called '%s'", map->rules[i].layer);
            return false;
        }
    }
    return true;
}

static bool spares_every_input(const map_options *map, const abut_level_info *info) {
    bool spared = !map->output || output_file_spares(map->output, map->path);
    for (size_t i = 0; map->output && spared && i < info->file_count; i++) {
        spared = output_file_spares(map->output, info->files[i]);
    }
    return spared;
}

abut_level *map_load(const map_options *map) {
    if (map->output && !output_file_check(map->output)) {
        return NULL;
    }
    abut_error error;
    abut_load_desc desc = map->desc;
    desc.solid_layers = map->solid_layers.items;
    desc.solid_layer_count = map->solid_layers.count;
    desc.rules = map->rules;
    desc.rule_count = map->rule_count;
    abut_level *level = abut_level_load(map->path, &desc, &error);
    if (!level) {
        advice failure = reworded(error.message);
        report_error("%s", failure.text);
        return NULL;
    }
    abut_level_info info = abut_level_describe(level);
    if (!has_layers_of_tile_rules(map, &info) || !spares_every_input(map, &info)) {
        abut_level_destroy(level);
        return NULL;
    }
    for (size_t i = 0; i < info.warning_count; i++) {
        advice warning = reworded(info.warnings[i].message);
        report_warning("%s", warning.text);
    }
    return level;
}
