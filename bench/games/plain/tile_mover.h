// A box's move through tiles as a game would write it by hand: along x, and then along y. It looks
// only at where each of the two ends, so a move of more than a cell can tunnel.
#ifndef BENCH_GAMES_PLAIN_TILE_MOVER_H
#define BENCH_GAMES_PLAIN_TILE_MOVER_H

#include "grid.h"

// Shrinks a box, so that a cell that it is flush with does not count as overlapped.
#define SKIN 1e-6

static inline bool any_full(const tile_map *map, grid_block cells) {
    for (int y = cells.top; y <= cells.bottom; y++) {
        for (int x = cells.left; x <= cells.right; x++) {
            if (tile_at(map, x, y) == TILE_FULL) {
                return true;
            }
        }
    }
    return false;
}

// Moves along x, and returns the new x. Walls up to `step` above the feet do not block.
static inline double move_along_x(const tile_map *map, abut_vec at, abut_vec half, double dx,
                                  double step) {
    int column = (int)(at.x + dx + (dx > 0 ? half.x : -half.x));
    grid_block ahead = {column, (int)(at.y - half.y + SKIN), column,
                        (int)(at.y + half.y - step - SKIN)};
    if (!any_full(map, ahead)) {
        return at.x + dx;
    }
    return dx > 0 ? column - half.x : column + 1 + half.x;
}

// Moves along y, and returns the new y. Only full tiles block.
static inline double move_along_y(const tile_map *map, abut_vec at, abut_vec half, double dy) {
    int row = (int)(at.y + dy + (dy > 0 ? half.y : -half.y));
    grid_block ahead = {(int)(at.x - half.x + SKIN), row, (int)(at.x + half.x - SKIN), row};
    if (!any_full(map, ahead)) {
        return at.y + dy;
    }
    return dy > 0 ? row - half.y : row + 1 + half.y;
}

static inline abut_vec move_top_down(const tile_map *map, abut_vec at, abut_vec half,
                                     abut_vec delta) {
    at.x = move_along_x(map, at, half, delta.x, 0);
    at.y = move_along_y(map, at, half, delta.y);
    return at;
}

#endif
