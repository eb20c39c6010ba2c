// The list of experiments, by their names on the command line.
#include "experiments.h"

const experiment experiments[EXPERIMENTS] = {
    {"scaling", "step time from 100 to a million bodies, by broad phase and peer", run_scaling},
    {"cell_size", "step time against cell size, beside the automatic choice", run_cell_size},
    {"parallel", "each lane width against scalar, and two threads against one", run_parallel},
    {"hordes", "a packed horde's frame by size, threads, shapes and walls", run_hordes},
    {"doorway", "the slowest frames of 5,000 bodies that crowd through a doorway", run_doorway},
    {"memory", "the bytes of a body and of a cell, against how many there are", run_memory},
};
