// Tile sensors: the contacts between a body and the tiles whose categories are in its `watch`.
#ifndef ABUT_WORLD_STEP_TILE_SENSORS_H
#define ABUT_WORLD_STEP_TILE_SENSORS_H

#include "world/world.h"

// Fills `into` with the abut_tile_contact of all bodies, sorted by slot, hitbox and category.
// Returns false if memory ran out.
bool ab_find_tile_contacts(const abut_world *world, ab_array *into);

#endif
