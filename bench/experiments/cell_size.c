// The cell_size experiment: a step's time for each size of the grid's cells, beside the automatic
// choice.
#include "compare_worlds.h"
#include "experiments.h"

#include <math.h>

enum { LARGEST_CELL = 25, FEW = 350, FEW_SIDE = 50, MANY = 20000, SMALL_MANY = 1000, CROWDS = 2 };

// How much slower than the best cell size the automatic choice may be.
static const double MOST_OVER_BEST = 1.1;

// Item 0 is the automatic choice, and item n a grid with cells of n.
typedef double cell_times[LARGEST_CELL + 1];

static scene scene_of_few(void) {
    scene data = scene_of_crowd(FEW);
    for (size_t i = 0; i < FEW; i++) {
        data.positions[i].x *= FEW_SIDE / data.side;
        data.positions[i].y *= FEW_SIDE / data.side;
    }
    data.side = FEW_SIDE;
    return data;
}

static void add_verdict(result_table *table, const scene *data, const cell_times ms) {
    size_t best = 1;
    for (size_t size = 2; size <= LARGEST_CELL; size++) {
        best = ms[size] < ms[best] ? size : best;
    }
    table_count(table, data->body_count);
    table_number(table, round(data->side), "");
    table_count(table, best);
    table_number(table, ms[best], " ms");
    table_number(table, ms[0], " ms");
    table_number(table, ms[0] / ms[best], "x");
    table_number(table, MOST_OVER_BEST, "x");
    table_text(table, ms[0] <= MOST_OVER_BEST * ms[best] ? "met" : "**missed**");
}

void run_cell_size(result_table **list, effort asked) {
    abut_world_desc descs[LARGEST_CELL + 1] = {0};
    for (size_t size = 1; size <= LARGEST_CELL; size++) {
        descs[size] = (abut_world_desc){.broad = ABUT_BROAD_GRID, .cell_size = (double)size};
    }
    result_table *table = table_start(list, "cell_size", "The automatic cell size beside the best");
    table_headings(table, "Bodies|Side of area|Best cell|Its step|Automatic|Ratio");
    table_target_headings(table, "Limit|Result");
    scene crowds[CROWDS] = {scene_of_few(), scene_of_crowd(asked.small ? SMALL_MANY : MANY)};
    cell_times ms[CROWDS];
    for (size_t i = 0; i < CROWDS; i++) {
        // The small crowd's rounds are brief, so it can afford many more against the noise.
        size_t rounds = asked.rounds * (crowds[i].body_count == FEW ? 10 : 1);
        compare_worlds(&crowds[i], descs, LARGEST_CELL + 1, rounds, ms[i]);
        add_verdict(table, &crowds[i], ms[i]);
        scene_release(&crowds[i]);
    }
    result_table *curves = table_start(list, "cell_size_curves", NULL);
    table_headings(curves, "Cell|Few|Few, automatic|Many|Many, automatic");
    for (size_t size = 1; size <= LARGEST_CELL; size++) {
        table_count(curves, size);
        for (size_t i = 0; i < CROWDS; i++) {
            table_number(curves, ms[i][size], "");
            table_number(curves, ms[i][0], "");
        }
    }
}
