// Abut alone, on maps: edits, lines of sight, rooms and memory.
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

// Creates an unbounded layer that holds a square of `side` cells, made of copies of the cave.
static abut_map *map_of_caves(const cave_scene *cave, int32_t side) {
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
                 {CAVE_SIDE, "cell_1024", "lone_cell_1024"},
                 {LARGEST_SIDE, "cell_4096", "lone_cell_4096"}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        int32_t side = sizes[i].side;
        cave_scene cave = cave_scene_create(side < CAVE_SIDE ? side : CAVE_SIDE, 0);
        abut_map *map = map_of_caves(&cave, side);
        figures_add(list, sizes[i].within, time_edits(map, side, rounds), "ns",
                    "Setting a cell in a cave of side 64 / 1024 / 4096");
        figures_add(list, sizes[i].lone, time_lone_edits(map, side, rounds), "ns",
                    "The same far outside it, which needs a new chunk");
        abut_map_destroy(map);
        cave_scene_release(&cave);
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
    cave_scene cave = cave_scene_create(CAVE_SIDE, SIGHT_RAYS);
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
    cave_scene_release(&cave);
}

enum { ROOM_WIDTH = 40, ROOM_HEIGHT = 24, ROOMS_A_ROW = 32, WALL = 2, ROOM_QUERIES = 20000 };

static abut_vec room_corner(int room) {
    int column = room % ROOMS_A_ROW, row = room / ROOMS_A_ROW;
    return (abut_vec){column * ROOM_WIDTH, row * ROOM_HEIGHT};
}

// Creates rooms side by side. Each is a layer of unit cells, with walls all round and rows of
// ledges.
static abut_map *map_of_rooms(int rooms) {
    uint32_t cells[ROOM_WIDTH * ROOM_HEIGHT];
    for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
        int x = i % ROOM_WIDTH, y = i / ROOM_WIDTH;
        cells[i] = x < WALL || y < WALL || x >= ROOM_WIDTH - WALL || y >= ROOM_HEIGHT - WALL ||
                   (y % 6 == 0 && x % 8 < 3);
    }
    abut_map *map = abut_map_create(NULL, NULL);
    for (int room = 0; room < rooms; room++) {
        abut_layer_desc desc = {.cell_size = {1, 1},
                                .offset = room_corner(room),
                                .width = ROOM_WIDTH,
                                .height = ROOM_HEIGHT,
                                .cells = cells};
        require(abut_map_add_layer(map, &desc, NULL) != 0, "a room could not be added");
    }
    return map;
}

typedef enum room_query { ROOM_MOVE, ROOM_RAY, ROOM_RAY_IN_WALL } room_query;

// A query starts in a random room: just above a row of ledges, or for ROOM_RAY_IN_WALL in the
// ceiling.
static ray random_room_query(rng *random, int rooms, room_query kind) {
    double length = kind == ROOM_MOVE ? 0.25 : 12;
    ray asked = {.from = room_corner(random_int(random, 0, rooms - 1))};
    asked.from.x += random_between(random, WALL + 1, ROOM_WIDTH - WALL - 1);
    if (kind == ROOM_RAY_IN_WALL) {
        asked.from.y += random_between(random, 0.01, WALL - 0.01);
    } else {
        asked.from.y += 6 * random_int(random, 1, 3);
        asked.from.y -= random_between(random, 0.5, 2);
    }
    asked.delta.x = random_between(random, -length, length);
    asked.delta.y = random_between(random, -length, length);
    return asked;
}

static double time_in_rooms(int rooms, room_query kind, size_t rounds) {
    abut_map *map = map_of_rooms(rooms);
    const abut_shape box = abut_box(0.75, 0.75);
    rng random = {5};
    ray *asked = allocate(ROOM_QUERIES, sizeof *asked);
    for (size_t i = 0; i < ROOM_QUERIES; i++) {
        asked[i] = random_room_query(&random, rooms, kind);
    }
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        size_t in_wall = 0;
        double start = seconds_now();
        for (const ray *next = asked; next < asked + ROOM_QUERIES; next++) {
            abut_pose pose = {.at = next->from};
            in_wall += kind == ROOM_MOVE ? abut_map_move(map, &box, pose, next->delta, NULL).stuck
                                         : abut_map_ray(map, next->from, next->delta, NULL).inside;
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / ROOM_QUERIES, round);
        require(in_wall == (kind == ROOM_RAY_IN_WALL ? ROOM_QUERIES : 0),
                "a query mistook a room for its wall");
    }
    free(asked);
    abut_map_destroy(map);
    return best;
}

void measure_map_rooms(figures *list, size_t rounds) {
    static const struct {
        const char *one, *thousand, *meaning;
    } rows[] = {[ROOM_MOVE] = {"move_1", "move_1000", "A move in a map of 1 / 1000 rooms"},
                [ROOM_RAY] = {"ray_1", "ray_1000", "A ray in the same maps"},
                [ROOM_RAY_IN_WALL] = {"ray_in_wall_1", "ray_in_wall_1000",
                                      "A ray that starts inside one of their walls"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        room_query kind = (room_query)i;
        figures_add(list, rows[i].one, time_in_rooms(1, kind, rounds), "ns", rows[i].meaning);
        figures_add(list, rows[i].thousand, time_in_rooms(1000, kind, rounds), "ns",
                    rows[i].meaning);
    }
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
