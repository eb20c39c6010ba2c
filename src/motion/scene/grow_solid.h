// Grows a solid into an obstacle, the Minkowski sum of the solid and the mirrored body, and hands
// the obstacle to the gathering in progress (gather.c).
#ifndef ABUT_MOTION_SCENE_GROW_SOLID_H
#define ABUT_MOTION_SCENE_GROW_SOLID_H

#include "motion/scene/scene.h"

// An obstacle's slack is this fraction of the overlap that queries accept as touching. So a query
// finds the body free wherever a move ends.
#define AB_SLACK_FRACTION 0.6

// The state of one search for obstacles.
typedef struct ab_gathering {
    ab_scene *scene;
    // The body's possible positions, before `region.reach` sweeps them.
    abut_bounds positions;
    ab_region region;          // The area that the body may cover.
    double magnitude;          // The largest coordinate of the body there, which sets the slack.
    ab_obstacle_visitor visit; // If null, the obstacles go into the scene's cache.
    void *context;
    ab_obstacle streamed; // Holds each obstacle in turn while `visit` sees it.
} ab_gathering;

// Where to write the next obstacle, or null if the cache is full.
AB_INLINE ab_obstacle *gathering_next_slot(ab_gathering *gathering) {
    ab_scene_cache *cache = gathering->scene->cache;
    if (gathering->visit) {
        return &gathering->streamed;
    }
    return cache->count < AB_CACHED_OBSTACLES ? &cache->obstacles[cache->count] : NULL;
}

// Caches or visits the obstacle that was written to gathering_next_slot().
AB_INLINE void gathering_commit(ab_gathering *gathering) {
    if (gathering->visit) {
        gathering->visit(gathering->context, &gathering->streamed);
    } else {
        gathering->scene->cache->count++;
    }
}

AB_INLINE double obstacle_slack(double magnitude, double body_size, double solid_size) {
    return AB_SLACK_FRACTION * touch_tolerance(magnitude, body_size, solid_size);
}

// Adds an obstacle for a solid and each convex piece of the body that can reach it. `cell_count` is
// the length of a run of cells, or else 1. Returns false if the cache is full.
bool ab_grow_solid(ab_gathering *gathering, const ab_solid *solid, uint32_t cell_count);

#endif
