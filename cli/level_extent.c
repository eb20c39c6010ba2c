// Joins the level's own bounds with those of each solid layer and object.
#include "cli/level_extent.h"

#include "cli/vector_math.h"

abut_bounds level_extent(abut_level *level) {
    abut_level_info info = abut_level_describe(level);
    abut_bounds all = info.bounds;
    for (size_t i = 0; i < info.layer_count; i++) {
        // Object layers are skipped: their cells in the map do not show where their objects are.
        if (info.layers[i].kind != ABUT_LAYER_OBJECTS && info.layers[i].solid) {
            all = bounds_union(
                all, abut_map_layer_info(abut_level_map(level), info.layers[i].layer).bounds);
        }
    }
    for (size_t i = 0; i < info.object_count; i++) {
        all = info.objects[i].solid ? bounds_union(all, info.objects[i].bounds) : all;
    }
    return all;
}
