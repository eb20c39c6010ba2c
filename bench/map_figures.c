// Abut alone, on maps: edits, lines of sight and memory.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

#include <string.h>

enum { EDITS = 20000, SIGHT_RAYS = 100000, LARGEST_SIDE = 4096, FAR_APART = 1000000 };

static void set_cell(abut_map *map, abut_cell cell, uint32_t value) {
    abut_error error;
    require(abut_map_set_cell(map, FIRST_LAYER, cell, value, &error) == ABUT_OK, error.message);
}

static uint64_t solid_count(const abut_map *map) {
    return abut_map_layer_info(map, FIRST_LAYER).solid_count;
}

// An unbounded layer with a square of `side` cells, made of copies of the cave.
static abut_map *map_of_caves(const cavern *cave, int32_t side) {
    abut_error error;
    abut_map *map = map_of(NULL, 0, NULL);
    for (int32_t y = 0; y < side; y += cave->side) {
        for (int32_t x = 0; x < side; x += cave->side) {
            abut_cell_range range = {x, y, cave->side, cave->side};
            require(abut_map_set_cells(map, FIRST_LAYER, range, cave->cells, &error) == ABUT_OK,
                    error.message);
        }
    }
    return map;
}

static abut_cell random_cell(rng *random, int32_t low, int32_t high) {
    int32_t x = random_int(random, low, high);
    return (abut_cell){x, random_int(random, low, high)};
}

// Every round edits new places. Half of the edits write rock, and half clear it.
static double time_edits(abut_map *map, int32_t side, size_t rounds) {
    rng random = {3};
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        abut_cell cell = {0};
        double start = seconds_now();
        for (uint32_t i = 0; i < EDITS; i++) {
            cell = random_cell(&random, 0, side - 1);
            set_cell(map, cell, i % 2);
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / EDITS, round);
        require(abut_map_tile(map, FIRST_LAYER, cell).solid, "an edit was lost");
    }
    return best;
}

// Sets a cell and clears it again, each time at a new place above or below the map's square.
static double time_lone_edits(abut_map *map, int32_t side, size_t rounds) {
    rng random = {4};
    uint64_t solid_before = solid_count(map);
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (uint32_t i = 0; i < EDITS; i += 2) {
            abut_cell cell = random_cell(&random, -FAR_APART, FAR_APART);
            cell.y += cell.y < 0 ? 0 : side;
            set_cell(map, cell, 1);
            set_cell(map, cell, 0);
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / EDITS, round);
    }
    require(solid_count(map) == solid_before, "a lone cell was left behind");
    return best;
}

void measure_map_edits(figures *list, size_t rounds) {
    static const struct {
        int32_t side;
        const char *within, *lone;
    } sizes[] = {{64, "cell_64", "lone_cell_64"},
                 {CAVERN_SIDE, "cell_1024", "lone_cell_1024"},
                 {LARGEST_SIDE, "cell_4096", "lone_cell_4096"}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        int32_t side = sizes[i].side;
        cavern cave = cavern_create(side < CAVERN_SIDE ? side : CAVERN_SIDE, 0);
        abut_map *map = map_of_caves(&cave, side);
        figures_add(list, sizes[i].within, time_edits(map, side, rounds), "ns",
                    "Setting a cell in a cave of side 64 / 1024 / 4096");
        figures_add(list, sizes[i].lone, time_lone_edits(map, side, rounds), "ns",
                    "The same far outside it, which needs a new chunk");
        abut_map_destroy(map);
        cavern_release(&cave);
    }
}

static double time_rays(const abut_map *map, const ray *rays, bool any, bool *hits) {
    double start = seconds_now();
    for (size_t i = 0; i < SIGHT_RAYS; i++) {
        hits[i] = any ? abut_map_ray_any(map, rays[i].from, rays[i].delta, NULL).hit
                      : abut_map_ray(map, rays[i].from, rays[i].delta, NULL).hit;
    }
    return (seconds_now() - start) * 1e9 / SIGHT_RAYS;
}

void measure_map_sight(figures *list, size_t rounds) {
    cavern cave = cavern_create(CAVERN_SIDE, SIGHT_RAYS);
    abut_map *map = map_of(cave.cells, cave.side, NULL);
    bool *closest_hits = allocate(SIGHT_RAYS, sizeof(bool));
    bool *any_hits = allocate(SIGHT_RAYS, sizeof(bool));
    double closest = 0, any = 0;
    for (size_t round = 0; round <= rounds; round++) {
        keep_best(&closest, time_rays(map, cave.rays, false, closest_hits), round);
        keep_best(&any, time_rays(map, cave.rays, true, any_hits), round);
    }
    require(memcmp(closest_hits, any_hits, SIGHT_RAYS * sizeof(bool)) == 0,
            "the any-hit ray and the closest-hit ray differ");
    figures_add(list, "ray", closest, "ns", "A closest-hit ray of map_ray, with a warm cache");
    figures_add(list, "ray_any", any, "ns", "The same as an any-hit ray");
    free(closest_hits);
    free(any_hits);
    abut_map_destroy(map);
    cavern_release(&cave);
}

void measure_map_memory(figures *list, size_t rounds) {
    (void)rounds;
    const size_t cell_count = (size_t)LARGEST_SIDE * LARGEST_SIDE;
    uint32_t *cells = allocate(cell_count, sizeof *cells);
    for (size_t i = 0; i < cell_count; i++) {
        cells[i] = 1 + (uint32_t)(i % 1000);
    }
    allocation_count used = {0};
    abut_map_desc counted = {.allocator = counting_allocator(&used)};
    abut_map *map = map_of(cells, LARGEST_SIDE, &counted);
    require(solid_count(map) == cell_count, "the full layer has holes");
    figures_add(list, "full_4096", (double)used.live_bytes / (double)cell_count, "bytes a cell",
                "A full 4096 x 4096 layer");
    abut_map_destroy(map);
    free(cells);

    map = map_of(NULL, 0, &counted);
    set_cell(map, (abut_cell){0, 0}, 1);
    set_cell(map, (abut_cell){FAR_APART, FAR_APART}, 1);
    figures_add(list, "two_far_tiles", (double)used.live_bytes, "bytes",
                "Two tiles a million cells apart");
    abut_map_destroy(map);
}
