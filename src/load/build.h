// Building a level from the model.
#ifndef ABUT_LOAD_BUILD_H
#define ABUT_LOAD_BUILD_H

#include "load/model.h"

struct abut_level {
    abut_map *map;
    abut_level_info info;
    abut_level_layer *layers;
    load_buffer warnings;
    load_arena memory; // Holds the level itself, too.
    abut_allocator allocator;
};

// Fills `map`, `info` and `layers`. Even on failure, the map is the caller's to destroy.
void ab_level_build(load_state *load, const model_level *model, abut_level *level);

#endif
