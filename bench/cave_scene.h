// The scene of the map workloads: a cave of tiles, with rays and with "walkers", which are square
// boxes that wander through it. Cells are squares of side 1.
#ifndef BENCH_CAVE_SCENE_H
#define BENCH_CAVE_SCENE_H

#include <abut/base.h>

enum { CAVE_SIDE = 1024, LONGEST_RAY = 32 };

// A walker's side, and the length of its move in one step, in cells.
#define WALKER_SIDE 0.75
#define WALKER_STRIDE 0.3

typedef struct ray {
    abut_vec from, delta;
} ray;

// Rounds `x` to an odd multiple of 2^-13, which a float holds exactly anywhere in the cave. So
// every contender gets exactly the same ray, and no ray starts on the edge of a cell.
double snapped(double x);

struct rng;
ray random_ray_from(abut_vec from, struct rng *random);

typedef struct cave_scene {
    int32_t side;
    uint32_t *cells; // Row by row. 0 is open, and the border is rock.
    size_t ray_count;
    ray *rays; // Each starts in an open cell.

    size_t walker_count;
    abut_vec *walkers; // Where each walker's centre starts, clear of the rock.
    abut_vec *strides; // Each walker's displacement in this step.
    uint64_t steering; // The state of the random generator that turns the walkers.
} cave_scene;

cave_scene cave_scene_create(int32_t side, size_t ray_count);
void cave_scene_add_walkers(cave_scene *cave, size_t count);

// Gives a few of the walkers a new heading, for the next step.
void cave_scene_steer(cave_scene *cave);

void cave_scene_release(cave_scene *cave);

#endif
