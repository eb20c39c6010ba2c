// Getting bodies out of a platform's way. Each is swept against the platform as the platform sees
// it move, and is pushed by whatever that takes from its way.
#ifndef ABUT_ACTORS_SHOVE_H
#define ABUT_ACTORS_SHOVE_H

#include "actors/actor.h"

// Enters the bodies that the platform may meet on its leg.
void ab_find_bodies_in_the_way(ab_actor *platform);

// Leaves every entry clear of the platform at the leg's end, or else `crushed` and `pinned`.
void ab_shove_all(ab_actor *platform);

// What it would take to get a body out of the way.
typedef struct ab_shove {
    abut_vec need;
    // As the platform sees it at the leg's end: where the body comes from, where it first touches,
    // and the normal there.
    abut_vec origin, contact, normal;
    double travel; // Of the platform, at the body.
    double band;
    uint32_t hitbox;
    bool one_way; // It is a one-way face that pushes.
    bool buried;  // The platform is in it already, too deep for a way out.
} ab_shove;

// For a body that is trapped, and counts as having been where it is all along.
ab_shove ab_measure_shove(ab_actor *platform, const ab_moved_body *entry);

// Pushes a body as far as the platform needs. Returns whether it is then out of the way.
bool ab_try_shove(ab_actor *platform, const ab_moved_body *entry);

// What a body can go on into when a platform shoves it.
#define AB_SHOVE_SCOPE ((ab_push_scope){UINT32_MAX, .riders = true, .squeezes = true})

#endif
