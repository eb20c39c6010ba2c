// Prints tables as Markdown, saves them as files, and prints the JSON of --json.
#include "output.h"

#include "games/game_tables.h"

#include <errno.h>
#include <string.h>

void print_tables(const result_table *list) {
    for (; list; list = list->next) {
        if (list->title) {
            printf("## %s\n\n", list->title);
            table_write_markdown(list, stdout);
            putchar('\n');
        }
    }
    fflush(stdout);
}

static void save_table(const result_table *table, const char *folder, const char *extension,
                       void (*write)(const result_table *, FILE *)) {
    size_t size = strlen(folder) + strlen(table->name) + strlen(extension) + sizeof "/.";
    char *path = allocate(size, 1);
    snprintf(path, size, "%s/%s.%s", folder, table->name, extension);
    FILE *file = fopen(path, "w");
    bool written = file != NULL;
    if (file) {
        write(table, file);
        written = !ferror(file);
        written &= fclose(file) == 0;
    }
    if (!written) {
        fprintf(stderr, "abut-bench: cannot write %s: %s\n", path, strerror(errno));
        exit(EXIT_FAILURE);
    }
    free(path);
}

void save_tables(const result_table *list, const char *folder) {
    for (; list; list = list->next) {
        save_table(list, folder, "md", table_write_for_manual);
        save_table(list, folder, "tsv", table_write_tsv);
    }
}

// Every string in the JSON is a name from this program's own tables, so none needs escaping.
static void print_json_result(const result *outcome) {
    printf("{\"workload\":\"%s\",\"unit\":\"%s\",\"abut\":%.5g,\"peers\":{", outcome->work->name,
           unit_name(outcome->work->unit), outcome->times[0]);
    const char *comma = "";
    for (size_t i = 1; i < LIBRARY_COUNT; i++) {
        if (outcome->times[i] > 0) {
            printf("%s\"%s\":%.5g", comma, contenders[i].name, outcome->times[i]);
            comma = ",";
        }
    }
    putchar('}');
    if (outcome->times[PLAIN] > 0) {
        printf(",\"plain\":%.5g", outcome->times[PLAIN]);
    }
    printf(",\"hits\":%zu,\"agree\":%s}", outcome->hits, outcome->agree ? "true" : "false");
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
    for (size_t i = 1; i < LIBRARY_COUNT; i++) {
        if (!contenders[i].library) {
            printf("%s\"%s\"", comma, contenders[i].name);
            comma = ",";
        }
    }
    printf("],\"games\":[");
    for (size_t i = 0; i < all->game_count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        print_json_game(&all->games[i]);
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
    printf("],\"experiments\":{");
    for (const result_table *table = all->experiments; table; table = table->next) {
        table_write_json(table, stdout);
        fputs(table->next ? "," : "", stdout);
    }
    puts("}}");
}
