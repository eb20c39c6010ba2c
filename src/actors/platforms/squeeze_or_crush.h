// Handles a body that is caught between a platform and a wall. The body escapes if it can slide out
// along the wall, or if only its edge is caught. Otherwise it is crushed. Here a platform (P) comes
// down on a body that stands on the floor:
//
//     PPPPP/              PPPPP               PPPPPPPPPP
//     PPPP/( ) -->            [  ] -->           [  ]
//     ############        ############        ##########
//     squeezed out        shifted past          crushed
#ifndef ABUT_ACTORS_PLATFORMS_SQUEEZE_OR_CRUSH_H
#define ABUT_ACTORS_PLATFORMS_SQUEEZE_OR_CRUSH_H

#include "actors/actor.h"

// How much farther a body may be squeezed in this substep, if the platform moves by
// `platform_distance`. In all it may go that distance plus AB_SQUEEZE_SPEED_RATIO times as much.
double ab_squeeze_budget(const ab_actor *platform, const ab_pending_body *entry,
                         double platform_distance);

// Returns whether the body has got clear of the platform. If not, it may still have moved.
bool ab_squeeze_out(ab_actor *platform, ab_pending_body *entry);

// Fills the passenger's `depth`, `hitbox`, `against` and `against_category`. Returns whether the
// crush is shallow: no deeper than shallow_depth().
bool ab_describe_crush(ab_actor *platform, const ab_pending_body *entry, abut_passenger *passenger);

#endif
