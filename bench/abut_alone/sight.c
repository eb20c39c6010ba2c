// One light of radius 300, beside the way that a game would write it by hand: take the map's
// outline near the light, sort its corners by angle, and cast a ray at each corner and to either
// side.
#include "allocate.h"
#include "common/cave.h"
#include "common/random.h"
#include "contenders/abut.h"
#include "figures.h"
#include "measure.h"

#include <abut/sight.h>
#include <math.h>

enum { LIGHTS = 100, LIGHT_RADIUS = 300, CIRCLE_RAYS = 72, MOST_ANGLES = 1 << 16 };

#define FULL_TURN 6.283185307179586
#define BESIDE_CORNER 1e-6 // In radians.

typedef struct hand_light {
    abut_vec eye;
    size_t count;
    double angles[MOST_ANGLES];
} hand_light;

// Each corner is the start of one face.
static void aim_at_face(void *context, const abut_face *face) {
    hand_light *light = context;
    abut_vec to = {face->from.x - light->eye.x, face->from.y - light->eye.y};
    if (to.x * to.x + to.y * to.y <= LIGHT_RADIUS * LIGHT_RADIUS) {
        require(light->count + 3 <= MOST_ANGLES, "a light has too many corners");
        double angle = atan2(to.y, to.x);
        for (int side = -1; side <= 1; side++) {
            light->angles[light->count++] = angle + side * BESIDE_CORNER;
        }
    }
}

static int compare_angles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Returns the lit area.
static double light_by_hand(const abut_map *map, abut_vec eye) {
    static hand_light light;
    light.eye = eye;
    for (light.count = 0; light.count < CIRCLE_RAYS; light.count++) {
        light.angles[light.count] = FULL_TURN * ((double)light.count / CIRCLE_RAYS - 0.5);
    }
    abut_bounds around = {{eye.x - LIGHT_RADIUS, eye.y - LIGHT_RADIUS},
                          {eye.x + LIGHT_RADIUS, eye.y + LIGHT_RADIUS}};
    require(abut_map_outline(map, &around, NULL, aim_at_face, &light) == ABUT_OK, "no outline");
    qsort(light.angles, light.count, sizeof *light.angles, compare_angles);
    abut_vec last = {0, 0};
    double twice = 0;
    for (size_t i = 0; i <= light.count; i++) {
        double angle = light.angles[i % light.count];
        abut_vec way = {LIGHT_RADIUS * cos(angle), LIGHT_RADIUS * sin(angle)};
        double t = abut_map_ray(map, eye, way, NULL).t;
        twice += last.x * way.y * t - last.y * way.x * t;
        last = (abut_vec){way.x * t, way.y * t};
    }
    return twice / 2;
}

static double light_by_sight(const abut_map *map, abut_vec eye, abut_sight *sight) {
    abut_visible seen =
        abut_map_visible(map, &(abut_viewer){.at = eye, .radius = LIGHT_RADIUS}, sight, NULL);
    double twice = 0;
    for (size_t i = 0; i < seen.count; i++) {
        const abut_sight_edge *edge = &seen.edges[i];
        twice += edge->from.x * edge->to.y - edge->from.y * edge->to.x;
    }
    return twice / 2;
}

typedef struct light_scene {
    const char *by_sight, *by_hand, *meaning;
    int32_t width, height;
    double cell;
    size_t lights;
} light_scene;

// Takes the cells, and frees them.
static void time_lights(figures *list, size_t rounds, light_scene stage, uint32_t *cells) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc desc = {.cell_size = {stage.cell, stage.cell},
                            .width = stage.width,
                            .height = stage.height,
                            .cells = cells};
    abut_sight *sight = abut_sight_create(NULL, NULL);
    require(cells && sight && abut_map_add_layer(map, &desc, NULL), "out of memory");
    free(cells);
    rng random = {8};
    abut_vec eyes[LIGHTS];
    for (size_t i = 0; i < stage.lights; i += !abut_map_tile_at(map, FIRST_LAYER, eyes[i]).solid) {
        eyes[i].x = random_between(&random, LIGHT_RADIUS, stage.width * stage.cell - LIGHT_RADIUS);
        eyes[i].y = random_between(&random, LIGHT_RADIUS, stage.height * stage.cell - LIGHT_RADIUS);
    }
    double best[2] = {0, 0}, area[2] = {0, 0};
    for (size_t turn = 0; turn < 2 * (rounds + 1); turn++) {
        size_t by_hand = turn % 2;
        double start = seconds_now();
        for (size_t i = 0; i < stage.lights; i++) {
            area[by_hand] +=
                by_hand ? light_by_hand(map, eyes[i]) : light_by_sight(map, eyes[i], sight);
        }
        keep_best(&best[by_hand], (seconds_now() - start) * 1e6 / (double)stage.lights, turn / 2);
    }
    require(fabs(area[0] - area[1]) < 0.01 * area[1], "the two ways light different areas");
    figures_add(list, stage.by_sight, best[0], "us", stage.meaning);
    figures_add(list, stage.by_hand, best[1], "us", stage.meaning);
    abut_sight_destroy(sight);
    abut_map_destroy(map);
}

static uint32_t *scattered_tiles(int32_t side, int percent) {
    rng random = {9};
    uint32_t *cells = allocate((size_t)side * (size_t)side, sizeof *cells);
    for (int32_t i = 0; i < side * side; i++) {
        cells[i] = random_int(&random, 0, 99) < percent;
    }
    return cells;
}

// Smooth islands, each a few hundred pixels across.
static uint32_t *pixel_islands(int32_t width, int32_t height) {
    uint32_t *cells = allocate((size_t)width * (size_t)height, sizeof *cells);
    for (int32_t y = 0; y < height; y++) {
        double bend = 60 * sin(y / 83.0), level = 0.7 - sin(y / 57.0);
        for (int32_t x = 0; x < width; x++) {
            cells[y * width + x] = sin((x + bend) / 71.0) > level;
        }
    }
    return cells;
}

void measure_lights(figures *list, size_t rounds) {
    time_lights(list, rounds,
                (light_scene){
                    "cave", "cave_by_hand",
                    "A light of radius 300 in a cave of 16-pixel tiles: abut_map_visible / by hand",
                    256, 256, 16, LIGHTS},
                cave_generate(256, 256, 1));
    time_lights(list, rounds,
                (light_scene){"pillars", "pillars_by_hand",
                              "The same among lone tiles that fill a tenth of the cells", 256, 256,
                              16, LIGHTS},
                scattered_tiles(256, 10));
    time_lights(list, rounds,
                (light_scene){"pixels", "pixels_by_hand",
                              "The same on 4096 x 2048 cells of one pixel", 4096, 2048, 1,
                              LIGHTS / 20},
                pixel_islands(4096, 2048));
}
