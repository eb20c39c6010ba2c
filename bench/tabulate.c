// Lays out the rows of each table, and judges speeds against their targets.
#include "tabulate.h"

#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

// Adds the processor's name from /proc/cpuinfo. The cell is empty where there is no such file.
static void add_processor(result_table *table) {
    char line[CELL_TEXT_SIZE], name[CELL_TEXT_SIZE] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && !name[0] && fgets(line, sizeof line, file)) {
        sscanf(line, "model name : %100[^\n|\"\t]", name);
    }
    if (file) {
        fclose(file);
    }
    table_text(table, name);
}

void tabulate_setting(result_table **list, size_t rounds) {
    result_table *table = table_start(list, "setting", "Setting");
    table_headings(table, "Abut|Processor|Cores|SIMD|System|Compiler|Rounds");
    struct utsname system = {0};
    uname(&system);
    table_text(table, abut_version());
    add_processor(table);
    table_count(table, (size_t)sysconf(_SC_NPROCESSORS_ONLN));
    table_text(table, abut_simd_name(abut_simd_best()));
    table_text(table, system.sysname);
    table_text(table, COMPILER);
    table_count(table, rounds);
}

// The fastest peer's time over Abut's, or plain grid code's where that takes part. NaN if there is
// neither, or if the answers differ.
static double speed_of(const result *outcome) {
    double rival = outcome->times[PLAIN] > 0 ? outcome->times[PLAIN] : fastest_peer(outcome);
    return outcome->agree ? rival / outcome->times[0] : NAN;
}

static bool a_peer_is_absent(void) {
    bool absent = false;
    for (size_t i = 1; i < LIBRARY_COUNT; i++) {
        absent |= !contenders[i].library;
    }
    return absent;
}

// A verdict is provisional if a peer is absent, because that peer might have been the fastest. That
// does not apply to a row that is compared with plain grid code.
static bool is_provisional(const result *outcome) {
    return a_peer_is_absent() && outcome->times[PLAIN] == 0;
}

const char *verdict_of(bool agree, double speed, double floor, double aim) {
    if (!agree) {
        return "**not a result: the answers differ**";
    }
    if (isnan(speed)) {
        return "no peer";
    }
    if (speed < floor) {
        return "**missed**";
    }
    return speed >= aim ? "aim met" : "floor met";
}

static void add_verdict(result_table *table, const result *outcome) {
    const workload *work = outcome->work;
    char text[CELL_TEXT_SIZE];
    snprintf(text, sizeof text, "%s%s",
             verdict_of(outcome->agree, speed_of(outcome), work->floor, work->aim),
             is_provisional(outcome) ? " (provisional)" : "");
    table_text(table, text);
}

void add_target(result_table *table, double target) {
    table_number(table, target, "");
    snprintf(table->cells[table->count - 1].text, CELL_TEXT_SIZE, "%gx", target);
}

static void add_row(result_table *table, const result *outcome) {
    const char *unit = outcome->work->unit == MS_A_STEP ? " ms" : " ns";
    table_text(table, outcome->work->name);
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        if (contenders[i].library) {
            bool timed = outcome->agree && outcome->times[i] > 0;
            table_number(table, timed ? outcome->times[i] : NAN, unit);
        } else {
            table_text(table, "absent");
        }
    }
    table_number(table, speed_of(outcome), "x");
    add_target(table, outcome->work->floor);
    add_target(table, outcome->work->aim);
    add_verdict(table, outcome);
}

void tabulate_workloads(result_table **list, const result *results, size_t count) {
    result_table *table = table_start(list, "workloads", "Beside the peers, on one thread");
    result_table *headline = table_start(list, "headline", NULL);
    table_headings(table, "Workload");
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        table_headings(table, contenders[i].title);
    }
    table_headings(table, "Speed");
    table_target_headings(table, "Floor|Aim|Result");
    table_headings(headline, "Job|Abut's time|Abut's speed");
    for (const result *outcome = results; outcome < results + count; outcome++) {
        add_row(table, outcome);
        if (outcome->work->headline) {
            table_text(headline, outcome->work->headline);
            table_number(headline, outcome->times[0],
                         outcome->work->unit == MS_A_STEP ? " ms" : " ns");
            table_number(headline, speed_of(outcome),
                         is_provisional(outcome) ? "x (provisional)" : "x");
        }
    }
}

void tabulate_large_shapes(result_table **list, const large_result *rows, size_t count) {
    result_table *table = table_start(list, "large_shapes", "Abut alone: large_shapes");
    table_headings(table, "Shape|Edges|Build");
    for (size_t query = 0; query < LARGE_QUERIES; query++) {
        table_headings(table, large_query_name(query));
    }
    for (size_t i = 0; i < count; i++) {
        table_text(table, rows[i].agree ? rows[i].shape : "**not a result: the answers differ**");
        table_count(table, rows[i].edges);
        table_number(table, rows[i].build_ms, " ms");
        for (size_t query = 0; query < LARGE_QUERIES; query++) {
            table_number(table, rows[i].query_ns[query], " ns");
        }
    }
}

static bool same_row(const figure *a, const figure *b) {
    return strcmp(a->meaning, b->meaning) == 0 && strcmp(a->unit, b->unit) == 0;
}

void tabulate_figures(result_table **list, const figures *all, size_t first) {
    result_table *table = table_start(list, all->table, all->table);
    table_headings(table, "Figure|Value|Unit");
    const figure *begin = all->items + first, *end = all->items + all->count;
    for (const figure *row = begin; row < end; row++) {
        const figure *leader = begin;
        while (!same_row(leader, row)) {
            leader++;
        }
        if (leader == row) {
            table_text(table, row->meaning);
            table_number(table, row->value, "");
            for (const figure *other = row + 1; other < end; other++) {
                if (same_row(other, row)) {
                    table_append(table, " / ", other->value, "");
                }
            }
            table_text(table, row->unit);
        }
    }
}
