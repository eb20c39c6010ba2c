// Keeps a contender's maps and walkers between calls, and turns their results into answers.
#include "map_jobs.h"

#include <math.h>

typedef struct map_state {
    const map_library *library;
    cave_scene cave; // The scene owns its arrays.
    void *optimized, *fresh;
    abut_vec *positions, *before; // Where the walkers are, and where they were before this step.
} map_state;

void *prepare_map(const map_library *library, const scene *data) {
    map_state *self = allocate(1, sizeof *self);
    *self = (map_state){library,
                        data->cave,
                        library->build(&data->cave, true),
                        NULL,
                        allocate(data->cave.walker_count, sizeof(abut_vec)),
                        allocate(data->cave.walker_count, sizeof(abut_vec))};
    for (size_t i = 0; i < data->cave.walker_count; i++) {
        self->positions[i] = self->before[i] = data->cave.walkers[i];
    }
    return self;
}

void run_map_rays(void *state, const scene *data, answers *found) {
    map_state *self = state;
    self->library->cast(self->optimized, &data->cave, 0, data->cave.ray_count, found);
}

void release_map(void *state) {
    map_state *self = state;
    self->library->destroy(self->optimized);
    free(self->positions);
    free(self->before);
    free(self);
}

void run_map_moves(void *state, const scene *data, answers *found) {
    (void)found;
    map_state *self = state;
    self->library->move(self->optimized, &data->cave, self->positions);
}

void collect_map_moves(void *state, answers *found) {
    const double rounding = 1e-9;
    map_state *self = state;
    for (size_t i = 0; i < self->cave.walker_count; i++) {
        abut_vec from = self->before[i], to = self->positions[i], stride = self->cave.strides[i];
        answers_add_if_positive(found, i, i, (float)(fabs(from.x + stride.x - to.x) - rounding));
        answers_add_if_positive(found, i, i + 1,
                                (float)(fabs(from.y + stride.y - to.y) - rounding));
        self->before[i] = to;
    }
}

void run_map_build(void *state, const scene *data, answers *found) {
    map_state *self = state;
    self->fresh = self->library->build(&data->cave, false);
    self->library->cast(self->fresh, &data->cave, 0, 1, found);
}

void collect_map_build(void *state, answers *found) {
    map_state *self = state;
    self->library->cast(self->fresh, &self->cave, 1, self->cave.ray_count, found);
    self->library->destroy(self->fresh);
}
