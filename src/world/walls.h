// Sliding a body against the map and the static bodies.
#ifndef ABUT_WORLD_WALLS_H
#define ABUT_WORLD_WALLS_H

#include <abut/world.h>

// Where a body that stands at `from` ends if it is pushed by `delta`. It changes nothing, and is
// safe from many threads.
abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta);

#endif
