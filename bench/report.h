// Results on standard output, and in files.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "figures.h"
#include "large_shapes.h"
#include "measure.h"
#include "sheet.h"

typedef struct report {
    result *results;
    size_t count, rounds;
    large_result large[LARGE_ROWS];
    size_t large_count;
    figures alone;
    sheet *experiments;
} report;

void print_sheets(const sheet *list);

// As NAME.md and NAME.tsv, in a folder that exists. A failure ends the benchmark.
void save_sheets(const sheet *list, const char *folder);

void print_json(const report *all);

#endif
