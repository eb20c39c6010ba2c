// Copying the world's bodies into the solver, and their new positions back.
#ifndef ABUT_WORLD_SEPARATION_SOLVER_BODIES_H
#define ABUT_WORLD_SEPARATION_SOLVER_BODIES_H

#include "world/world.h"

// Divides the plane into strips, and fills the solver's `bodies`, `particles` and `numbers`.
// Returns false if memory ran out.
bool ab_gather_solver_bodies(abut_world *world, size_t constraint_count);

// Moves the bodies of one section to their solved positions. It is safe in a task, and
// ab_mark_bodies_moved_in_tasks() must follow.
void ab_scatter_solver_bodies(const abut_world *world, size_t section);

#endif
