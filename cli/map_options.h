// The MAP argument and its options, the same for every subcommand.
#ifndef CLI_MAP_OPTIONS_H
#define CLI_MAP_OPTIONS_H

#include "cli/options.h"

#include <abut/load.h>

typedef struct map_options {
    const char *path; // Null if no map was given.
    text_list solid_layers;
} map_options;

// The rows for a subcommand's table of options.
#define MAP_OPTIONS(map)                                                                           \
    {                                                                                              \
        .name = "solid", .value = "LAYER",                                                         \
        .help = "Make this layer solid, in place of the default rule. Repeatable",                 \
        .read = read_repeated, .target = &(map)->solid_layers                                      \
    }

// Whether the options make sense together. If not, it is wrong usage.
bool map_options_check(const map_options *map);

// Loads the map and prints its warnings. Null on failure.
abut_level *map_load(const map_options *map);

// The bounds of all of a map's layers. Zero if it has no cells.
abut_bounds map_bounds(const abut_map *map);

#endif
