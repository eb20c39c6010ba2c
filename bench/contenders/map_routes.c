#include "map_routes.h"

typedef struct map_state {
    const map_library *library;
    cavern cave; // The scene owns its arrays.
    void *polished, *fresh;
} map_state;

void *prepare_map(const map_library *library, const scene *data) {
    map_state *self = allocate(1, sizeof *self);
    *self = (map_state){library, data->cave, library->build(&data->cave, true), NULL};
    return self;
}

void run_map_rays(void *state, const scene *data, answers *found) {
    map_state *self = state;
    self->library->cast(self->polished, &data->cave, 0, data->cave.ray_count, found);
}

void release_map(void *state) {
    map_state *self = state;
    self->library->destroy(self->polished);
    free(self);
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
