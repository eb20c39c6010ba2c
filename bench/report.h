// Results on standard output.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "measure.h"

void print_table(const result *results, size_t count, size_t rounds);
void print_json(const result *results, size_t count, size_t rounds);

#endif
