// Abut alone: hills of one-pixel cells, 4096 x 2048, beside the same hills as ordinary ramp tiles.
#include "allocate.h"
#include "common/counting_allocator.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

#include <abut/abut.h>
#include <math.h>

enum { WIDTH = 4096, HEIGHT = 2048, TILE = 16, COLUMNS = WIDTH / TILE, ROWS = HEIGHT / TILE };
enum { HIKERS = 200, HIKE_FRAMES = 100, CRATERS = 1000, BURIED = 50 };

// The ground is flat, or rises or falls by half a tile or a whole one, across each column of tiles.
// These are its heights at the columns' edges, in half tiles from the top.
static void make_hills(int *levels) {
    rng random = {5};
    levels[0] = ROWS;
    for (int x = 0; x < COLUMNS; x++) {
        int fall = (int)floor(random_between(&random, -2, 3));
        levels[x + 1] = levels[x] + (levels[x] % 2 ? fall / abs(fall + !fall) : fall);
    }
}

static double ground_y(const int *levels, double x) {
    int column = (int)(x / TILE);
    return (levels[column] + (levels[column + 1] - levels[column]) * (x / TILE - column)) * TILE /
           2;
}

static abut_map *pixel_hills(const int *levels, const abut_map_desc *desc) {
    uint8_t *alpha = allocate((size_t)WIDTH * HEIGHT, 1);
    for (size_t x = 0; x < WIDTH; x++) {
        double top = ground_y(levels, (double)x + 0.5);
        for (size_t y = 0; y < HEIGHT; y++) {
            alpha[y * WIDTH + x] = (double)y + 0.5 > top ? 255 : 0;
        }
    }
    abut_map *map = abut_map_create(desc, NULL);
    abut_mask mask = {.alpha = alpha, .width = WIDTH, .height = HEIGHT};
    require(abut_map_add_mask_layer(map, &mask, NULL, NULL) == 1, "the terrain was refused");
    free(alpha);
    return map;
}

static abut_map *tiled_hills(const int *levels) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(
        map, &(abut_layer_desc){.cell_size = {TILE, TILE}, .width = COLUMNS, .height = ROWS}, NULL);
    for (int x = 0; x < COLUMNS; x++) {
        int row = (levels[x] < levels[x + 1] ? levels[x] : levels[x + 1]) / 2;
        int left = 2 * row + 2 - levels[x], right = 2 * row + 2 - levels[x + 1];
        uint32_t id = left + right == 4 ? 1 : (uint32_t)(2 + 3 * left + right);
        abut_tile_desc ramp = {.slope = {left * TILE / 2.0, right * TILE / 2.0}};
        require(id == 1 || abut_map_define_tiles(map, 1, id, id, &ramp, NULL) == ABUT_OK,
                "a ramp was refused");
        for (int y = row; y < ROWS; y++) {
            abut_map_set_cell(map, 1, (abut_cell){x, y}, y == row ? id : 1, NULL);
        }
    }
    return map;
}

// Times characters that walk 1.5 pixels a frame, and must keep that speed and their ground.
static double time_hikers(const abut_map *map, const abut_shape *shape, size_t rounds) {
    abut_move_desc desc = {.up = {0, -1}, .step = 3, .snap = 3};
    abut_vec at[HIKERS];
    for (size_t i = 0; i < HIKERS; i++) {
        abut_pose start = abut_at(200.25 + 18 * (double)i, 20);
        at[i] = abut_map_move(map, shape, start, (abut_vec){0, HEIGHT}, &desc).position;
    }
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (size_t call = 0; call < (size_t)HIKERS * HIKE_FRAMES; call++) {
            size_t i = call % HIKERS;
            abut_vec delta = {(i + round) % 2 ? 1.5 : -1.5, 0.2};
            abut_move_result moved =
                abut_map_move(map, shape, (abut_pose){.at = at[i]}, delta, &desc);
            require(moved.on_ground && fabs(moved.position.x - at[i].x - delta.x) < 1e-6,
                    "a walker was slowed or left the ground");
            at[i] = moved.position;
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / (HIKERS * HIKE_FRAMES), round);
    }
    return best;
}

