// Places bodies and calls by rejection sampling, and hordes on a hexagonal grid.
#include "game_scene.h"

#include "allocate.h"
#include "common/random.h"
#include "reference_geometry.h"

#include <math.h>

#define SMALLEST_RADIUS 0.35

game_scene game_scene_create(unsigned traits, tile_map map, size_t most_bodies, size_t call_count) {
    return (game_scene){.traits = traits,
                        .map = map,
                        .positions = allocate(most_bodies, sizeof(abut_vec)),
                        .radii = allocate(most_bodies, sizeof(double)),
                        .call_count = call_count,
                        .calls = allocate(call_count, sizeof(ray))};
}

void game_scene_add_body(game_scene *data, abut_vec at, double radius) {
    data->positions[data->body_count] = at;
    data->radii[data->body_count++] = radius;
}

void game_scene_release(game_scene *data) {
    free(data->map.cells);
    free(data->positions);
    free(data->radii);
    free(data->calls);
}

abut_vec random_heading(rng *random, double length) {
    abut_vec turn = abut_turn(random_between(random, 0, 2 * acos(-1)));
    return (abut_vec){turn.x * length, turn.y * length};
}

static abut_vec random_place(const tile_map *map, rng *random) {
    double x = snapped(random_between(random, 2, map->width - 2));
    return (abut_vec){x, snapped(random_between(random, 2, map->height - 2))};
}

static abut_vec random_place_for(const game_scene *data, rounded_box shape, rng *random) {
    shape.radius += 0.05; // This margin keeps every contender from starting in contact.
    abut_vec at;
    do {
        at = random_place(&data->map, random);
    } while (is_in_wall(&data->map, shape, at) || is_in_body(data, shape, at));
    return at;
}

abut_vec random_free_place(const game_scene *data, rng *random) {
    return random_place_for(data, data->shape, random);
}

// The bodies stand on a hexagonal grid, and fill a disc about the middle of the map.
game_scene game_scene_of_horde(unsigned traits, size_t count) {
    const double spacing = traits & PACKED ? 2 * LARGEST_RADIUS : 1.5;
    const double row_height = spacing * sqrt(0.75), pillar_allowance = 1.15;
    double reach = sqrt(pillar_allowance * (double)count * spacing * row_height / acos(-1));
    int32_t middle = (int32_t)reach + 8;
    game_scene data = game_scene_create(traits, level_of_pillars(2 * middle), count, 0);
    rng random = {13};
    int most = (int)(middle / row_height);
    for (int ring = 0; ring < middle - 2; ring++) {
        for (int place = 0; place < 4 * most * most && data.body_count < count; place++) {
            int row = place / (2 * most) - most, column = place % (2 * most) - most;
            double x = (column + (row % 2 ? 0.75 : 0.25)) * spacing, y = row * row_height;
            abut_vec at = {middle + x, middle + y};
            if ((int)sqrt(x * x + y * y) == ring &&
                !is_in_wall(&data.map, (rounded_box){.radius = LARGEST_RADIUS}, at)) {
                game_scene_add_body(&data, at,
                                    random_between(&random, SMALLEST_RADIUS, LARGEST_RADIUS));
            }
        }
    }
    // Shuffles the positions. A game's bodies are not sorted by place, and sorted bodies would make
    // every contender's caching look better than it is.
    for (size_t i = data.body_count; i > 1; i--) {
        size_t other = (size_t)random_int(&random, 0, (int)i - 1);
        abut_vec at = data.positions[other];
        data.positions[other] = data.positions[i - 1];
        data.positions[i - 1] = at;
    }
    return data;
}

abut_vec horde_step(const game_scene *data, abut_vec at) {
    double x = data->map.width / 2.0 - at.x, y = data->map.height / 2.0 - at.y;
    double scale = HORDE_STEP / fmax(sqrt(x * x + y * y), HORDE_STEP);
    return (abut_vec){x * scale, y * scale};
}

static game_scene scattered_circles(unsigned traits, tile_map map, size_t bodies, size_t calls) {
    rng random = {14};
    game_scene data = game_scene_create(traits, map, bodies, calls);
    while (data.body_count < bodies) {
        double radius = random_between(&random, SMALLEST_RADIUS, LARGEST_RADIUS);
        game_scene_add_body(
            &data, random_place_for(&data, (rounded_box){.radius = radius}, &random), radius);
    }
    return data;
}

static void add_casts(game_scene *data, double radius, double length) {
    rng random = {15};
    data->shape.radius = radius;
    for (size_t i = 0; i < data->call_count; i++) {
        data->calls[i].from = random_free_place(data, &random);
        data->calls[i].delta = random_heading(&random, length);
    }
}

game_scene game_scene_of_bullets(unsigned traits, size_t count) {
    game_scene data = scattered_circles(traits, level_of_cave(128), 1000, count);
    add_casts(&data, traits & ROUND ? 0.1 : 0, 1);
    return data;
}

static game_scene open_field(unsigned traits, size_t count) {
    return scattered_circles(traits, (tile_map){140, 140, NULL}, 5000, count);
}

game_scene game_scene_of_areas(unsigned traits, size_t count) {
    rng random = {16};
    game_scene data = open_field(traits, count);
    data.shape = traits & ROUND ? (rounded_box){.radius = 2} : (rounded_box){.half = {3.5, 2.25}};
    for (size_t i = 0; i < count; i++) {
        data.calls[i].from = random_place(&data.map, &random);
    }
    return data;
}

game_scene game_scene_of_long_casts(unsigned traits, size_t count) {
    game_scene data = open_field(traits, count);
    add_casts(&data, 0.25, 8);
    return data;
}
