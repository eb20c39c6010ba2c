// Results on standard output, and in files.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "figures.h"
#include "games/games.h"
#include "large_shapes.h"
#include "measure.h"
#include "sheet.h"

typedef struct report {
    game_result games[GAMES];
    size_t game_count;
    result *results;
    size_t count, rounds;
    large_result large[LARGE_ROWS];
    size_t large_count;
    figures alone;
    sheet *experiments;
} report;

const char *unit_name(time_unit unit);

void print_sheets(const sheet *list);

// As NAME.md and NAME.tsv, in a folder that exists. A failure ends the benchmark.
void save_sheets(const sheet *list, const char *folder);

void print_json(const report *all);

#endif
