// Builds one shape of every kind, and a map with square, isometric and hexagonal layers.
#include "props.h"

#include <math.h>

enum { BLOCK = 1, RAMP, SLAB, PLANK, STAIRS, BOULDER, POOL, TILE_KINDS = POOL };
enum { SQUARE_LAYER = 1 };

// The corners are alternately about `outer` and `inner` from the centre.
static abut_shape star(int corners, double outer, double inner, double radius) {
    abut_vec points[24];
    for (int i = 0; i < corners; i++) {
        abut_pose turned = abut_at_angle(0.3, -0.1, 6.283185307179586 * i / corners);
        points[i] = abut_pose_apply(turned, (abut_vec){i % 2 ? inner : outer, 0.7});
    }
    return abut_polygon(points, (size_t)corners, &(abut_shape_desc){.radius = radius}, NULL);
}

void make_shapes(abut_shape shapes[SHAPE_COUNT]) {
    static const abut_vec frame[] = {{-9, -8}, {9, -7.3}, {8.1, 9}, {-8, 8},
                                     {-4, -4}, {4.7, -4}, {0.2, 5}};
    static const uint32_t triangles[] = {0, 1, 4, 1, 5, 4, 1, 2, 5, 2, 6, 5};
    const abut_pose places[] = {abut_at_angle(-3, 1, 0.4), abut_at(4.1, 0), abut_at(0, -5)};
    abut_shape *next = shapes;
    *next++ = abut_point();
    *next++ = abut_segment((abut_vec){-7.1, 2}, (abut_vec){6, -3.3});
    *next++ = abut_chain(frame, 6, NULL, NULL);
    *next++ = abut_circle(4.3);
    *next++ = abut_box(8, 12);
    *next++ = abut_rect(1.5, -2, 9.7, 5);
    *next++ = abut_rounded_box(11, 7, 1.9);
    *next++ = abut_pill(6, 13);
    *next++ = abut_capsule((abut_vec){-3, -2.2}, (abut_vec){4, 1}, 2.6);
    *next++ = abut_hull(frame + 3, 4, NULL, NULL);
    *next++ = star(7, 6, 6, 0.8);
    *next++ = star(20, 7, 7, 0);
    *next++ = star(10, 9, 4, 0);
    *next++ = star(6, 8, 2.5, 1.1);
    *next++ = abut_outline(frame, (size_t[]){4, 3}, 2, NULL, NULL);
    *next++ = abut_mesh(frame, 7, triangles, 12, NULL, NULL);
    *next++ = abut_compound(shapes + FIRST_WITH_AREA, places, 3, NULL, NULL);
    *next++ = abut_minkowski_sum(&shapes[1], places[0], &shapes[9], places[1], NULL, NULL);
    *next++ = abut_shape_copy(&shapes[12], places[0], &(abut_shape_desc){.radius = 0.3}, NULL);
    REQUIRE(next == shapes + SHAPE_COUNT);
    for (int i = 0; i < SHAPE_COUNT; i++) {
        SUCCEED(shapes[i].status);
    }
}

void release_shapes(abut_shape shapes[SHAPE_COUNT]) {
    for (int i = 0; i < SHAPE_COUNT; i++) {
        abut_shape_release(&shapes[i]);
    }
}

abut_vec any_vec(rng *random, double low, double high) {
    double x = random_between(random, low, high);
    double y = random_between(random, low, high);
    return random_int(random, 0, 3) ? (abut_vec){x, y} : (abut_vec){floor(x), floor(y)};
}

abut_pose any_pose(rng *random, double low, double high) {
    abut_pose pose = {.at = any_vec(random, low, high)};
    if (random_int(random, 0, 1)) {
        pose.turn = abut_turn(random_between(random, -7, 7));
    }
    pose.mirror = random_int(random, 0, 2) == 0;
    return pose;
}

static uint32_t any_cell_value(rng *random) {
    uint32_t id = (uint32_t)random_int(random, 1, TILE_KINDS);
    return id | (uint32_t)random_int(random, 0, 7) * ABUT_CELL_FLIP_DIAGONAL;
}

static void add_layer(abut_map *map, const abut_layer_desc *desc, int cells, rng *random) {
    static const double steps[] = {3, 7.5, 12};
    abut_shape boulder = abut_capsule((abut_vec){6, 9}, (abut_vec){11, 7.7}, 4.9);
    const abut_tile_desc tiles[TILE_KINDS + 1] = {
        [RAMP] = {.slope = {2, 13}},
        [SLAB] = {.gaps = {.top = 9, .left = 1.3}},
        [PLANK] = {.faces_off = ABUT_PLANK},
        [STAIRS] = {.heights = steps, .height_count = 3},
        [BOULDER] = {.shapes = &boulder, .shape_count = 1},
        [POOL] = {.passable = true, .category = WATER},
    };
    abut_layer layer = abut_map_add_layer(map, desc, NULL);
    for (uint32_t id = BLOCK; id <= TILE_KINDS; id++) {
        SUCCEED(abut_map_define_tiles(map, layer, id, id, &tiles[id], NULL));
    }
    for (int i = 0; i < cells; i++) {
        int place = random_int(random, 0, desc->width * desc->height - 1);
        abut_cell cell = {place % desc->width, place / desc->width};
        SUCCEED(abut_map_set_cell(map, layer, cell, any_cell_value(random), NULL));
    }
}

abut_map *make_map(rng *random) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc square = {.cell_size = {CELL_SIZE, CELL_SIZE},
                              .width = MAP_CELLS,
                              .height = MAP_CELLS,
                              .solid_beyond = ABUT_ALL_SIDES};
    abut_layer_desc isometric = {.cell_size = {30, 17},
                                 .offset = {500.3, 90.1},
                                 .width = 24,
                                 .height = 24,
                                 .basis_x = {15, 8.5},
                                 .basis_y = {-15, 8.5}};
    abut_layer_desc hexagonal = {.cell_size = {18, 20},
                                 .offset = {200, 600.7},
                                 .width = 24,
                                 .height = 24,
                                 .basis_y = {0, 15},
                                 .stagger = ABUT_STAGGER_ODD_ROWS,
                                 .hex_turns = true};
    add_layer(map, &square, 500, random);
    add_layer(map, &isometric, 40, random);
    add_layer(map, &hexagonal, 40, random);
    return map;
}

void edit_map(abut_map *map, rng *random) {
    uint32_t values[3] = {0};
    values[random_int(random, 0, 1)] = BLOCK;
    values[2] = any_cell_value(random);
    abut_cell_range range = {.width = 3, .height = 1};
    range.x = random_int(random, 0, MAP_CELLS - 3);
    range.y = random_int(random, 0, MAP_CELLS - 1);
    SUCCEED(abut_map_set_cells(map, SQUARE_LAYER, range, values, NULL));
}
