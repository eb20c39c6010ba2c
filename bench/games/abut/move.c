// Each move is one call, which returns its whole result.
#include "move.h"

void *game_world_with_characters(const game_scene *data) {
    game_world *self = game_world_create(data);
    if (data->traits & SIDE_VIEW) {
        self->move = (abut_move_desc){.up = {0, -1}, .snap = LEDGE_HEIGHT, .step = LEDGE_HEIGHT};
    }
    if (data->traits & CRATES) {
        game_world_add_actors(self, data, CHARACTERS, (abut_body_desc){0});
    }
    return self;
}

abut_move_result game_world_move(game_world *self, const game_scene *data, size_t call) {
    const abut_move_desc *desc = data->traits & SIDE_VIEW ? &self->move : NULL;
    ray path = data->calls[call];
    return self->actors
               ? abut_move_body(self->world, self->actors[call % CHARACTERS], path.delta, desc)
               : abut_map_move(self->map, &self->shape, (abut_pose){.at = path.from}, path.delta,
                               desc);
}

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    bool failed = false;
    for (size_t i = first; i < end; i++) {
        abut_move_result moved = game_world_move(state, data, i);
        failed |= moved.status != ABUT_OK || moved.stuck;
        out->positions[i] = moved.position;
        out->steps[i] = moved.deflected;
        out->on_ground[i] = moved.on_ground;
    }
    require(!failed, "a character could not move");
}

// Characters that are bodies keep their own positions, so they are put back at the start of the
// recording, and then retrace it. The world is stepped before each frame, as a game would.
static void begin_frame(void *state, const game_scene *data, size_t first) {
    game_world *self = state;
    if (self->actors) {
        game_world_rewind(self, data, first == 0 ? CHARACTERS : 0);
        game_world_step(self);
    }
}

const game_impl game_abut_move = {game_world_with_characters, run, game_world_release, begin_frame};
