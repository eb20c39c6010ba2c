// The list of what is measured.
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "contender.h"

typedef enum time_unit {
    NS_AN_ITEM, // A step's time, divided by the workload's `size`.
    MS_A_STEP
} time_unit;

typedef struct workload {
    const char *name, *summary;
    job task;
    scene (*make_scene)(size_t size);
    // Turns an answer that is no length into one, to compare within a slop. May be null.
    float (*weigh)(const scene *data, answer found);
    size_t size;
    size_t steps; // In one round.
    time_unit unit;
    double floor, aim; // For the fastest peer's time over Abut's, or plain code's if it takes part.
    const char *headline; // Its row in the README, or null.
} workload;

extern const workload workloads[];
extern const size_t workload_count;

#endif
