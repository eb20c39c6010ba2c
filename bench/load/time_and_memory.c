// Abut alone: the time and the peak memory of loading 1, 4 and 16 million cells.
#include "abut_alone/figures.h"
#include "allocate.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "load/level_files.h"

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZES = 3, MOST_ROUNDS = 3, NAME_SIZE = 32 };

static const struct {
    const char *name, *title;
    void (*write)(FILE *file, const id_grid *grid);
    const char *tile_size; // The tile size to pass, for a format that has none of its own.
} FORMATS[] = {{"tiled_zlib", "Tiled XML, zlib", write_tiled_zlib, NULL},
               {"tiled_csv", "Tiled XML, CSV-encoded", write_tiled_csv, NULL},
               {"tiled_json", "Tiled JSON", write_tiled_json, NULL},
               {"csv", "CSV grid", write_csv_grid, "16"},
               {"ldtk", "LDtk", write_ldtk, NULL},
               {"baked", "Baked", write_baked, NULL}};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

typedef struct load_cost {
    double seconds, peak_bytes, solid_cells;
} load_cost;

// Loads a file in a child process, abut-bench-probe, and returns the cost. All zero if the load
// failed.
static load_cost run_probe(const char *path, const char *tile_size) {
    int ends[2];
    require(pipe(ends) == 0, "cannot make a pipe");
    pid_t child = fork();
    require(child >= 0, "cannot start a process");
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(LOAD_PROBE, LOAD_PROBE, path, tile_size, (char *)NULL);
        perror(LOAD_PROBE);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    waitpid(child, NULL, 0);
    char line[128] = "", *next = line;
    load_cost cost = {0};
    if (read(ends[0], line, sizeof line - 1) > 0) {
        cost.seconds = strtod(next, &next);
        cost.peak_bytes = strtod(next, &next);
        cost.solid_cells = strtod(next, &next);
    }
    close(ends[0]);
    return cost;
}

static load_cost measure_format(size_t format, const id_grid *grid, size_t rounds) {
    const char *folder = getenv("TMPDIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/abut-bench-XXXXXX", folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    require(descriptor >= 0, "cannot make a temporary file");
    FILE *file = or_exit(fdopen(descriptor, "wb"));
    FORMATS[format].write(file, grid);
    bool written = !ferror(file);
    written &= fclose(file) == 0;
    load_cost best = {.seconds = INFINITY};
    for (size_t round = 0; written && round < rounds && round < MOST_ROUNDS; round++) {
        load_cost cost = run_probe(path, FORMATS[format].tile_size);
        best = cost.seconds < best.seconds ? cost : best;
    }
    unlink(path);
    require(written, "cannot write a temporary file");
    return best;
}

// Fills the grid with copies of the cave, with a random id in each cell of rock. Returns the number
// of rock cells.
static size_t fill_grid(id_grid *grid, const cave_scene *cave) {
    rng random = {7};
    size_t solid = 0;
    for (size_t y = 0; y < grid->side; y++) {
        for (size_t x = 0; x < grid->side; x++) {
            if (cave->cells[y % CAVE_SIDE * CAVE_SIDE + x % CAVE_SIDE]) {
                grid->ids[y * grid->side + x] = (uint32_t)random_int(&random, 1, GRID_IDS);
                solid++;
            }
        }
    }
    return solid;
}

void measure_loading(figures *list, size_t rounds) {
    cave_scene cave = cave_scene_create(CAVE_SIDE, 0);
    static char names[FORMAT_COUNT][SIZES][2][NAME_SIZE];
    for (size_t size = 0; size < SIZES; size++) {
        size_t side = (size_t)CAVE_SIDE << size;
        id_grid grid = {side, allocate(side * side, sizeof(uint32_t))};
        size_t solid = fill_grid(&grid, &cave);
        for (size_t format = 0; format < FORMAT_COUNT; format++) {
            load_cost cost = measure_format(format, &grid, rounds);
            require(cost.solid_cells == (double)solid, "a level did not load as it was written");
            char *time = names[format][size][0], *peak = names[format][size][1];
            snprintf(time, NAME_SIZE, "%s_%zu", FORMATS[format].name, side);
            snprintf(peak, NAME_SIZE, "%s_%zu_peak", FORMATS[format].name, side);
            figures_add(list, time, cost.seconds * 1e3, "ms", FORMATS[format].title);
            if (cost.peak_bytes > 0) {
                figures_add(list, peak, cost.peak_bytes / 1e6, "MB", FORMATS[format].title);
            }
        }
        free(grid.ids);
    }
    cave_scene_release(&cave);
}
