// A body among the world's walls, which are the map and the static bodies. The index of those must
// be up to date. All of this is safe from many threads.
#ifndef ABUT_WORLD_SEPARATION_WALLS_H
#define ABUT_WORLD_SEPARATION_WALLS_H

#include "world/world.h"

AB_INLINE bool has_walls(const abut_world *world) {
    return world->map || any_with(&world->bodies, TRAIT_STATIC);
}

// A bit for each of 1 to AB_CULLED_AT_ONCE boxes that may meet a wall.
uint64_t ab_near_walls(const abut_world *world, const abut_bounds *boxes, size_t count);

// Where a body ends if it slides by `delta` from `from`. One that starts in a wall is freed first.
abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta);

// Where a body ends if the static body in the slot `wall` moves by `delta`. The other walls stop
// it, so it may be left in that one.
abut_vec ab_shoved_by_wall(const abut_world *world, uint32_t slot, uint32_t wall, abut_vec delta);

// Fences in a body's moves from `at`, out to `reach`. False if it is in a wall there.
bool ab_fence_body(const abut_world *world, uint32_t slot, abut_vec at, double reach,
                   ab_fence *fence);

#endif
