// Rays among the bodies of a crowd that stands still.
#ifndef BENCH_CROWD_RAYS_H
#define BENCH_CROWD_RAYS_H

#include "answers.h"
#include "scene.h"

// 100,000 bodies, and rays that start outside them. Positions and rays are exact in floats.
scene scene_of_crowd_rays(size_t ray_count);

// The length of a ray that is left when it hits.
float weigh_crowd_ray(const scene *data, answer found);

#endif
