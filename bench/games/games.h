// The game workloads: the calls that a game makes, beside Box2D 3.1 and plain grid code.
#ifndef BENCH_GAMES_H
#define BENCH_GAMES_H

#include "horde_quality.h"
#include "players.h"
#include "workloads.h"

enum { GAMES = 15 };

typedef struct game {
    const char *name, *summary; // The summary is also its row in the README.
    game_job task;
    game_scene (*make_scene)(unsigned traits, size_t count);
    unsigned traits;
    size_t count;
    time_unit unit;
    // Targets for Box2D's time divided by Abut's: the least to keep, and one to work towards.
    double floor, aim;
    bool graded; // The game is a horde whose quality is measured too.
} game;

extern const game games[GAMES];

// A horde's quality is measured after each of these numbers of seconds.
enum { GRADINGS = 2 };
extern const size_t grading_seconds[GRADINGS];

typedef struct game_result {
    const game *work;
    double times[PLAYERS]; // The best round, in the game's unit. Zero if the player took no part.
    // What Abut found: the fraction of moves on ground or blocked, the fraction of casts that hit,
    // the mean number of bodies in an area, or a horde's overlapping pairs for each body.
    double hits;
    bool agree; // Every check passed.
    quality grades[GRADINGS][PLAYERS];
} game_result;

// Plays one round to warm up, then `rounds` more. Failed checks are described on standard error.
// If `small`, there are fewer bodies in a horde and fewer queries.
game_result play_game(const game *work, size_t rounds, bool small);

// The two halves of play_game(), for scenes of calls and for hordes. Each fills in `outcome`.
void play_calls(game_result *outcome, const game_scene *data, size_t rounds);
void play_horde(game_result *outcome, const game_scene *data, size_t rounds);

// Box2D's time, at the faster of its settings. NaN if it is absent.
double box2d_time(const game_result *outcome);

#endif
