// Results on standard output.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "figures.h"
#include "large_shapes.h"
#include "measure.h"

typedef struct report {
    result *results;
    size_t count, rounds;
    large_result large[LARGE_ROWS];
    size_t large_count;
    figures alone;
} report;

void print_table(const report *all);
void print_json(const report *all);

#endif
