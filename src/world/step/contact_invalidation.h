// Waking the resting contacts of bodies that changed.
#ifndef ABUT_WORLD_STEP_CONTACT_INVALIDATION_H
#define ABUT_WORLD_STEP_CONTACT_INVALIDATION_H

#include "world/world.h"

AB_INLINE abut_pair slots_of(const abut_body_contact *contact) {
    return (abut_pair){body_slot(contact->a), body_slot(contact->b)};
}

AB_INLINE bool is_unchanged(const abut_broad *broad, abut_pair slots) {
    return !broad_is_touched(broad, slots.a) && !broad_is_touched(broad, slots.b);
}

// Takes them out from the last to the first, each by moving the last resting contact into its
// place. Their keys go just before `end`, in `replaced`'s room, sorted. Returns the first of those.
ab_contact_key *ab_wake_resting(abut_world *world, ab_contact_key *end);

#endif
