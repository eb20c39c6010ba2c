// Builds small maps from rows of text, with cells of 16 x 16.
#ifndef TESTS_TILES_SCENE_H
#define TESTS_TILES_SCENE_H

#include "support/check.h"

// The number of a scene's only layer.
enum { SCENE_LAYER = 1 };
// The categories of the glass and water tiles.
enum { GLASS = 2, WATER = 4 };

// Returns a new map. Each row ends with a newline, `.` is an empty cell, and any other character is
// also its tile's id:
//   #  full          /  a ramp up to the right    L  a ramp down to the right    _  the lower half
//   =  a plank       |  a bar from x = 0 to 1     -  a bar from y = 1 to 3
//   g  solid glass   ~  passable water
abut_map *scene(const char *rows);

// A box of 16 x 16, whose position is its top-left corner.
static inline abut_shape crate(void) { return abut_rect(0, 0, 16, 16); }

#endif
