// The broad phase of a batch of moves: finds which moves come near a solid cell, so that the others
// can skip gathering.
#ifndef ABUT_MOTION_SCENE_BATCH_CULL_H
#define ABUT_MOTION_SCENE_BATCH_CULL_H

#include "motion/scene/scene.h"

enum { AB_CULLED_AT_ONCE = 64 };

// Returns a bit for each of `count` moves, which is set if the move may come near a tile of the
// scene's map. `count` is from 1 to AB_CULLED_AT_ONCE.
uint64_t ab_scene_cull(const ab_scene *scene, const abut_vec *positions, const abut_vec *deltas,
                       size_t stride, size_t count);

#endif
