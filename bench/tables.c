#include "tables.h"

#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

// Linux names it; elsewhere this is empty.
static void add_processor(sheet *table) {
    char line[CELL_TEXT_SIZE], name[CELL_TEXT_SIZE] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && !name[0] && fgets(line, sizeof line, file)) {
        sscanf(line, "model name : %100[^\n|\"\t]", name);
    }
    if (file) {
        fclose(file);
    }
    sheet_text(table, name);
}

void tabulate_setting(sheet **list, size_t rounds) {
    sheet *table = sheet_start(list, "setting", "Setting");
    sheet_headings(table, "Abut|Processor|Cores|Lanes|System|Compiler|Rounds");
    struct utsname system = {0};
    uname(&system);
    sheet_text(table, abut_version());
    add_processor(table);
    sheet_count(table, (size_t)sysconf(_SC_NPROCESSORS_ONLN));
    sheet_text(table, abut_simd_name(abut_simd_best()));
    sheet_text(table, system.sysname);
    sheet_text(table, COMPILER);
    sheet_count(table, rounds);
}

// The fastest peer's time over Abut's, or plain grid code's where that takes part. NaN if there is
// neither, or if the answers differ.
static double speed_of(const result *outcome) {
    double rival = outcome->times[PLAIN] > 0 ? outcome->times[PLAIN] : fastest_peer(outcome);
    return outcome->agree ? rival / outcome->times[0] : NAN;
}

static bool a_peer_is_absent(void) {
    bool absent = false;
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        absent |= !roster[i].library;
    }
    return absent;
}

// An absent peer might have been the fastest, unless the row is held to plain grid code.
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

static void add_verdict(sheet *table, const result *outcome) {
    const workload *work = outcome->work;
    char text[CELL_TEXT_SIZE];
    snprintf(text, sizeof text, "%s%s",
             verdict_of(outcome->agree, speed_of(outcome), work->floor, work->aim),
             is_provisional(outcome) ? " (provisional)" : "");
    sheet_text(table, text);
}

void add_target(sheet *table, double target) {
    sheet_number(table, target, "");
    snprintf(table->cells[table->count - 1].text, CELL_TEXT_SIZE, "%gx", target);
}

static void add_row(sheet *table, const result *outcome) {
    const char *unit = outcome->work->unit == MS_A_STEP ? " ms" : " ns";
    sheet_text(table, outcome->work->name);
    for (size_t i = 0; i < ENTRANTS; i++) {
        if (roster[i].library) {
            bool timed = outcome->agree && outcome->times[i] > 0;
            sheet_number(table, timed ? outcome->times[i] : NAN, unit);
        } else {
            sheet_text(table, "absent");
        }
    }
    sheet_number(table, speed_of(outcome), "x");
    add_target(table, outcome->work->floor);
    add_target(table, outcome->work->aim);
    add_verdict(table, outcome);
}

void tabulate_workloads(sheet **list, const result *results, size_t count) {
    sheet *table = sheet_start(list, "workloads", "Beside the peers, on one thread");
    sheet *headline = sheet_start(list, "headline", NULL);
    sheet_headings(table, "Workload");
    for (size_t i = 0; i < ENTRANTS; i++) {
        sheet_headings(table, roster[i].title);
    }
    sheet_headings(table, "Speed|Floor|Aim|Result");
    sheet_headings(headline, "Job|Abut's time|Abut's speed");
    for (const result *outcome = results; outcome < results + count; outcome++) {
        add_row(table, outcome);
        if (outcome->work->headline) {
            sheet_text(headline, outcome->work->headline);
            sheet_number(headline, outcome->times[0],
                         outcome->work->unit == MS_A_STEP ? " ms" : " ns");
            sheet_number(headline, speed_of(outcome),
                         is_provisional(outcome) ? "x (provisional)" : "x");
        }
    }
}

void tabulate_large_shapes(sheet **list, const large_result *rows, size_t count) {
    sheet *table = sheet_start(list, "large_shapes", "Abut alone: large_shapes");
    sheet_headings(table, "Shape|Edges|Build");
    for (size_t query = 0; query < LARGE_QUERIES; query++) {
        sheet_headings(table, large_query_name(query));
    }
    for (size_t i = 0; i < count; i++) {
        sheet_text(table, rows[i].agree ? rows[i].shape : "**not a result: the answers differ**");
        sheet_count(table, rows[i].edges);
        sheet_number(table, rows[i].build_ms, " ms");
        for (size_t query = 0; query < LARGE_QUERIES; query++) {
            sheet_number(table, rows[i].query_ns[query], " ns");
        }
    }
}

static bool same_row(const figure *a, const figure *b) {
    return strcmp(a->meaning, b->meaning) == 0 && strcmp(a->unit, b->unit) == 0;
}

void tabulate_figures(sheet **list, const figures *all, size_t first) {
    sheet *table = sheet_start(list, all->table, all->table);
    sheet_headings(table, "Figure|Value|Unit");
    const figure *begin = all->items + first, *end = all->items + all->count;
    for (const figure *row = begin; row < end; row++) {
        const figure *leader = begin;
        while (!same_row(leader, row)) {
            leader++;
        }
        if (leader == row) {
            sheet_text(table, row->meaning);
            sheet_number(table, row->value, "");
            for (const figure *other = row + 1; other < end; other++) {
                if (same_row(other, row)) {
                    sheet_append(table, " / ", other->value, "");
                }
            }
            sheet_text(table, row->unit);
        }
    }
}
