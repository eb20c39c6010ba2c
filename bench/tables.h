// Results as sheets, for people to read.
#ifndef BENCH_TABLES_H
#define BENCH_TABLES_H

#include "report.h"

// The hardware, the compiler, the rounds and the peers that were absent.
void tabulate_setting(sheet **list, size_t rounds);

// How a speed stands to its floor and its aim. The speed is NaN if no peer took part.
const char *verdict_of(bool agree, double speed, double floor, double aim);

// Adds a floor or an aim, with no more digits than it has.
void add_target(sheet *table, double target);

// Adds the whole table, and those of the README and the plot.
void tabulate_workloads(sheet **list, const result *results, size_t count);

void tabulate_large_shapes(sheet **list, const large_result *rows, size_t count);

// Those from `first` on. Figures with the same meaning share a row.
void tabulate_figures(sheet **list, const figures *all, size_t first);

#endif
