// Turns results into tables for people to read.
#ifndef BENCH_TABULATE_H
#define BENCH_TABULATE_H

#include "abut_alone/figures.h"
#include "abut_alone/large_shapes.h"
#include "measure.h"
#include "result_table.h"

// Adds a table of the hardware, the system, the compiler and the number of rounds.
void tabulate_setting(result_table **list, size_t rounds);

// Says in words whether a speed meets its floor and its aim. The speed is NaN if no peer took part.
const char *verdict_of(bool agree, double speed, double floor, double aim);

// Adds a floor or an aim, with no more digits than it has.
void add_target(result_table *table, double target);

// Adds the full table of workloads, and the README's table.
void tabulate_workloads(result_table **list, const result *results, size_t count);

void tabulate_large_shapes(result_table **list, const large_result *rows, size_t count);

// Adds a table of the figures from index `first` on. Figures with the same meaning and unit share a
// row.
void tabulate_figures(result_table **list, const figures *all, size_t first);

#endif
