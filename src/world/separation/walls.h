// Moving a body among the world's walls, which are the map and the static bodies. The index of
// static bodies must be up to date. Every function is safe to call from many threads at once.
#ifndef ABUT_WORLD_SEPARATION_WALLS_H
#define ABUT_WORLD_SEPARATION_WALLS_H

#include "motion/scene/batch_cull.h"
#include "motion/scene/scene_solids.h"
#include "world/world.h"

AB_INLINE bool world_has_walls(const abut_world *world) {
    return world->map || any_body_has(&world->bodies, TRAIT_STATIC);
}

// Takes 1 to AB_CULLED_AT_ONCE boxes, and returns a mask with bit i set if box i may meet a wall.
uint64_t ab_near_walls(const abut_world *world, const abut_bounds *boxes, size_t count);

// Where a body ends if it slides by `delta` from `from`. A body that starts in a wall is pushed
// out. If it has several solid hitboxes, or one with no area, that push replaces `delta`.
abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta);

// Where a body is pushed to if the static body in the slot `wall` moves by `delta`. The other walls
// stop the pushed body, so it may be left overlapping `wall`.
abut_vec ab_push_by_wall(const abut_world *world, uint32_t slot, uint32_t wall, abut_vec delta);

// Finds the free region of a body at `at`: the half-planes that keep its moves of up to `reach` out
// of the walls. Returns false if the body is in a wall at `at`.
bool ab_find_body_free_region(const abut_world *world, uint32_t slot, abut_vec at, double reach,
                              ab_free_region *region);

#endif
