// Finding the links of a separation.
#ifndef ABUT_WORLD_SEPARATION_CONSTRAINTS_H
#define ABUT_WORLD_SEPARATION_CONSTRAINTS_H

#include "world/world.h"

// Cuts the crowd into sections, and fills its `found` and `joining`. False if memory ran out.
bool ab_find_links(abut_world *world);

#endif
