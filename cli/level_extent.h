// The part of the world that a level covers.
#ifndef CLI_LEVEL_EXTENT_H
#define CLI_LEVEL_EXTENT_H

#include <abut/level.h>

// The level's bounds, widened to its solid layers and objects, which may lie outside them.
abut_bounds level_extent(abut_level *level);

#endif
