// Growing solids into obstacles, for gather.c.
#ifndef ABUT_MOTION_SCENE_GROW_SOLID_H
#define ABUT_MOTION_SCENE_GROW_SOLID_H

#include "motion/scene/scene.h"

// A move allows itself this share of the depth that queries take as touching, so that they find
// the body free wherever it ends.
#define AB_SLACK_SHARE 0.6

// One search for obstacles.
typedef struct ab_gathering {
    ab_scene *scene;
    abut_bounds positions;     // Where the body's position may be, before the region's reach.
    ab_region region;          // Where the body may be.
    double magnitude;          // Of those positions.
    ab_obstacle_visitor visit; // Null: they go into the cache.
    void *context;
    ab_obstacle passing; // The one that is being visited.
} ab_gathering;

// Room for the next obstacle, or null if the cache is full.
AB_INLINE ab_obstacle *gathering_room(ab_gathering *gathering) {
    ab_scene_cache *cache = gathering->scene->cache;
    if (gathering->visit) {
        return &gathering->passing;
    }
    return cache->count < AB_CACHED_OBSTACLES ? &cache->obstacles[cache->count] : NULL;
}

// Takes the obstacle that was written there.
AB_INLINE void gathering_take(ab_gathering *gathering) {
    if (gathering->visit) {
        gathering->visit(gathering->context, &gathering->passing);
    } else {
        gathering->scene->cache->count++;
    }
}

AB_INLINE double slack_between(double magnitude, double body_size, double solid_size) {
    return AB_SLACK_SHARE * touch_tolerance(magnitude, body_size, solid_size);
}

// Grows a solid by each piece of the body that can reach it. `cell_count` is as in ab_obstacle.
// False if the cache is full.
bool ab_grow(ab_gathering *gathering, const ab_solid *solid, uint32_t cell_count);

#endif
