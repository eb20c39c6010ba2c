// Measures an "intrusion": how far a platform's substep runs into a body, and so how far the body
// must be pushed.
//
// The test uses relative motion. With the platform fixed at its end pose, the body starts at
// `origin`, where it would be if it had moved with the platform, and is swept back towards its real
// position. The push is the difference between where that sweep ends and the real position.
//
//     real position           contact          origin
//          [ ]  ##platform##    [ ] <----------- [ ]       The platform has moved to the right.
//           |------- push ------>|
#ifndef ABUT_ACTORS_PLATFORMS_INTRUSION_H
#define ABUT_ACTORS_PLATFORMS_INTRUSION_H

#include "actors/actor.h"

typedef struct ab_intrusion {
    abut_vec push; // The displacement that takes the body out of the platform's way.
    // The start of the relative sweep, the body's position at its first hit, and the normal there.
    abut_vec origin, contact, normal;
    double platform_distance; // How far the platform moves at the place of the body.
    double tolerance;         // The body's contact tolerance.
    uint32_t hitbox;          // The index of the platform's hitbox that pushes.
    bool one_way;             // The face that pushes is one-way.
    bool buried;              // The body is already in the platform, too deep to be pushed out.
} ab_intrusion;

// Adds the bodies that the platform may run into during the substep to the pending list, and sets
// ab_substep::bounds.
void ab_find_bodies_in_the_way(ab_actor *platform);

// The intrusion into a body that has moved from its start of the substep to its pending position.
ab_intrusion ab_measure_intrusion_from_start(ab_actor *platform, const ab_pending_body *entry);

// The intrusion into a body as if it had been at its pending position for the whole substep. This
// is for a body that a wall has stopped.
ab_intrusion ab_measure_intrusion_in_place(ab_actor *platform, const ab_pending_body *entry);

// Whether the bounds that join a body's start and its pending position meet the platform's swept
// bounds.
bool ab_is_near_platform_path(const ab_actor *platform, const ab_pending_body *entry);

// Whether a body, at its pending position, overlaps the platform at the end of the substep.
bool ab_overlaps_platform_at_end(const ab_actor *platform, const ab_pending_body *entry);

#endif
