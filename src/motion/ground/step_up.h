// Step-up: takes a body on ground onto a low ledge, such as a stair, in three sweeps. The body
// rises only as far as the top of the wall, so it needs no more headroom than that.
//
//      raised o----->o crossed
//             ^      v
//             |  ____o_landed___
//       start o |
//      _________|
#ifndef ABUT_MOTION_GROUND_STEP_UP_H
#define ABUT_MOTION_GROUND_STEP_UP_H

#include "motion/ground/find_ground.h"

// The outcome of an attempt to step up.
typedef struct ab_step_up {
    bool possible;
    bool cramped;                     // A wall stopped the body on its way across.
    abut_vec raised, crossed, landed; // The body's position after each of the three sweeps.
    double fraction;                  // The fraction of `across` that the body moved.
    ab_ground top;                    // The ground that the body landed on.
} ab_step_up;

// Tries to lift the body up the wall that it is against by at most `height`, move it by `across`
// along the settings' `side`, and land it on ground.
ab_step_up ab_try_step_up(ab_scene *scene, abut_vec at, double height, double across);

#endif
