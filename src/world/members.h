// Taking bodies into the crowd, and putting them back.
#ifndef ABUT_WORLD_MEMBERS_H
#define ABUT_WORLD_MEMBERS_H

#include "base/strict.h"

#include <abut/world.h>

// Fills the crowd's members, slots, bounds and runs. False if memory ran out.
bool ab_enrol_members(abut_world *world);

// Moves each member's body to where the member stands.
void ab_place_members(abut_world *world);

#endif
