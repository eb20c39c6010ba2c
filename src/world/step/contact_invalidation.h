// Contact invalidation: removing the still contacts of bodies that have changed. See contacts.h.
#ifndef ABUT_WORLD_STEP_CONTACT_INVALIDATION_H
#define ABUT_WORLD_STEP_CONTACT_INVALIDATION_H

#include "world/world.h"

AB_INLINE bool both_unchanged(const abut_broad *broad, abut_pair slots) {
    return !broad_has_moved(broad, slots.a) && !broad_has_moved(broad, slots.b);
}

// Removes each still contact that has a changed body. It goes from the last to the first, and fills
// each hole with the last still contact. The removed contacts' keys are written, sorted, just
// before `end`, which points into the memory of `last_keys`. Returns the first of those keys.
ab_contact_key *ab_invalidate_still_contacts(abut_world *world, ab_contact_key *end);

#endif
