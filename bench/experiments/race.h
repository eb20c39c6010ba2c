// One crowd in several worlds that differ only in their options.
#ifndef BENCH_EXPERIMENTS_RACE_H
#define BENCH_EXPERIMENTS_RACE_H

#include "contenders/abut.h"

// The worlds take turns, a round each, and must find the same contacts. `ms` receives the time of
// a step in each one's best round.
void race_worlds(const scene *start, const abut_world_desc *descs, size_t count, size_t rounds,
                 double *ms);

#endif
