// Collide and slide, and bounces. This "air move" is all of a top-down move, and the parts of a
// platformer's move that are off the ground.
//
// The body is swept until it hits a surface. The rest of the move is projected onto that surface,
// and the body is swept again.
//
//      o
//       `.
//     ____`o------>o___     The part of the move that leads into the surface is dropped.
//           `.     ^
//             `.   :
//               `. :
#ifndef ABUT_MOTION_SLIDE_AND_BOUNCE_H
#define ABUT_MOTION_SLIDE_AND_BOUNCE_H

#include "motion/move_state.h"

// Collides and slides for the rest of the move. Returns true if the body lands on ground, where the
// ground move takes over.
bool ab_air_move(ab_move *move);

// Reflects the move in a surface, less the descriptor's bounce loss and friction. Returns whether
// the body rebounds, and does not just slide.
bool ab_bounce(ab_move *move, abut_vec normal);

#endif
