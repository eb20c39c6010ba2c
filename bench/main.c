// abut-bench: times Abut beside its peers. docs/reference/benchmarks.md gives the method.
#include "experiments/experiments.h"
#include "games/game_tables.h"
#include "output.h"
#include "tabulate.h"

#include <string.h>

enum { FULL_ROUNDS = 20, QUICK_ROUNDS = 3, CHECK_ROUNDS = 1, EXIT_USAGE = 2 };

static const char LARGE_SHAPES[] = "large_shapes";

// These names on the command line select all of the games, or all of the workloads.
static const char ALL_GAMES[] = "games", ALL_WORKLOADS[] = "workloads";

typedef struct options {
    bool help, quick, check, json;
    const char *folder; // The folder to save the tables in, or null.
    const char **names;
    size_t name_count;
} options;

static void print_help(void) {
    printf("Usage: abut-bench [--quick | --check] [--json] [--save FOLDER] [NAME...]\n\n"
           "Times Abut beside its peers, and exits with 1 if their answers differ.\n"
           "With no name, it runs all that is listed here.\n\n"
           "  --quick        %d rounds in place of %d, on the same data. With no name, only\n"
           "                 the games and the workloads\n"
           "  --check        one round, and small games and experiments: for the answers alone\n"
           "  --json         one line of JSON in place of the tables\n"
           "  --save FOLDER  also write each table there, as NAME.md and NAME.tsv\n\n"
           "Games (all of them: %s):\n",
           QUICK_ROUNDS, FULL_ROUNDS, ALL_GAMES);
    for (size_t i = 0; i < GAMES; i++) {
        printf("  %-26s %s\n", games[i].name, games[i].summary);
    }
    printf("\nWorkloads (all of them: %s):\n", ALL_WORKLOADS);
    for (size_t i = 0; i < workload_count; i++) {
        printf("  %-15s %s\n", workloads[i].name, workloads[i].summary);
    }
    puts("\nExperiments:");
    for (size_t i = 0; i < EXPERIMENTS; i++) {
        printf("  %-15s %s\n", experiments[i].name, experiments[i].summary);
    }
    printf("\nAbut alone:\n  %-15s chains, outlines and meshes of 100 and 10,000 edges\n",
           LARGE_SHAPES);
    for (size_t i = 0; i < FIGURE_TABLES; i++) {
        printf("  %-15s %s\n", figure_tables[i].name, figure_tables[i].summary);
    }
    puts("\nExample: abut-bench --quick platformer_box");
}

static bool is_known(const char *name) {
    bool known = strcmp(name, LARGE_SHAPES) == 0 || strcmp(name, ALL_GAMES) == 0 ||
                 strcmp(name, ALL_WORKLOADS) == 0;
    for (size_t i = 0; i < GAMES; i++) {
        known |= strcmp(name, games[i].name) == 0;
    }
    for (size_t i = 0; i < workload_count; i++) {
        known |= strcmp(name, workloads[i].name) == 0;
    }
    for (size_t i = 0; i < EXPERIMENTS; i++) {
        known |= strcmp(name, experiments[i].name) == 0;
    }
    for (size_t i = 0; i < FIGURE_TABLES; i++) {
        known |= strcmp(name, figure_tables[i].name) == 0;
    }
    return known;
}

static bool read_arguments(options *asked, char **argument) {
    for (; *argument; argument++) {
        if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0) {
            asked->help = true;
        } else if (strcmp(*argument, "--quick") == 0) {
            asked->quick = true;
        } else if (strcmp(*argument, "--check") == 0) {
            asked->check = true;
        } else if (strcmp(*argument, "--json") == 0) {
            asked->json = true;
        } else if (strcmp(*argument, "--save") == 0) {
            asked->folder = *++argument;
            if (!asked->folder) {
                fputs("abut-bench: --save needs a folder\n", stderr);
                return false;
            }
        } else if (is_known(*argument)) {
            asked->names[asked->name_count++] = *argument;
        } else {
            fprintf(stderr, "abut-bench: unknown %s '%s'; --help lists them\n",
                    **argument == '-' ? "flag" : "name", *argument);
            return false;
        }
    }
    return true;
}

