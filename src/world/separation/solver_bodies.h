// Between a world's bodies and its crowd's members.
#ifndef ABUT_WORLD_SEPARATION_SOLVER_BODIES_H
#define ABUT_WORLD_SEPARATION_SOLVER_BODIES_H

#include "world/world.h"

// Cuts the crowd into blocks, and fills its `members`, `particles` and `numbers`. False if memory
// ran out.
bool ab_enrol_members(abut_world *world, size_t link_count);

// Moves the bodies of one section to their members' places. It may run as a task.
void ab_place_members(const abut_world *world, size_t section);

#endif
