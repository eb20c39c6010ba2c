// Writes the results to standard output and to files.
#ifndef BENCH_OUTPUT_H
#define BENCH_OUTPUT_H

#include "abut_alone/figures.h"
#include "abut_alone/large_shapes.h"
#include "games/games.h"
#include "measure.h"
#include "result_table.h"

typedef struct report {
    game_result games[GAMES];
    size_t game_count;
    result *results;
    size_t count, rounds;
    large_result large[LARGE_ROWS];
    size_t large_count;
    figures alone;
    result_table *experiments;
} report;

void print_tables(const result_table *list);

// Writes NAME.md for the manual and NAME.tsv for the plots, in a folder that exists. A failure ends
// the benchmark.
void save_tables(const result_table *list, const char *folder);

void print_json(const report *all);

#endif
