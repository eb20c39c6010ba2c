// A tile map and the rays through it. Cells are squares of side 1.
#ifndef BENCH_CAVERN_H
#define BENCH_CAVERN_H

#include <abut/base.h>

enum { CAVERN_SIDE = 1024, LONGEST_RAY = 32 };

typedef struct ray {
    abut_vec from, delta;
} ray;

typedef struct cavern {
    int32_t side;
    uint32_t *cells; // Row by row. 0 is open, and the rim is rock.
    size_t ray_count;
    ray *rays; // Each starts in an open cell.
} cavern;

cavern cavern_create(int32_t side, size_t ray_count);
void cavern_release(cavern *cave);

#endif
