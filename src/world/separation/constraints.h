// Finding the constraints of a separation: one for each solid contact of the last step, and one for
// each constraint of the last separation whose hitboxes are still very near each other.
#ifndef ABUT_WORLD_SEPARATION_CONSTRAINTS_H
#define ABUT_WORLD_SEPARATION_CONSTRAINTS_H

#include "world/world.h"

// Divides the slots into sections, and fills the solver's `found` and `joining`. Returns false if
// memory ran out.
bool ab_find_constraints(abut_world *world);

#endif
