// Building the level's tile layers.
#ifndef ABUT_LOAD_BUILD_TILE_LAYERS_H
#define ABUT_LOAD_BUILD_TILE_LAYERS_H

#include "load/build/builder.h"

// Adds each tile layer to the map, defines what its tile ids stand for, and sets its cells.
void ab_build_tile_layers(level_builder *builder);

#endif
