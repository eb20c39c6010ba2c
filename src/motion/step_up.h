// Getting past what a body has run into by the least shift: step-up and corner correction.
#ifndef ABUT_MOTION_STEP_UP_H
#define ABUT_MOTION_STEP_UP_H

#include "motion/ground.h"

// Up, across and down.
typedef struct ab_step {
    bool possible;
    bool cramped; // A wall stopped it on the way across.
    abut_vec raised, crossed, landed;
    double share; // Of the way across that it made.
    ab_ground top;
} ab_step;

// Tries to take a body up the wall that it is against, by at most `height`, and then `across`,
// along the settings' `side`, onto ground.
ab_step ab_try_step(ab_scene *scene, abut_vec at, double height, double across);

// Shifts a body by at most `reach`, square to the unit vector `ahead`, if that lets it go on that
// way. It does not shift against `rest`, the rest of the move.
bool ab_nudge_past(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec rest, double reach);

#endif
