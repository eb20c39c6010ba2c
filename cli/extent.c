#include "cli/extent.h"

#include "cli/plane.h"

abut_bounds level_extent(abut_level *level) {
    abut_level_info info = abut_level_describe(level);
    abut_bounds all = info.bounds;
    for (size_t i = 0; i < info.layer_count; i++) {
        // The cells of an object layer say nothing of where its objects are.
        if (info.layers[i].kind != ABUT_LAYER_OBJECTS && info.layers[i].solid) {
            all = joined(all,
                         abut_map_layer_info(abut_level_map(level), info.layers[i].layer).bounds);
        }
    }
    for (size_t i = 0; i < info.object_count; i++) {
        all = info.objects[i].solid ? joined(all, info.objects[i].bounds) : all;
    }
    return all;
}
