// Getting bodies out of a platform's way. Each is swept against the platform as the platform sees
// it move, and is pushed by whatever that takes from its way.
#ifndef ABUT_ACTORS_PLATFORMS_PUSH_ASIDE_H
#define ABUT_ACTORS_PLATFORMS_PUSH_ASIDE_H

#include "actors/actor.h"

// Enters the bodies that the platform may meet on its substep.
void ab_find_bodies_in_the_way(ab_actor *platform);

// Leaves every entry clear of the platform at the substep's end, or else `crushed` and `pinned`.
void ab_push_all_aside(ab_actor *platform);

// What it would take to get a body out of the way.
typedef struct ab_intrusion {
    abut_vec need;
    // As the platform sees it at the substep's end: where the body comes from, where it first
    // touches, and the normal there.
    abut_vec origin, contact, normal;
    double travel; // Of the platform, at the body.
    double band;
    uint32_t hitbox;
    bool one_way; // It is a one-way face that pushes.
    bool buried;  // The platform is in it already, too deep for a way out.
} ab_intrusion;

// For a body that is trapped, and counts as having been where it is all along.
ab_intrusion ab_measure_intrusion(ab_actor *platform, const ab_moved_body *entry);

// Whether the platform ends its substep in a body.
bool ab_ends_in(const ab_actor *platform, const ab_moved_body *entry);

// Pushes a body as far as the platform needs. Returns whether it is then out of the way.
bool ab_push_aside(ab_actor *platform, const ab_moved_body *entry);

// What a body can go on into when a platform pushes it.
#define AB_PLATFORM_SCOPE ((ab_push_scope){UINT32_MAX, .riders = true, .squeezes = true})

#endif
