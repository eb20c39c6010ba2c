// Carrying contacts over from the last step. Before the narrow phase, each contact is either kept
// as a still contact, if neither of its bodies has changed, or retired. See contacts.h.
#ifndef ABUT_WORLD_STEP_CONTACT_REUSE_H
#define ABUT_WORLD_STEP_CONTACT_REUSE_H

#include "world/world.h"

// How many of the last step's contacts the coming step will keep without a test.
size_t ab_count_still_contacts(const abut_world *world);

// Makes room for ab_contacts_retire(), and then for `more` fresh contacts. Returns false if memory
// ran out.
bool ab_contacts_reserve(abut_world *world, size_t more);

// Keeps the contacts between unchanged bodies as still contacts. Removes all the others, and leaves
// their sorted keys in `last_keys`.
void ab_contacts_retire(abut_world *world);

#endif
