// The way of a body round a platform that runs into it, as the platform sees it.
#ifndef ABUT_ACTORS_DEFLECT_H
#define ABUT_ACTORS_DEFLECT_H

#include "actors/actor.h"

// Moves a free body by `way`. Unlike a slide, a surface turns it only until it is past that
// surface, so a glancing blow does not fling it. Returns whether the last that it met was one-way.
bool ab_deflect(ab_actor *actor, abut_vec way);

#endif
