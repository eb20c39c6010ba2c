// Sorting what a body touches into ground, ceiling and walls.
#ifndef ABUT_MOTION_SURFACES_H
#define ABUT_MOTION_SURFACES_H

#include "motion/scene/scene.h"

// In the order of the bits of abut_move_flag.
enum { AB_GROUND, AB_CEILING, AB_WALL, AB_LEFT_WALL, AB_RIGHT_WALL, AB_SURFACE_KINDS };

typedef struct ab_surface {
    abut_vec normal;
    ab_source source;
    double facing, length; // What ranks it among those of its kind.
} ab_surface;

typedef struct ab_surfaces {
    uint32_t found; // A bit for each kind. The others are not set.
    ab_surface of[AB_SURFACE_KINDS];
} ab_surfaces;

// For a free body. `delta` picks among walls. On whole pixels, all that the body is less than a
// pixel from, along an axis, counts.
void ab_find_surfaces(ab_scene *scene, abut_vec at, abut_vec delta, ab_surfaces *surfaces);

#endif
