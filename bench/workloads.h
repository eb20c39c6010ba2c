// A workload is one basic operation on one scene, which is timed on every contender that can do it.
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "contender.h"

typedef enum time_unit {
    NS_AN_ITEM, // A step's time, divided by the workload's `size`.
    MS_A_STEP
} time_unit;

const char *unit_name(time_unit unit);

typedef struct workload {
    const char *name, *summary;
    job task;
    scene (*make_scene)(size_t size);
    // Converts an answer that is not a length into a length, which can be compared within a slop.
    // May be null.
    float (*as_length)(const scene *data, answer found);
    size_t size;
    size_t steps; // The number of steps in one round.
    time_unit unit;
    // Targets for Abut's speed: the least to keep, and one to work towards. The speed is the
    // fastest peer's time divided by Abut's, or plain grid code's time if that takes part.
    double floor, aim;
    const char *headline; // The heading of the workload's row in the README, or null.
} workload;

extern const workload workloads[];
extern const size_t workload_count;

#endif