static double time_buried(const abut_map *map, const abut_shape *shape, size_t rounds) {
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (int i = 0; i < BURIED; i++) {
            require(
                abut_map_move(map, shape, abut_at(100 + 77.3 * i, 1800 + i), (abut_vec){1, 0}, NULL)
                    .stuck,
                "a buried body moved");
        }
        keep_best(&best, (seconds_now() - start) * 1e6 / BURIED, round);
    }
    return best;
}

static double time_normals(const abut_map *map, const int *levels, size_t rounds) {
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        double start = seconds_now();
        for (int x = 48; x < 4048; x++) {
            require(
                abut_map_smooth_normal(map, (abut_vec){x, ground_y(levels, x)}, 6, NULL).normal.y <
                    0,
                "the ground faces down");
        }
        keep_best(&best, (seconds_now() - start) * 1e9 / 4000, round);
    }
    return best;
}

// Every crater is in untouched ground, which is filled in again between rounds.
static double time_craters(abut_map *map, size_t rounds) {
    const abut_shape blast = abut_circle(30), all = abut_rect(0, 0, WIDTH, HEIGHT);
    double best = 0;
    for (size_t round = 0; round <= rounds; round++) {
        abut_map_fill(map, 1, &all, abut_at(0, 0), 1, NULL, NULL);
        double start = seconds_now();
        for (int i = 0; i < CRATERS; i++) {
            int column = i % 50, row = i / 50;
            abut_pose at = abut_at(50 + 77.3 * column, 50 + 91.7 * row);
            require(abut_map_carve(map, 1, &blast, at, NULL, NULL).count > 2800,
                    "a crater is too small");
        }
        keep_best(&best, (seconds_now() - start) * 1e6 / CRATERS, round);
    }
    return best;
}

void measure_terrain(figures *list, size_t rounds) {
    int levels[COLUMNS + 1];
    make_hills(levels);
    allocation_count used = {0};
    abut_map *pixels =
        pixel_hills(levels, &(abut_map_desc){.allocator = counting_allocator(&used)});
    abut_map *tiles = tiled_hills(levels);
    int level[COLUMNS + 1];
    for (int x = 0; x <= COLUMNS; x++) {
        level[x] = ROWS;
    }
    abut_map *flat_pixels = pixel_hills(level, NULL), *flat_tiles = tiled_hills(level);
    const abut_shape box = abut_box(12, 20), pill = abut_pill(12, 20);
    figures_add(list, "memory", (double)used.live_bytes / 1e6, "MB", "Hills of 4096 x 2048 pixels");
    figures_add(list, "box_on_pixels", time_hikers(pixels, &box, rounds), "ns",
                "A box of 12 x 20 walks 1.5 pixels on them");
    figures_add(list, "box_on_tiles", time_hikers(tiles, &box, rounds), "ns",
                "The same on the same hills as 16-pixel ramp tiles");
    figures_add(list, "capsule_on_pixels", time_hikers(pixels, &pill, rounds), "ns",
                "A capsule of that size walks on the pixels");
    figures_add(list, "capsule_on_tiles", time_hikers(tiles, &pill, rounds), "ns",
                "The same on the ramp tiles");
    figures_add(list, "box_on_flat_pixels", time_hikers(flat_pixels, &box, rounds), "ns",
                "The box walks on level ground of pixels");
    figures_add(list, "box_on_flat_tiles", time_hikers(flat_tiles, &box, rounds), "ns",
                "The same on level ground of full tiles");
    figures_add(list, "buried", time_buried(pixels, &box, rounds), "us", "A move of a buried box");
    figures_add(list, "normal", time_normals(pixels, levels, rounds), "ns",
                "A smoothed normal of radius 6");
    figures_add(list, "crater", time_craters(pixels, rounds), "us", "A crater of radius 30");
    abut_map_destroy(pixels);
    abut_map_destroy(tiles);
    abut_map_destroy(flat_pixels);
    abut_map_destroy(flat_tiles);
}
