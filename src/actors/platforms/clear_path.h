// Getting all bodies out of a platform's way in one substep, and deciding which are crushed.
#ifndef ABUT_ACTORS_PLATFORMS_CLEAR_PATH_H
#define ABUT_ACTORS_PLATFORMS_CLEAR_PATH_H

#include "actors/actor.h"

// Leaves every entry either clear of the platform's end pose, or `crushed` and `pinned`.
void ab_clear_platform_path(ab_actor *platform);

#endif
