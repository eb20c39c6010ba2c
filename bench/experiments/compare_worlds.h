// Times one crowd in several worlds that differ only in their options.
#ifndef BENCH_EXPERIMENTS_COMPARE_WORLDS_H
#define BENCH_EXPERIMENTS_COMPARE_WORLDS_H

#include "contenders/abut.h"

// The worlds take turns, a round each, and must find the same contacts. `ms[i]` receives the time
// of a step in the best round of world i.
void compare_worlds(const scene *start, const abut_world_desc *descs, size_t count, size_t rounds,
                    double *ms);

#endif
