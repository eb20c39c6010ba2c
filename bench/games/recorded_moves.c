// Characters run and jump, or wander, at random through Abut's own mover.
#include "recorded_moves.h"

#include "abut/move.h"
#include "common/random.h"
#include "reference_geometry.h"

#include <math.h>

enum { CRATE_COUNT = 300, MEAN_FRAMES_A_JUMP = 130, MEAN_FRAMES_A_HEADING = 50 };

// In cells and frames. A jump is a little over 3 cells high.
static const double RUN_SPEED = 0.12, JUMP_SPEED = 0.28, GRAVITY = 0.012;

typedef struct character {
    abut_vec velocity;
    abut_move_result moved; // The result of the character's last move.
} character;

// Each crate stands on flat ground, in a cell of its own.
static void add_crates(game_scene *data, rng *random) {
    const double half = 0.45;
    while (data->body_count < CRATE_COUNT) {
        int x = random_int(random, 1, data->map.width - 2);
        int y = random_int(random, 1, data->map.height - 2);
        abut_vec at = {x + 0.5, y + 1 - half};
        if (tile_at(&data->map, x, y) == TILE_OPEN && tile_at(&data->map, x, y + 1) == TILE_FULL &&
            !is_in_body(data, (rounded_box){0}, at)) {
            game_scene_add_body(data, at, half);
        }
    }
}

// A side-view character runs until a wall turns it round, and jumps now and then.
static void run_and_jump(character *self, rng *random) {
    const abut_move_result *moved = &self->moved;
    bool jumps = random_int(random, 1, MEAN_FRAMES_A_JUMP) == 1 && moved->on_ground;
    bool blocked = self->velocity.x > 0 ? moved->on_right_wall : moved->on_left_wall;
    self->velocity.x =
        copysign(RUN_SPEED, self->velocity.x) * (blocked && moved->on_ground ? -1 : 1);
    self->velocity.y = jumps ? -JUMP_SPEED : moved->deflected.y + GRAVITY;
}

// A top-down character turns at random, and twice as often when it is against a wall.
static void wander(character *self, rng *random) {
    if (random_int(random, 1, MEAN_FRAMES_A_HEADING) <= (self->moved.on_wall ? 2 : 1)) {
        self->velocity = random_heading(random, RUN_SPEED);
    }
}

static void record(game_scene *data, rng *random) {
    character characters[CHARACTERS];
    for (size_t i = 0; i < CHARACTERS; i++) {
        data->calls[i].from = random_free_place(data, random);
        characters[i] =
            (character){random_heading(random, RUN_SPEED), {.position = data->calls[i].from}};
    }
    game_world *world = game_world_with_characters(data);
    for (size_t i = 0; i < data->call_count; i++) {
        character *self = &characters[i % CHARACTERS];
        (data->traits & SIDE_VIEW ? run_and_jump : wander)(self, random);
        data->calls[i] = (ray){self->moved.position, self->velocity};
        self->moved = game_world_move(world, data, i);
    }
    game_world_release(world);
}

game_scene game_scene_of_moves(unsigned traits, size_t count) {
    rng random = {17};
    bool side_view = traits & SIDE_VIEW;
    game_scene data = game_scene_create(traits, side_view ? level_of_storeys() : level_of_cave(128),
                                        CRATE_COUNT, count);
    abut_vec half = {0.375, side_view ? 0.75 : 0.375};
    data.shape =
        traits & ROUND ? (rounded_box){{0, half.y - half.x}, half.x} : (rounded_box){half, 0};
    if (traits & CRATES) {
        add_crates(&data, &random);
    }
    record(&data, &random);
    return data;
}
