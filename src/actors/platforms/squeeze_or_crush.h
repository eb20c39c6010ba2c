// A body that is caught between a platform and a wall may still slip out along that wall.
#ifndef ABUT_ACTORS_PLATFORMS_SQUEEZE_OR_CRUSH_H
#define ABUT_ACTORS_PLATFORMS_SQUEEZE_OR_CRUSH_H

#include "actors/actor.h"

// How much farther a body may be squeezed in this substep, by a platform that goes this far.
double ab_squeeze_left(const ab_actor *platform, const ab_moved_body *entry, double travel);

// Returns whether the body has got clear of the platform. If not, it may have gone part of the way.
bool ab_squeeze_out(ab_actor *platform, ab_moved_body *entry);

// Fills in how deep a crush is, and between what. Returns whether it is shallow.
bool ab_describe_crush(ab_actor *platform, const ab_moved_body *entry, abut_passenger *passenger);

#endif
