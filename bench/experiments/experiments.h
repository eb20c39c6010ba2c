// An experiment measures how time or memory changes with one variable. Each adds its tables to a
// list, and a wrong answer ends the benchmark.
#ifndef BENCH_EXPERIMENTS_H
#define BENCH_EXPERIMENTS_H

#include "result_table.h"

typedef struct effort {
    size_t rounds;
    bool small; // Use little data, only to see that the experiment works.
} effort;

typedef struct experiment {
    const char *name, *summary;
    void (*run)(result_table **list, effort asked);
} experiment;

enum { EXPERIMENTS = 6 };

extern const experiment experiments[EXPERIMENTS];

void run_scaling(result_table **list, effort asked);
void run_cell_size(result_table **list, effort asked);
void run_parallel(result_table **list, effort asked);
void run_doorway(result_table **list, effort asked);
void run_hordes(result_table **list, effort asked);
void run_memory(result_table **list, effort asked);

#endif
