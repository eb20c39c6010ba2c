// A uniform grid of bodies, as a game would write it by hand. Each body is in the cell that holds
// its centre.
#ifndef BENCH_GAMES_PLAIN_GRID_H
#define BENCH_GAMES_PLAIN_GRID_H

#include "games/players.h"

// Unlike fmin() and fmax(), these compile to one instruction.
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

typedef struct grid_body {
    abut_vec at;
    double radius;
    size_t number; // The body's index in the scene.
} grid_body;

typedef struct grid {
    double cells_a_unit;
    int columns, rows;
    // Where each cell's bodies start in `bodies`, and then where the last cell's end.
    uint32_t *starts;
    grid_body *bodies; // Sorted by cell, so that a row of cells is one run of them.
} grid;

grid *grid_create(const game_scene *data, double cell_size);
void grid_fill(grid *self, const game_scene *data, const abut_vec *positions);

// A game_impl's `prepare` and `release`, for bodies that stand still.
void *grid_prepare(const game_scene *data);
void grid_release(void *state);

// A block of cells, with both ends included.
typedef struct grid_block {
    int left, top, right, bottom;
} grid_block;

static inline int grid_index(const grid *self, double place, int count) {
    int index = (int)(place * self->cells_a_unit);
    index = index < 0 ? 0 : index;
    return index < count ? index : count - 1;
}

// The cells whose bodies may meet a box of this half size, anywhere on its path.
static inline grid_block grid_near(const grid *self, ray path, abut_vec half) {
    abut_vec at = path.from, reach = {half.x + LARGEST_RADIUS, half.y + LARGEST_RADIUS};
    return (grid_block){grid_index(self, at.x + lesser(path.delta.x, 0) - reach.x, self->columns),
                        grid_index(self, at.y + lesser(path.delta.y, 0) - reach.y, self->rows),
                        grid_index(self, at.x + greater(path.delta.x, 0) + reach.x, self->columns),
                        grid_index(self, at.y + greater(path.delta.y, 0) + reach.y, self->rows)};
}

// Returns the first body of a cell. Its bodies end where those of the next column begin.
static inline grid_body *grid_cell(const grid *self, int column, int row) {
    return self->bodies + self->starts[row * self->columns + column];
}

#endif
