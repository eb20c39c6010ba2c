// A horde's frame, as docs/world.md gives it.
#include "world.h"

static void run(void *state, const stage *data, size_t first, size_t end, game_output *out) {
    game_world *self = state;
    for (size_t i = first; i < end; i++) {
        abut_move_result moved = abut_map_move(
            self->map, &self->shapes[i], (abut_pose){.at = out->positions[i]}, out->steps[i], NULL);
        require(moved.status == ABUT_OK, "a body could not move");
        out->positions[i] = moved.position;
    }
    abut_error error;
    size_t count = data->body_count;
    require(abut_world_set_positions(self->world, self->bodies, out->positions, 0, count, &error) ==
                    ABUT_OK &&
                abut_world_step(self->world, &error) == ABUT_OK &&
                abut_world_separate(self->world, &error) == ABUT_OK &&
                abut_world_get_positions(self->world, self->bodies, out->positions, 0, count,
                                         &error) == ABUT_OK,
            error.message);
}

const game_route game_abut_horde = {game_world_create, run, game_world_release, NULL};
