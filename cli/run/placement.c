// Tests a grid of the arena's cells for room, and picks among the free ones by selection sampling
// (Knuth's Algorithm S).
#include "cli/run/placement.h"

#include "cli/report.h"

#include <math.h>
#include <stdlib.h>

enum {
    // A vast map is first sampled at about this many cells, and more densely only if too few are
    // free.
    FIRST_SAMPLE_SIZE = 1 << 20,
    // The most cells to sample: enough for the largest map that is not mostly empty.
    MAX_SAMPLE_SIZE = 4 * ABUT_LOAD_MAX_CELLS,
    DEFAULT_CELLS_PER_BODY = 4
};

// Which cells are free, among every `stride`th column and row.
typedef struct cell_sample {
    const arena *where;
    double stride;
    size_t columns, count, free_count;
    bool *is_free;
} cell_sample;

static double sample_size(const arena *where, double stride) {
    abut_vec cells = arena_cells(where);
    return ceil(cells.x / stride) * ceil(cells.y / stride);
}

static abut_vec cell_center(const cell_sample *self, size_t index) {
    const arena *where = self->where;
    size_t column = index % self->columns;
    size_t row = index / self->columns;
    return (abut_vec){
        where->bounds.min.x + ((double)column * self->stride + 0.5) * where->tile_size.x,
        where->bounds.min.y + ((double)row * self->stride + 0.5) * where->tile_size.y};
}

// Tests every `stride`th cell of every `stride`th row for room for a body.
static bool sample_cells(cell_sample *self, double stride) {
    free(self->is_free);
    self->stride = stride;
    self->columns = (size_t)ceil(arena_cells(self->where).x / stride);
    self->count = (size_t)sample_size(self->where, stride);
    self->free_count = 0;
    // The extra item keeps calloc() from returning null for a size of zero.
    self->is_free = calloc(self->count + 1, sizeof(bool));
    if (!self->is_free) {
        report_out_of_memory();
        return false;
    }
    double side = 2 * BODY_REACH * arena_unit(self->where);
    abut_shape room = abut_box(side, side);
    for (size_t i = 0; i < self->count; i++) {
        abut_pose pose = {.at = cell_center(self, i)};
        abut_verdict blocked = abut_map_overlap(self->where->map, &room, pose, NULL);
        if (!succeeded(blocked.status, "look for free cells", NULL)) {
            return false;
        }
        self->is_free[i] = !blocked.hit;
        self->free_count += !blocked.hit;
    }
    return true;
}

// Samples the arena, halving the stride until there is a free cell for each of the bodies.
static bool sample_enough_cells(cell_sample *self, size_t bodies) {
    double stride = 1;
    while (sample_size(self->where, stride) > fmax(FIRST_SAMPLE_SIZE, 4.0 * (double)bodies)) {
        stride *= 2;
    }
    while (sample_cells(self, stride)) {
        if (self->free_count >= bodies) {
            return true;
        }
        stride /= 2;
        if (stride < 1 || sample_size(self->where, stride) > MAX_SAMPLE_SIZE) {
            report_error("%s: %zu %s not fit in the free space; %zu do", self->where->name, bodies,
                         bodies == 1 ? "body does" : "bodies do", self->free_count);
            break;
        }
    }
    return false;
}

// Selection sampling: each free cell is taken with the probability (still wanted) / (still left),
// which picks exactly `count` cells.
static abut_vec *pick_cells(const cell_sample *self, size_t count, rng *random) {
    abut_vec *positions = calloc(count, sizeof *positions);
    if (!positions) {
        report_out_of_memory();
        return NULL;
    }
    size_t left = self->free_count;
    size_t placed = 0;
    for (size_t i = 0; placed < count && left > 0; i++) {
        if (self->is_free[i] && random_bits(random) % left-- < count - placed) {
            positions[placed++] = cell_center(self, i);
        }
    }
    return positions;
}

abut_vec *place_bodies(const arena *where, size_t *count, rng *random) {
    cell_sample cells = {.where = where};
    abut_vec *positions = NULL;
    if (sample_enough_cells(&cells, *count ? *count : 1)) {
        if (*count == 0) {
            size_t suited = 1 + (cells.free_count - 1) / DEFAULT_CELLS_PER_BODY;
            *count = suited < DEFAULT_BODIES ? suited : DEFAULT_BODIES;
        }
        positions = pick_cells(&cells, *count, random);
    }
    free(cells.is_free);
    return positions;
}
