// Checks that a contender really did a game's work. Each fault_in_ function returns what is wrong,
// or null. No check depends on the last bits of an answer.
#ifndef BENCH_GAMES_ANSWER_CHECKS_H
#define BENCH_GAMES_ANSWER_CHECKS_H

#include "players.h"

// The fraction of moves that end on ground or, in a top-down game, that a wall cuts short.
double fraction_in_contact(const game_scene *data, const game_output *out);

// Checks Abut's moves: none ends in a wall or a crate, and fraction_in_contact() is about 70% from
// the side, or 25% top-down.
const char *fault_in_moves(const game_scene *data, const game_output *out);

// Checks another contender's moves, whose shape or method differs from Abut's: most must end near
// Abut's, and together they must go about as far.
const char *fault_in_travel(const game_scene *data, const game_output *out,
                            const game_output *abut);

// Checks that each cast stops between where a slightly larger and a slightly smaller circle would.
// Without `has_fractions`, only whether it hit is checked.
const char *fault_in_casts(const game_scene *data, const game_output *out, bool has_fractions);

// Checks that each area lists every body that overlaps it, once, and no other body. The lists must
// be in the order of the calls.
const char *fault_in_areas(const game_scene *data, const game_output *out);

// Checks that the horde has closed in on the middle. If `strict`, no body may reach into a wall.
const char *fault_in_horde(const game_scene *data, const abut_vec *positions, bool strict);

// Whether there is no fault. If there is one, it is described on standard error.
bool passes(const char *workload, const char *who, const char *fault);

#endif
