#include "workloads.h"

#include "referee.h"

const workload workloads[] = {
    {
        .name = "overlap",
        .summary = "whether each of 100,000 pairs of rotated polygons overlaps",
        .task = JOB_OVERLAP,
        .make_scene = scene_of_close_pairs,
        .weigh = weigh_overlap,
        .size = 100000,
        .steps = 1,
        .unit = NS_AN_ITEM,
    },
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
        .name = "distance",
        .summary = "the distance of each of 100,000 pairs of rotated polygons",
        .task = JOB_DISTANCE,
        .make_scene = scene_of_close_pairs,
        .size = 100000,
        .steps = 1,
        .unit = NS_AN_ITEM,
    },
    {
        .name = "cast",
        .summary = "100,000 casts of one rotated polygon at another",
        .task = JOB_CAST,
        .make_scene = scene_of_casts,
        .weigh = weigh_cast,
        .size = 100000,
        .steps = 1,
        .unit = NS_AN_ITEM,
    },
    {
        .name = "contact_simple",
        .summary = "contact, for circles, upright capsules and unrotated boxes",
        .task = JOB_CONTACT_SIMPLE,
        .make_scene = scene_of_simple_pairs,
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
