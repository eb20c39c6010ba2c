// The first and last stages of a separation: gathering the solver's input from the world, and
// scattering its results back.
#ifndef ABUT_WORLD_SEPARATION_GATHER_SCATTER_H
#define ABUT_WORLD_SEPARATION_GATHER_SCATTER_H

#include "world/world.h"

// Fills the solver from the last step's contacts and the last separation's constraints, with the
// bodies at their present poses. Returns false, with the world unchanged, if memory ran out.
bool ab_solver_gather(abut_world *world);

// Moves the world's bodies to their solved positions. The first separation after a step also keeps
// its pushes and forces, for the next frame's warm start.
void ab_solver_scatter(abut_world *world);

#endif
