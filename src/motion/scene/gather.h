// Finds the solids near a move, and either caches their obstacles in the scene or streams them to a
// visitor.
#ifndef ABUT_MOTION_SCENE_GATHER_H
#define ABUT_MOTION_SCENE_GATHER_H

#include "motion/scene/scene.h"

// Fills the cache for positions in the box `min`, `max`. Returns false if the box is too large or
// holds too many obstacles. The cache then does not cover the box: gather a smaller one, or use
// ab_scene_stream().
bool ab_scene_gather(ab_scene *scene, duo min, duo max);

// Returns whether the cache serves the positions in a box. It gathers again if the box reaches
// outside the cached window.
AB_INLINE bool scene_covers(ab_scene *scene, duo min, duo max) {
    const abut_bounds *window = &scene->cache->window;
    return (duo_at_most(duo_load(&window->min), min) & duo_at_most(max, duo_load(&window->max))) ==
               DUO_BOTH ||
           ab_scene_gather(scene, min, max);
}

// Visits obstacles without caching them, in any order: each that the body may touch on the path
// `reach` from `from`, or at `from` if `reach` is null.
void ab_scene_stream(ab_scene *scene, abut_vec from, const ab_reach *reach,
                     ab_obstacle_visitor visit, void *context);

#endif
