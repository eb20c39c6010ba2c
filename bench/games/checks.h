// Whether a contender really did the work. Each check returns what is wrong, or null.
// None depends on the last bits of an answer.
#ifndef BENCH_GAMES_CHECKS_H
#define BENCH_GAMES_CHECKS_H

#include "route.h"

// The share of moves that end on ground or, from above, that a wall cuts short.
double share_in_contact(const stage *data, const game_output *out);

// For Abut: no move ends in a wall or a crate, and that share is what the workload says.
const char *fault_in_moves(const stage *data, const game_output *out);

// For a rival, whose shape or rules differ: its moves end near Abut's, and go about as far.
const char *fault_in_travel(const stage *data, const game_output *out, const game_output *abut);

// Each cast stops between where a slightly larger and a slightly smaller circle would.
// Without `has_shares`, only whether it hit is judged.
const char *fault_in_casts(const stage *data, const game_output *out, bool has_shares);

// Each area lists every body that overlaps it, once, and no other. The lists come call by call.
const char *fault_in_areas(const stage *data, const game_output *out);

// The horde has closed in on the middle. If `strict`, no body reaches into a wall either.
const char *fault_in_horde(const stage *data, const abut_vec *positions, bool strict);

// Whether there is no fault. If there is one, it is described on standard error.
bool passes(const char *workload, const char *who, const char *fault);

#endif
