// The game workloads: the calls that a game makes, beside Box2D 3.1 and plain grid code.
#ifndef BENCH_GAMES_H
#define BENCH_GAMES_H

#include "quality.h"
#include "route.h"
#include "workloads.h"

enum { GAMES = 15 };

typedef struct game {
    const char *name, *summary; // The summary is also its row in the README.
    game_job task;
    stage (*make_stage)(unsigned traits, size_t count);
    unsigned traits;
    size_t count;
    time_unit unit;
    double floor, aim; // For Box2D's time over Abut's.
    bool graded;       // A horde whose quality is measured too.
} game;

extern const game games[GAMES];

// A horde's quality is measured after each of these numbers of seconds.
enum { GRADINGS = 2 };
extern const size_t grading_seconds[GRADINGS];

typedef struct game_result {
    const game *work;
    double times[PLAYERS]; // The best round, in the workload's unit. Zero: took no part.
    // What Abut found: the share of moves on ground or blocked, the share of casts that hit, the
    // bodies in an area, or a horde's overlapping pairs for each body.
    double hits;
    bool agree; // Every check passed.
    quality grades[GRADINGS][PLAYERS];
} game_result;

// Plays one round to warm up, then `rounds` more. Failed checks are described on standard error.
// If `small`, there are fewer bodies in a horde and fewer queries.
game_result play_game(const game *work, size_t rounds, bool small);

// play_game() for each kind of stage. These fill in the result of its workload.
void play_calls(game_result *outcome, const stage *data, size_t rounds);
void play_horde(game_result *outcome, const stage *data, size_t rounds);

// Box2D's time, at the faster of its settings. NaN if it is absent.
double box2d_time(const game_result *outcome);

#endif
