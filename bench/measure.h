// Timing one workload on every contender.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "workloads.h"

typedef struct result {
    const workload *work;
    double times[ENTRANTS]; // The best round, in the workload's unit. Zero: took no part.
    size_t hits;            // Abut's answers in a step, on average.
    bool agree;
} result;

// The processor time of the calling thread, which leaves out the time that others were given.
double seconds_now(void);

// The time that has passed, for work that several threads share.
double wall_seconds_now(void);

// Keeps the least time, leaving out round 0, which warms up.
void keep_best(double *best, double time, size_t round);

// Runs one round to warm up, then `rounds` more. Disagreements are described on standard error.
// If `quick`, a peer that is far behind another may play only that first round, and be timed by it.
result measure(const workload *work, size_t rounds, bool quick);

// The least of the peers' times, or NaN if none took part.
double fastest_peer(const result *outcome);

#endif
