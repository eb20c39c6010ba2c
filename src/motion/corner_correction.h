// Corner correction, which the public API calls `nudge`: shifts a body sideways past a corner that
// it has only just clipped, such as a ceiling's edge in a jump or the side of a doorway.
//
//      #######   ^
//      #######   |
//          [ ]->[ ]
//           ^
#ifndef ABUT_MOTION_CORNER_CORRECTION_H
#define ABUT_MOTION_CORNER_CORRECTION_H

#include "motion/scene/scene.h"

// Shifts the body at right angles to the unit vector `ahead`, by at most `reach`, if it can then
// move on along `ahead`. The shorter of the two sides wins, but a side is not tried if `rest`, the
// rest of the move, clearly leads away from it. Returns whether the body was shifted.
bool ab_nudge_past(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec rest, double reach);

#endif
