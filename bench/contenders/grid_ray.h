// A ray through an array of cells, as a game would write it by hand (Amanatides and Woo's walk).
#ifndef BENCH_GRID_RAY_H
#define BENCH_GRID_RAY_H

#include "cavern.h"

#include <math.h>

// The share of the ray before it enters a cell that is not 0, or 1. It must start in an open cell,
// and the rim must be solid.
static inline double grid_ray(const uint32_t *cells, int32_t width, ray path) {
    int x = (int)path.from.x, y = (int)path.from.y, cell = y * width + x;
    int across = path.delta.x < 0 ? -1 : 1, down = path.delta.y < 0 ? -width : width;
    double per_column = 1 / fabs(path.delta.x), per_row = 1 / fabs(path.delta.y);
    double next_column = (across < 0 ? path.from.x - x : x + 1 - path.from.x) * per_column;
    double next_row = (down < 0 ? path.from.y - y : y + 1 - path.from.y) * per_row;
    for (;;) {
        double share;
        if (next_column < next_row) {
            share = next_column;
            next_column += per_column;
            cell += across;
        } else {
            share = next_row;
            next_row += per_row;
            cell += down;
        }
        if (share >= 1) {
            return 1;
        }
        if (cells[cell]) {
            return share;
        }
    }
}

#endif
