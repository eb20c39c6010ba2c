// The narrow phase of a step: from pairs of hitboxes to contacts.
#ifndef ABUT_WORLD_STEP_COLLIDE_PAIRS_H
#define ABUT_WORLD_STEP_COLLIDE_PAIRS_H

#include "world/world.h"

// Retires the last step's contacts, and adds the contacts of `pairs`, which are abut_pair of hitbox
// ids. Returns false, with nothing changed, if memory ran out.
bool ab_collide_pairs(abut_world *world, const ab_array *pairs);

#endif
