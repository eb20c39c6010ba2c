// Sorts the contacts at the end of a move into ground, ceiling and walls, for the flags and
// surfaces of abut_move_result.
#ifndef ABUT_MOTION_CONTACTS_SURFACES_H
#define ABUT_MOTION_CONTACTS_SURFACES_H

#include "motion/scene/scene.h"

// The kinds of surface, in the order of the bits of abut_move_flag.
enum { AB_GROUND, AB_CEILING, AB_WALL, AB_LEFT_WALL, AB_RIGHT_WALL, AB_SURFACE_KINDS };

typedef struct ab_surface {
    abut_vec normal;
    ab_source source;
    double facing, length; // These rank the surfaces of one kind: see keep_best_surface().
} ab_surface;

typedef struct ab_surfaces {
    // A bit for each kind that was found. The other entries of `of` are unset.
    uint32_t found;
    ab_surface of[AB_SURFACE_KINDS];
} ab_surfaces;

// Finds the surfaces that a body outside all solids touches at `at`. Of several walls, AB_WALL is
// the one that most opposes `delta`. On whole pixels, a surface also counts if it is less than a
// pixel away along `up` or `side`.
void ab_find_surfaces(ab_scene *scene, abut_vec at, abut_vec delta, ab_surfaces *surfaces);

#endif
