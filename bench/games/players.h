// A player is a contender in the game workloads. Each has a folder here, with a file for each kind
// of job.
#ifndef BENCH_GAMES_PLAYERS_H
#define BENCH_GAMES_PLAYERS_H

#include "answers.h"
#include "game_scene.h"

typedef enum game_job {
    GAME_MOVE,  // Move the shape from each call's place by its delta.
    GAME_HORDE, // Move each body by its step, and push the bodies apart.
    GAME_CAST,  // Find the fraction of each call's delta that the shape travels before it hits.
    GAME_FAST,  // Find only whether each bullet hits. If so, its fraction is any value below 1.
    GAME_AREA,  // List the bodies under the shape at each call's place.
    GAME_JOBS
} game_job;

// What a contender hands back to the game.
typedef struct game_output {
    abut_vec *positions; // Where each move ends, or where each body of a horde is.
    // For moves, each delta after slides. For a horde this is the input: each body's desired move.
    abut_vec *steps;
    bool *on_ground;   // Whether each move ended on ground.
    double *fractions; // How much of each cast was made before its hit.
    answers bodies;    // What the areas hold, as pairs of a call's number and a body's number.
} game_output;

// How a player does one job.
typedef struct game_impl {
    void *(*prepare)(const game_scene *data);
    // Makes the calls from `first` up to `end`, or plays a horde's frame. Only this is timed.
    void (*run)(void *state, const game_scene *data, size_t first, size_t end, game_output *out);
    void (*release)(void *state);
    // Does the untimed work of a game before the frame that starts with call `first`. May be null.
    void (*begin_frame)(void *state, const game_scene *data, size_t first);
} game_impl;

extern const game_impl game_abut_move, game_abut_horde, game_abut_cast, game_abut_fast,
    game_abut_area;
extern const game_impl game_box2d_move, game_box2d_horde, game_box2d_horde_1_substep,
    game_box2d_cast, game_box2d_area;
extern const game_impl game_plain_move, game_plain_horde, game_plain_cast, game_plain_area;

// Box2D plays a horde twice: with 4 substeps, as it advises, and with 1.
typedef enum player {
    PLAYER_ABUT,
    PLAYER_BOX2D,
    PLAYER_BOX2D_1_SUBSTEP,
    PLAYER_PLAIN,
    PLAYERS
} player;

typedef struct game_player {
    const char *name, *title;         // Its name in JSON, and its heading in a table.
    const game_impl *jobs[GAME_JOBS]; // Null for a job in which the player takes no part.
} game_player;

extern const game_player players[PLAYERS];

game_output game_output_create(const game_scene *data);
void game_output_release(game_output *out);

#endif
