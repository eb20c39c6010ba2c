// The MAP argument and the options for loading it, which every subcommand shares.
#ifndef CLI_MAP_OPTIONS_H
#define CLI_MAP_OPTIONS_H

#include "cli/options.h"

#include <abut/load.h>

enum { MAX_TILE_RULES = 64, MAX_LAYER_NAME = 127 };

typedef struct map_options {
    const char *path;   // Null if no map was given.
    const char *output; // The file that the subcommand will write, or null.
    text_list solid_layers;
    abut_load_desc desc; // map_load() adds `solid_layers` and `rules` to a copy of this.
    abut_load_rule rules[MAX_TILE_RULES];
    char rule_layers[MAX_TILE_RULES][MAX_LAYER_NAME + 1];
    size_t rule_count;
    const char *given; // The name of the last map option that was given, or null.
} map_options;

// The `read` function of every option in MAP_OPTIONS. Its target is a map_options.
bool read_map_option(const option_spec *option, const char *text);

#define MAP_OPTION(map, option_name, value_name, help_text)                                        \
    {                                                                                              \
        .name = (option_name), .value = (value_name), .help = (help_text),                         \
        .read = read_map_option, .target = (map)                                                   \
    }

// The rows for a subcommand's table of options.
#define MAP_OPTIONS(map)                                                                           \
    MAP_OPTION(map, "solid", "LAYER",                                                              \
               "Make this layer solid, in place of the default rule. Repeatable"),                 \
        MAP_OPTION(map, "tile", "IDS=AS",                                                          \
                   "Make [LAYER:]ids solid, passable or one-way, as in Walls:2=one-way"),          \
        MAP_OPTION(map, "rules", "FILE",                                                           \
                   "Take slopes, planks, categories and solid layers from a JSON file"),           \
        MAP_OPTION(map, "project", "FILE",                                                         \
                   "The Tiled project (default: the nearest, in or above the map's folder)"),      \
        MAP_OPTION(map, "folder", "DIR",                                                           \
                   "Refuse a map that refers to a file outside this folder"),                      \
        MAP_OPTION(map, "map-scale", "N",                                                          \
                   "World units per pixel, such as 0.03125 for a game in metres"),                 \
        MAP_OPTION(map, "level", "NAME", "Load this LDtk level, or this map of a Tiled world"),    \
        MAP_OPTION(map, "all-levels", NULL, "Load every level of an LDtk project"),                \
        MAP_OPTION(map, "tile-size", "WxH", "The size of a CSV grid's cells, in pixels"),          \
        MAP_OPTION(map, "empty", "ID",                                                             \
                   "A CSV grid's empty value (default -1 if it holds any, else 0)"),               \
        MAP_OPTION(map, "weld", "PIXELS",                                                          \
                   "Join shapes that miss by this much (default 0.5; 0 for none)"),                \
        MAP_OPTION(map, "strict", NULL, "Make the map's warnings errors")

// Whether the options make sense together. If not, this reports the usage error.
bool map_options_check(const map_options *map);

// Loads the map and prints its warnings. Returns null on failure, which includes an `output` that
// cannot be written or that is a file of the map.
abut_level *map_load(const map_options *map);

#endif
