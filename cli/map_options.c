#include "cli/map_options.h"

#include "cli/report.h"

#include <math.h>

bool map_options_check(const map_options *map) {
    if (!map->path && map->solid_layers.count > 0) {
        report_error("--solid: needs a MAP to take the layer from");
        return false;
    }
    if (map->path && !map->path[0]) {
        report_error("MAP: the file name is empty");
        return false;
    }
    return true;
}

abut_level *map_load(const map_options *map) {
    abut_error error;
    abut_load_desc desc = {.solid_layers = map->solid_layers.items,
                           .solid_layer_count = map->solid_layers.count};
    abut_level *level = abut_level_load(map->path, &desc, &error);
    if (!level) {
        report_error("%s", error.message);
        return NULL;
    }
    abut_level_info info = abut_level_describe(level);
    for (size_t i = 0; i < info.warning_count; i++) {
        report_warning("%s", info.warnings[i].message);
    }
    return level;
}

abut_bounds map_bounds(const abut_map *map) {
    abut_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (abut_layer layer = abut_map_next_layer(map, 0); layer;
         layer = abut_map_next_layer(map, layer)) {
        abut_layer_info info = abut_map_layer_info(map, layer);
        if (info.range.width > 0 && info.range.height > 0) {
            all.min.x = fmin(all.min.x, info.bounds.min.x);
            all.min.y = fmin(all.min.y, info.bounds.min.y);
            all.max.x = fmax(all.max.x, info.bounds.max.x);
            all.max.y = fmax(all.max.y, info.bounds.max.y);
        }
    }
    return all.min.x < all.max.x ? all : (abut_bounds){{0, 0}, {0, 0}};
}
