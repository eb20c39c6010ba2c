// A ray through an array of cells, as a game would write it by hand: Amanatides and Woo's DDA.
#ifndef BENCH_GRID_RAY_H
#define BENCH_GRID_RAY_H

#include "cave_scene.h"

#include <math.h>

// Returns the fraction of the ray at which it enters a cell that is not 0, or 1 if it enters none.
// The ray must start in an open cell, and the grid's border must be solid.
static inline double grid_ray(const uint32_t *cells, int32_t width, ray path) {
    int x = (int)path.from.x, y = (int)path.from.y, cell = y * width + x;
    int across = path.delta.x < 0 ? -1 : 1, down = path.delta.y < 0 ? -width : width;
    double per_column = 1 / fabs(path.delta.x), per_row = 1 / fabs(path.delta.y);
    double next_column = (across < 0 ? path.from.x - x : x + 1 - path.from.x) * per_column;
    double next_row = (down < 0 ? path.from.y - y : y + 1 - path.from.y) * per_row;
    for (;;) {
        double fraction;
        if (next_column < next_row) {
            fraction = next_column;
            next_column += per_column;
            cell += across;
        } else {
            fraction = next_row;
            next_row += per_row;
            cell += down;
        }
        if (fraction >= 1) {
            return 1;
        }
        if (cells[cell]) {
            return fraction;
        }
    }
}

#endif
