// How a contender plays a game workload. Each has a folder here, with a file for each kind of job.
#ifndef BENCH_GAMES_ROUTE_H
#define BENCH_GAMES_ROUTE_H

#include "answers.h"
#include "stage.h"

typedef enum game_job {
    GAME_MOVE,  // Move the shape from each call's place by its delta.
    GAME_HORDE, // Move each body by its step, and push the bodies apart.
    GAME_CAST,  // Find the share of each call's delta that the shape travels before it hits.
    GAME_FAST,  // Find whether it hits. The share is any below 1 if so.
    GAME_AREA,  // List the bodies under the shape at each call's place.
    GAME_JOBS
} game_job;

// What a contender hands back to the game.
typedef struct game_output {
    abut_vec *positions; // Where each move ends, or where each body of a horde is.
    abut_vec *steps;     // Moves: the delta after slides. Hordes: given, the move each body wants.
    bool *on_ground;     // After each move.
    double *shares;      // Of each cast.
    answers bodies;      // Of each area: the call's number, and the body's.
} game_output;

typedef struct game_route {
    void *(*prepare)(const stage *data);
    // Makes the calls from `first` up to `end`, or plays a horde's frame. Only this is timed.
    void (*run)(void *state, const stage *data, size_t first, size_t end, game_output *out);
    void (*release)(void *state);
    // What a game would do before the frame that starts with call `first`. May be null.
    void (*begin_frame)(void *state, const stage *data, size_t first);
} game_route;

extern const game_route game_abut_move, game_abut_horde, game_abut_cast, game_abut_fast,
    game_abut_area;
extern const game_route game_box2d_move, game_box2d_horde, game_box2d_horde_1_substep,
    game_box2d_cast, game_box2d_area;
extern const game_route game_plain_move, game_plain_horde, game_plain_cast, game_plain_area;

// Box2D plays a horde twice: with 4 substeps, as it advises, and with 1.
typedef enum player {
    PLAYER_ABUT,
    PLAYER_BOX2D,
    PLAYER_BOX2D_1_SUBSTEP,
    PLAYER_PLAIN,
    PLAYERS
} player;

typedef struct game_player {
    const char *name, *title;            // In JSON, and in a table.
    const game_route *routes[GAME_JOBS]; // Null where it takes no part.
} game_player;

extern const game_player players[PLAYERS];

game_output game_output_create(const stage *data);
void game_output_release(game_output *out);

#endif
