// Building the level's objects, and putting those that collide into the map.
#ifndef ABUT_LOAD_BUILD_OBJECTS_H
#define ABUT_LOAD_BUILD_OBJECTS_H

#include "load/build/builder.h"

// Builds every abut_object, and adds a layer to the map for each object layer in which something
// collides. The tile layers must have been built already.
void ab_build_objects(level_builder *builder);

#endif
