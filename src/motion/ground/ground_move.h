// The ground move: walks a body along the ground, over slopes, stairs and small drops.
//
// The body follows one face at a time, in straight "segments". Each segment ends where its face
// does, so a crest does not launch the body. The sideways part of the move is covered in full,
// whatever the slope.
//
//              o----->o
//            ,' ______ `.
//     o---->o ,'      `. o---->o      five segments
//     _______'          `_______
//
// A curve is followed in short segments along its tangent, and the body is lowered onto it after
// each. At a wall the body tries to push, then to step up (step_up.h), and otherwise stops or turns
// round.
#ifndef ABUT_MOTION_GROUND_GROUND_MOVE_H
#define ABUT_MOTION_GROUND_GROUND_MOVE_H

#include "motion/ground/find_ground.h"
#include "motion/move_state.h"

// Walks along the ground for the rest of the move: from its start, or with `has_landed`, from where
// an air move landed. Returns true if the body leaves the ground and the move goes on in the air.
bool ab_ground_move(ab_move *move, bool has_landed);

// Lowers `at`, which starts as the body's position, onto ground as ab_land() does: by up to
// `least`, or as far as `snap` allows. A body that has sunk below the corner that it last stood on
// has used up that much of `snap`, unless it is on stairs that a box could go down.
ab_ground ab_snap_down(const ab_move *move, abut_vec *at, double least);

#endif
