// Plain grid code, which reads the cave's own array. It shows what hand-written code can reach, and
// does not count as a peer.
#include "contender.h"
#include "grid_ray.h"

static void *prepare(const scene *data) {
    (void)data;
    return NULL;
}

static void run_rays(void *state, const scene *data, answers *found) {
    (void)state;
    const cave_scene *cave = &data->cave;
    for (size_t i = 0; i < cave->ray_count; i++) {
        answers_add_if_positive(found, i, i,
                                (float)(1 - grid_ray(cave->cells, cave->side, cave->rays[i])));
    }
}

const contender plain_contender = {
    .slop = 1e-4, // Answers are kept as floats.
    .jobs = {[JOB_MAP_RAY] = {prepare, run_rays, free, NULL}},
};
