// Building a level from the model. This is the entry point of build/.
//
// Tiles are built first and objects second, so that objects can be welded to the solid tiles. Both
// are turned into outlines (outlines.h), welded (load/weld/), made into shapes (shapes.h), and
// added to the map as solid or passable (load/solid/).
#ifndef ABUT_LOAD_BUILD_BUILD_H
#define ABUT_LOAD_BUILD_BUILD_H

#include "level/level.h"
#include "load/model.h"

// Fills every field of `level` but its allocator and memory. The caller must free the level even if
// the load fails.
void ab_level_build(load_state *load, model_level *model, abut_level *level);

#endif
