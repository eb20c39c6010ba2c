// Sorts the bodies into their cells with a counting sort.
#include "grid.h"

#include <string.h>

static size_t cell_count(const grid *self) { return (size_t)self->columns * (size_t)self->rows; }

grid *grid_create(const game_scene *data, double cell_size) {
    grid *self = allocate(1, sizeof *self);
    self->cells_a_unit = 1 / cell_size;
    self->columns = (int)(data->map.width / cell_size) + 1;
    self->rows = (int)(data->map.height / cell_size) + 1;
    self->starts = allocate(cell_count(self) + 1, sizeof(uint32_t));
    self->bodies = allocate(data->body_count, sizeof(grid_body));
    grid_fill(self, data, data->positions);
    return self;
}

static int cell_of(const grid *self, abut_vec at) {
    return grid_index(self, at.y, self->rows) * self->columns +
           grid_index(self, at.x, self->columns);
}

// Each entry of `starts` is first its cell's end. The cell fills backwards, which leaves the entry
// at the cell's start.
void grid_fill(grid *self, const game_scene *data, const abut_vec *positions) {
    size_t cells = cell_count(self);
    memset(self->starts, 0, (cells + 1) * sizeof(uint32_t));
    for (size_t i = 0; i < data->body_count; i++) {
        self->starts[cell_of(self, positions[i])]++;
    }
    for (size_t cell = 1; cell <= cells; cell++) {
        self->starts[cell] += self->starts[cell - 1];
    }
    for (size_t i = 0; i < data->body_count; i++) {
        self->bodies[--self->starts[cell_of(self, positions[i])]] =
            (grid_body){positions[i], data->radii[i], i};
    }
}

void *grid_prepare(const game_scene *data) { return grid_create(data, 2); }

void grid_release(void *state) {
    grid *self = state;
    free(self->starts);
    free(self->bodies);
    free(self);
}
