// Pushing one body out of a platform's way. squeeze_or_crush.h takes over if a wall prevents that.
#ifndef ABUT_ACTORS_PLATFORMS_PUSH_ASIDE_H
#define ABUT_ACTORS_PLATFORMS_PUSH_ASIDE_H

#include "actors/push_bodies.h"

// A body that a platform pushes may push any movable body, and may be squeezed along walls.
#define AB_PLATFORM_PUSH_SCOPE                                                                     \
    ((ab_push_scope){UINT32_MAX, .pushes_riders = true, .squeezes = true})

// Pushes a body by its intrusion. Returns false if it is still in the platform's way. A body that a
// one-way face cannot push passes through that face, and counts as out of the way.
bool ab_push_aside(ab_actor *platform, const ab_pending_body *entry);

// Whether the platform ends in the place where the body now is, or passes through that place.
bool ab_is_trapped(ab_actor *platform, const ab_pending_body *entry);

#endif
