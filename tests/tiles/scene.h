// Maps drawn as rows of text, with cells 16 wide.
#ifndef TESTS_TILES_SCENE_H
#define TESTS_TILES_SCENE_H

#include "support/check.h"

// The layer that a scene is drawn in.
enum { SCENE_LAYER = 1 };
enum { GLASS = 2, WATER = 4 };

// Rows end with a newline. Each character is also its tile's id:
//   #  full         /  rises to the right    L  falls to the right    _  the lower half
//   =  a plank      |  the left pixel        -  y from 1 to 3         g  glass     ~  water
abut_map *scene(const char *rows);

// A box 16 wide, placed by its top-left corner.
static inline abut_shape crate(void) { return abut_rect(0, 0, 16, 16); }

#endif
