// Collision filtering: which hitboxes may meet. Bodies with equal filters share a group in the
// broad phase, which then finds only the pairs that are allowed. A world has no groups until it has
// a static body or a body with TRAIT_FILTERED.
#ifndef ABUT_WORLD_STEP_FILTERS_H
#define ABUT_WORLD_STEP_FILTERS_H

#include "world/world.h"

// Puts each body that has changed in the group of its filter. Returns false if memory ran out.
bool ab_group_bodies(abut_world *world);

// Expands the broad phase's pairs of bodies, in order, into the pairs of hitbox ids that may meet.
// It stops once there are more than `limit`. Returns null if memory ran out.
const ab_array *ab_hitbox_pairs(abut_world *world, size_t limit);

#endif
