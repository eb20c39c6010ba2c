#include "report.h"

static const char *unit_name(time_unit unit) { return unit == MS_A_STEP ? "ms" : "ns"; }

// The fastest peer's place in the roster, or 0 if no peer took part.
static size_t fastest_peer(const result *outcome) {
    size_t best = 0;
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        if (outcome->times[i] > 0 && (best == 0 || outcome->times[i] < outcome->times[best])) {
            best = i;
        }
    }
    return best;
}

static void print_row(const result *outcome) {
    printf("%-15s %-4s %7zu", outcome->work->name, unit_name(outcome->work->unit), outcome->hits);
    if (!outcome->agree) {
        puts("  not a result: the answers differ");
        return;
    }
    for (size_t i = 0; i < ROSTER_SIZE; i++) {
        if (outcome->times[i] > 0) {
            printf(" %10.*f", outcome->work->unit == MS_A_STEP ? 3 : 1, outcome->times[i]);
        } else {
            printf(" %10s", "-");
        }
    }
    size_t peer = fastest_peer(outcome);
    if (peer > 0) {
        printf("  %.2fx %s\n", outcome->times[peer] / outcome->times[0], roster[peer].name);
    } else {
        puts("  no peer");
    }
}

void print_table(const result *results, size_t count, size_t rounds) {
    printf("Abut %s on %s, one thread, best of %zu rounds. Smaller times are better.\n\n",
           abut_version(), abut_simd_name(abut_simd_best()), rounds);
    printf("%-15s %-4s %7s", "workload", "unit", "hits");
    for (size_t i = 0; i < ROSTER_SIZE; i++) {
        printf(" %10s", roster[i].name);
    }
    puts("  speed against the fastest peer");
    for (size_t i = 0; i < count; i++) {
        print_row(&results[i]);
    }
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        if (!roster[i].library) {
            printf("\nAbsent: %s. Without it, these ratios are provisional.\n", roster[i].name);
        }
    }
}

// Every string in the JSON is a name from this program's own tables, so none needs escaping.
static void print_json_result(const result *outcome) {
    printf("{\"workload\":\"%s\",\"unit\":\"%s\",\"abut\":%.5g,\"peers\":{", outcome->work->name,
           unit_name(outcome->work->unit), outcome->times[0]);
    const char *comma = "";
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        if (outcome->times[i] > 0) {
            printf("%s\"%s\":%.5g", comma, roster[i].name, outcome->times[i]);
            comma = ",";
        }
    }
    printf("},\"hits\":%zu,\"agree\":%s}", outcome->hits, outcome->agree ? "true" : "false");
}

void print_json(const result *results, size_t count, size_t rounds) {
    printf("{\"simd\":\"%s\",\"rounds\":%zu,\"absent\":[", abut_simd_name(abut_simd_best()),
           rounds);
    const char *comma = "";
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        if (!roster[i].library) {
            printf("%s\"%s\"", comma, roster[i].name);
            comma = ",";
        }
    }
    printf("],\"results\":[");
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        print_json_result(&results[i]);
    }
    puts("]}");
}
