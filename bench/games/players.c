// The table of which contender plays which job.
#include "players.h"

#ifdef GAMES_HAVE_BOX2D
#define BOX2D(job_impl) (&(job_impl))
#else
#define BOX2D(job_impl) NULL
#endif

// Only Abut has fast bodies. The others cast their bullets.
const game_player players[PLAYERS] = {
    {"abut",
     "Abut",
     {&game_abut_move, &game_abut_horde, &game_abut_cast, &game_abut_fast, &game_abut_area}},
    {"box2d-3",
     "Box2D 3.1",
     {BOX2D(game_box2d_move), BOX2D(game_box2d_horde), BOX2D(game_box2d_cast),
      BOX2D(game_box2d_cast), BOX2D(game_box2d_area)}},
    {"box2d-3-1-substep",
     "Box2D 3.1, 1 substep",
     {[GAME_HORDE] = BOX2D(game_box2d_horde_1_substep)}},
    {"plain",
     "Plain",
     {&game_plain_move, &game_plain_horde, &game_plain_cast, &game_plain_cast, &game_plain_area}},
};

game_output game_output_create(const game_scene *data) {
    size_t count = data->call_count > 0 ? data->call_count : data->body_count;
    return (game_output){.positions = allocate(count, sizeof(abut_vec)),
                         .steps = allocate(count, sizeof(abut_vec)),
                         .on_ground = allocate(count, sizeof(bool)),
                         .fractions = allocate(count, sizeof(double))};
}

void game_output_release(game_output *out) {
    free(out->positions);
    free(out->steps);
    free(out->on_ground);
    free(out->fractions);
    free(out->bodies.items);
}
