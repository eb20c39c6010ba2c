// abut-bench: Abut beside its peers. docs/benchmarks.md gives the method.
#include "report.h"

#include <string.h>

enum { FULL_ROUNDS = 20, QUICK_ROUNDS = 3, EXIT_USAGE = 2 };

static const char LARGE_SHAPES[] = "large_shapes";

typedef struct options {
    bool help, quick, json;
    bool any_chosen, large_chosen, table_chosen[FIGURE_TABLES];
    bool *chosen; // One a workload.
} options;

static void print_help(void) {
    printf("Usage: abut-bench [--quick] [--json] [WORKLOAD...]\n\n"
           "Times Abut beside its peers, and exits with 1 if their answers differ.\n\n"
           "  --quick  %d rounds in place of %d, on the same data\n"
           "  --json   one line of JSON in place of the table\n\n"
           "Workloads (all of them, if none is named):\n",
           QUICK_ROUNDS, FULL_ROUNDS);
    for (size_t i = 0; i < workload_count; i++) {
        printf("  %-15s %s\n", workloads[i].name, workloads[i].summary);
    }
    printf("  %-15s Abut alone: chains, outlines and meshes of 100 and 10,000 edges\n",
           LARGE_SHAPES);
    for (size_t i = 0; i < FIGURE_TABLES; i++) {
        printf("  %-15s Abut alone: %s\n", figure_tables[i].name, figure_tables[i].summary);
    }
    puts("\nExample: abut-bench --quick pairs_10k");
}

static bool choose_workload(options *asked, const char *name) {
    for (size_t i = 0; i < workload_count; i++) {
        if (strcmp(name, workloads[i].name) == 0) {
            asked->chosen[i] = asked->any_chosen = true;
            return true;
        }
    }
    for (size_t i = 0; i < FIGURE_TABLES; i++) {
        if (strcmp(name, figure_tables[i].name) == 0) {
            asked->table_chosen[i] = asked->any_chosen = true;
            return true;
        }
    }
    return false;
}

static bool read_argument(options *asked, const char *argument) {
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        asked->help = true;
    } else if (strcmp(argument, "--quick") == 0) {
        asked->quick = true;
    } else if (strcmp(argument, "--json") == 0) {
        asked->json = true;
    } else if (strcmp(argument, LARGE_SHAPES) == 0) {
        asked->large_chosen = asked->any_chosen = true;
    } else if (!choose_workload(asked, argument)) {
        fprintf(stderr, "abut-bench: unknown %s '%s'; --help lists them\n",
                argument[0] == '-' ? "flag" : "workload", argument);
        return false;
    }
    return true;
}

static int run(const options *asked) {
    report all = {.results = allocate(workload_count, sizeof(result)),
                  .rounds = asked->quick ? QUICK_ROUNDS : FULL_ROUNDS};
    bool agree = true;
    for (size_t i = 0; i < workload_count; i++) {
        if (asked->chosen[i] || !asked->any_chosen) {
            all.results[all.count] = measure(&workloads[i], all.rounds);
            agree &= all.results[all.count++].agree;
        }
    }
    all.large_count = asked->large_chosen || !asked->any_chosen ? LARGE_ROWS : 0;
    for (size_t i = 0; i < all.large_count; i++) {
        all.large[i] = measure_large_shape(i, all.rounds);
        agree &= all.large[i].agree;
    }
    for (size_t i = 0; i < FIGURE_TABLES; i++) {
        bool by_default = !(asked->quick && figure_tables[i].slow);
        if (asked->table_chosen[i] || (by_default && !asked->any_chosen)) {
            all.alone.table = figure_tables[i].name;
            figure_tables[i].measure(&all.alone, all.rounds);
        }
    }
    (asked->json ? print_json : print_table)(&all);
    free(all.results);
    free(all.alone.items);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("abut-bench: cannot write the results");
        return EXIT_FAILURE;
    }
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    options asked = {.chosen = allocate(workload_count, sizeof(bool))};
    bool understood = true;
    for (int i = 1; understood && i < argc; i++) {
        understood = read_argument(&asked, argv[i]);
    }
    int status = EXIT_SUCCESS;
    if (!understood) {
        status = EXIT_USAGE;
    } else if (asked.help) {
        print_help();
    } else {
        status = run(&asked);
    }
    free(asked.chosen);
    return status;
}
