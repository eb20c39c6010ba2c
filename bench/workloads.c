#include "workloads.h"

const workload workloads[] = {
    {
        .name = "contact",
        .summary = "the contact of each of 100,000 pairs of rotated polygons",
        .task = JOB_CONTACT,
        .make_scene = scene_of_close_pairs,
        .size = 100000,
        .steps = 1,
        .unit = NS_AN_ITEM,
    },
    {
        .name = "pairs_10k",
        .summary = "move 10,000 circles and polygons, then find every contact",
        .task = JOB_PAIRS,
        .make_scene = scene_of_crowd,
        .size = 10000,
        .steps = 60,
        .unit = MS_A_STEP,
    },
};

const size_t workload_count = sizeof workloads / sizeof *workloads;
