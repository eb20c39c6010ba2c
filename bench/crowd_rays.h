// The scene of the world_ray workload: rays among the bodies of a crowd that stands still.
#ifndef BENCH_CROWD_RAYS_H
#define BENCH_CROWD_RAYS_H

#include "answers.h"
#include "scene.h"

// 100,000 bodies, and rays that start outside them. Positions and rays are exact in floats.
scene scene_of_crowd_rays(size_t ray_count);

// Converts a ray's answer to the length of the ray that is left at the hit.
float crowd_ray_as_length(const scene *data, answer found);

#endif
