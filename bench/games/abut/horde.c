// A horde's frame in Abut: the one call that docs/guides/world.md recommends.
#include "world.h"

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    (void)first;
    (void)end;
    game_world *self = state;
    abut_error error;
    require(abut_world_advance(self->world, self->bodies, out->positions, out->steps, 0,
                               data->body_count, &error) == ABUT_OK,
            error.message);
}

const game_impl game_abut_horde = {game_world_create, run, game_world_release, NULL};
