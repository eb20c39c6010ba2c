// A tile map and the rays and boxes that go through it. Cells are squares of side 1.
#ifndef BENCH_CAVERN_H
#define BENCH_CAVERN_H

#include <abut/base.h>

enum { CAVERN_SIDE = 1024, LONGEST_RAY = 32 };

#define WALKER_SIDE 0.75
#define WALKER_STRIDE 0.3

typedef struct ray {
    abut_vec from, delta;
} ray;

// To an odd multiple of 2^-13, which a float holds exactly anywhere in the cave. So every contender
// has the very same ray, and none starts on the edge of a cell.
double snapped(double x);

struct rng;
ray random_ray_from(abut_vec from, struct rng *random);

typedef struct cavern {
    int32_t side;
    uint32_t *cells; // Row by row. 0 is open, and the rim is rock.
    size_t ray_count;
    ray *rays; // Each starts in an open cell.

    size_t walker_count;
    abut_vec *walkers; // Where the middle of each box starts. It is free there.
    abut_vec *strides; // Its move in this step.
    uint64_t steering; // The state of the random numbers that turn them.
} cavern;

cavern cavern_create(int32_t side, size_t ray_count);
void cavern_add_walkers(cavern *cave, size_t count);

// Gives a few of the boxes a new heading, for the next step.
void cavern_steer(cavern *cave);

void cavern_release(cavern *cave);

#endif
