// The classic experiments. Each adds its sheets to a list, and a wrong answer ends the benchmark.
#ifndef BENCH_EXPERIMENTS_H
#define BENCH_EXPERIMENTS_H

#include "sheet.h"

typedef struct effort {
    size_t rounds;
    bool small; // On little data, only to see that it works.
} effort;

typedef struct experiment {
    const char *name, *summary;
    void (*run)(sheet **list, effort asked);
} experiment;

enum { EXPERIMENTS = 6 };

extern const experiment experiments[EXPERIMENTS];

void run_scaling(sheet **list, effort asked);
void run_cell_size(sheet **list, effort asked);
void run_parallel(sheet **list, effort asked);
void run_doorway(sheet **list, effort asked);
void run_hordes(sheet **list, effort asked);
void run_memory(sheet **list, effort asked);

#endif
