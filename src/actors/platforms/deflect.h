// The way of a body round a platform that runs into it, as the platform sees it.
#ifndef ABUT_ACTORS_PLATFORMS_DEFLECT_H
#define ABUT_ACTORS_PLATFORMS_DEFLECT_H

#include "actors/actor.h"

// What a body met on that way. All zero if nothing.
typedef struct ab_deflection {
    abut_vec first_at, first_normal;
    ab_source last;
    bool one_way; // The last was.
} ab_deflection;

// Moves a free body by `way`. Unlike a slide, a surface turns it only until it is past that
// surface, so a glancing blow does not fling it.
ab_deflection ab_deflect(ab_actor *actor, abut_vec way);

#endif