static bool wanted(const options *asked, const char *name, bool by_default) {
    for (size_t i = 0; i < asked->name_count; i++) {
        if (strcmp(name, asked->names[i]) == 0) {
            return true;
        }
    }
    return by_default && asked->name_count == 0;
}

// Prints and saves tables as soon as they are made, since a whole run takes minutes.
static void publish(const options *asked, const result_table *list) {
    if (!asked->json) {
        print_tables(list);
    }
    if (asked->folder) {
        save_tables(list, asked->folder);
    }
}

static void publish_and_release(const options *asked, result_table **list) {
    publish(asked, *list);
    tables_release(*list);
    *list = NULL;
}

static bool run_games(const options *asked, report *all) {
    bool agree = true;
    for (size_t i = 0; i < GAMES; i++) {
        if (wanted(asked, games[i].name, true) || wanted(asked, ALL_GAMES, false)) {
            all->games[all->game_count] = play_game(&games[i], all->rounds, asked->check);
            agree &= all->games[all->game_count++].agree;
        }
    }
    result_table *list = NULL;
    if (all->game_count > 0) {
        tabulate_games(&list, all->games, all->game_count);
    }
    publish_and_release(asked, &list);
    return agree;
}

static bool run_workloads(const options *asked, report *all) {
    bool agree = true;
    for (size_t i = 0; i < workload_count; i++) {
        if (wanted(asked, workloads[i].name, true) || wanted(asked, ALL_WORKLOADS, false)) {
            all->results[all->count] = measure(&workloads[i], all->rounds, asked->quick);
            agree &= all->results[all->count++].agree;
        }
    }
    result_table *list = NULL;
    if (all->count > 0) {
        tabulate_workloads(&list, all->results, all->count);
    }
    publish_and_release(asked, &list);
    return agree;
}

static void run_experiments(const options *asked, report *all) {
    result_table **end = &all->experiments;
    for (size_t i = 0; i < EXPERIMENTS; i++) {
        if (wanted(asked, experiments[i].name, !asked->quick)) {
            experiments[i].run(end, (effort){all->rounds, asked->check});
            publish(asked, *end);
            while (*end) {
                end = &(*end)->next;
            }
        }
    }
}

static bool run_alone(const options *asked, report *all) {
    bool agree = true;
    result_table *list = NULL;
    if (wanted(asked, LARGE_SHAPES, !asked->quick)) {
        for (; all->large_count < LARGE_ROWS; all->large_count++) {
            all->large[all->large_count] = measure_large_shape(all->large_count, all->rounds);
            agree &= all->large[all->large_count].agree;
        }
        tabulate_large_shapes(&list, all->large, all->large_count);
        publish_and_release(asked, &list);
    }
    for (const figure_table *table = figure_tables; table < figure_tables + FIGURE_TABLES;
         table++) {
        if (wanted(asked, table->name, !asked->quick && !(asked->check && table->slow))) {
            size_t first = all->alone.count;
            all->alone.table = table->name;
            table->measure(&all->alone, all->rounds);
            tabulate_figures(&list, &all->alone, first);
            publish_and_release(asked, &list);
        }
    }
    return agree;
}

static int run(const options *asked) {
    report all = {.results = allocate(workload_count, sizeof(result)),
                  .rounds = asked->quick ? QUICK_ROUNDS : FULL_ROUNDS};
    all.rounds = asked->check ? CHECK_ROUNDS : all.rounds;
    result_table *setting = NULL;
    tabulate_setting(&setting, all.rounds);
    publish_and_release(asked, &setting);
    bool agree = run_games(asked, &all);
    agree &= run_workloads(asked, &all);
    run_experiments(asked, &all);
    agree &= run_alone(asked, &all);
    if (asked->json) {
        print_json(&all);
    }
    free(all.results);
    free(all.alone.items);
    tables_release(all.experiments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("abut-bench: cannot write the results");
        return EXIT_FAILURE;
    }
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    options asked = {.names = allocate((size_t)argc, sizeof(char *))};
    int status = EXIT_SUCCESS;
    if (!read_arguments(&asked, argv + 1)) {
        status = EXIT_USAGE;
    } else if (asked.help) {
        print_help();
    } else {
        status = run(&asked);
    }
    free(asked.names);
    return status;
}
