// Plain grid code, which reads the cave's own array. It is a limit to hold Abut to, and no peer.
#include "contender.h"
#include "grid_ray.h"

static void *prepare(const scene *data) {
    (void)data;
    return NULL;
}

static void run_rays(void *state, const scene *data, answers *found) {
    (void)state;
    const cavern *cave = &data->cave;
    for (size_t i = 0; i < cave->ray_count; i++) {
        answers_offer(found, i, i, (float)(1 - grid_ray(cave->cells, cave->side, cave->rays[i])));
    }
}

const contender plain_contender = {
    .slop = 1e-4, // Answers are kept as floats.
    .routes = {[JOB_MAP_RAY] = {prepare, run_rays, free, NULL}},
};
