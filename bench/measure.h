// Times one workload on every contender, and provides the clocks for all of the benchmark.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "workloads.h"

typedef struct result {
    const workload *work;
    // The best round, in the workload's unit. Zero if the contender took no part.
    double times[CONTENDER_COUNT];
    size_t hits; // The mean number of Abut's answers in a step.
    bool agree;
} result;

// The processor time of the calling thread, which leaves out time given to other processes.
double seconds_now(void);

// The wall-clock time, for work that several threads share.
double wall_seconds_now(void);

// Keeps the least time in `best`. Round 0 only warms up, so round 1 replaces its time.
void keep_best(double *best, double time, size_t round);

// Runs one round to warm up, then `rounds` more. Disagreements are described on standard error. If
// `quick`, a peer that is far behind another may stop early, even after the warm-up round, whose
// time then counts.
result measure(const workload *work, size_t rounds, bool quick);

// The least of the peers' times, or NaN if none took part.
double fastest_peer(const result *outcome);

#endif
