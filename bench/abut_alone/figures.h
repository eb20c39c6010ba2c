// Measurements of Abut alone, which have no peer to compare with. A figure is one measured number.
#ifndef BENCH_ABUT_ALONE_FIGURES_H
#define BENCH_ABUT_ALONE_FIGURES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct figure {
    const char *table, *name, *unit;
    const char *meaning; // The figure's row heading in a table.
    double value;
} figure;

typedef struct figures {
    figure *items;
    size_t count, capacity;
    const char *table; // The name of the table that is being measured.
} figures;

void figures_add(figures *list, const char *name, double value, const char *unit,
                 const char *meaning);

typedef struct figure_table {
    const char *name, *summary;
    // Adds the table's figures. A time is the best of `rounds`, after one round to warm up. A wrong
    // answer ends the benchmark.
    void (*measure)(figures *list, size_t rounds);
    bool slow; // --check leaves the table out, unless it is named.
} figure_table;

#ifdef LOAD_PROBE
enum { FIGURE_TABLES = 12 };
#else
enum { FIGURE_TABLES = 11 };
#endif

extern const figure_table figure_tables[FIGURE_TABLES];

void measure_map_edits(figures *list, size_t rounds);
void measure_map_sight(figures *list, size_t rounds);
void measure_map_rooms(figures *list, size_t rounds);
void measure_map_memory(figures *list, size_t rounds);
void measure_lights(figures *list, size_t rounds);
void measure_moves(figures *list, size_t rounds);
void measure_terrain(figures *list, size_t rounds);
void measure_world_memory(figures *list, size_t rounds);
void measure_filters(figures *list, size_t rounds);
void measure_snapshots(figures *list, size_t rounds);
void measure_sprites(figures *list, size_t rounds);
void measure_loading(figures *list, size_t rounds);

#endif
