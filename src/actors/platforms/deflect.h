// Traces a body's path round a platform that runs into it. The path is relative to the platform:
// the platform stands still, and the body moves towards it.
#ifndef ABUT_ACTORS_PLATFORMS_DEFLECT_H
#define ABUT_ACTORS_PLATFORMS_DEFLECT_H

#include "actors/actor.h"

// What the body hit on its path. All zero if it hit nothing.
typedef struct ab_deflection {
    abut_vec first_position, first_normal; // The body's position and the normal at the first hit.
    ab_source last;                        // The solid that was hit last.
    bool one_way;                          // That solid is one-way.
} ab_deflection;

// Moves an actor, which must start free, by `delta`. A slide would follow a surface's direction for
// all the rest of the move. Here the actor follows it only until it is past the obstacle, and then
// takes its original direction again. So a glancing blow does not fling a body away.
//
//                   .------->
//                  /####
//     start ----->/#####
ab_deflection ab_deflect(ab_actor *actor, abut_vec delta);

#endif
