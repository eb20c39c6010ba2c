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
            printf(" %10.*f", outcome->work->unit == MS_A_STEP ? 4 : 1, outcome->times[i]);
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

static void print_beside_peers(const result *results, size_t count) {
    printf("\n%-15s %-4s %7s", "workload", "unit", "hits");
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

static void print_large_shapes(const large_result *rows, size_t count) {
    printf("\n%-15s %6s %7s %10s", "Abut alone", "edges", "hits", "build ms");
    for (size_t query = 0; query < LARGE_QUERIES; query++) {
        printf(" %9s ns", large_query_name(query));
    }
    putchar('\n');
    for (size_t i = 0; i < count; i++) {
        printf("%-15s %6zu %7zu %10.3f", rows[i].shape, rows[i].edges, rows[i].hits,
               rows[i].build_ms);
        for (size_t query = 0; query < LARGE_QUERIES; query++) {
            printf(" %12.1f", rows[i].query_ns[query]);
        }
        puts(rows[i].agree ? "" : "  not a result: the answers differ");
    }
}

static void print_figures(const figures *list) {
    for (size_t i = 0; i < list->count; i++) {
        const figure *row = &list->items[i];
        if (i == 0 || row->table != row[-1].table) {
            printf("\nAbut alone: %s\n", row->table);
        }
        printf("%-20s %10.2f %s\n", row->name, row->value, row->unit);
    }
}

void print_table(const report *all) {
    printf("Abut %s on %s, one thread, best of %zu rounds. Smaller times are better.\n",
           abut_version(), abut_simd_name(abut_simd_best()), all->rounds);
    if (all->count > 0) {
        print_beside_peers(all->results, all->count);
    }
    if (all->large_count > 0) {
        print_large_shapes(all->large, all->large_count);
    }
    print_figures(&all->alone);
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

static void print_json_large(const large_result *row) {
    printf("{\"shape\":\"%s\",\"edges\":%zu,\"build_ms\":%.5g", row->shape, row->edges,
           row->build_ms);
    for (size_t query = 0; query < LARGE_QUERIES; query++) {
        printf(",\"%s_ns\":%.5g", large_query_name(query), row->query_ns[query]);
    }
    printf(",\"hits\":%zu,\"agree\":%s}", row->hits, row->agree ? "true" : "false");
}

void print_json(const report *all) {
    printf("{\"simd\":\"%s\",\"rounds\":%zu,\"absent\":[", abut_simd_name(abut_simd_best()),
           all->rounds);
    const char *comma = "";
    for (size_t i = 1; i < ROSTER_SIZE; i++) {
        if (!roster[i].library) {
            printf("%s\"%s\"", comma, roster[i].name);
            comma = ",";
        }
    }
    printf("],\"results\":[");
    for (size_t i = 0; i < all->count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        print_json_result(&all->results[i]);
    }
    printf("],\"large_shapes\":[");
    for (size_t i = 0; i < all->large_count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        print_json_large(&all->large[i]);
    }
    printf("],\"figures\":[");
    for (size_t i = 0; i < all->alone.count; i++) {
        const figure *row = &all->alone.items[i];
        printf("%s{\"table\":\"%s\",\"name\":\"%s\",\"value\":%.6g,\"unit\":\"%s\"}",
               i > 0 ? "," : "", row->table, row->name, row->value, row->unit);
    }
    puts("]}");
}
