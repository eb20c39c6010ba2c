// The nearest free place: scenes with answers from arithmetic, and a brute-force search.
#include "common/random.h"
#include "support/check.h"

#include <stdlib.h>

// A square of full cells of size 1, with the cells of `hole` cleared.
static abut_map *rock_with_hole(int32_t side, abut_cell_range hole) {
    uint32_t *cells = malloc((size_t)side * (size_t)side * sizeof *cells);
    for (int32_t i = 0; i < side * side; i++) {
        cells[i] = 1;
    }
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc desc = {.cell_size = {1, 1},
                            .width = side,
                            .height = side,
                            .cells = cells,
                            .solid_beyond = ABUT_ALL_SIDES};
    assert_ok(abut_map_set_cells(map, abut_map_add_layer(map, &desc, NULL), hole, NULL, NULL));
    free(cells);
    return map;
}

TEST(the_one_hole_deep_in_a_million_cells_is_found) {
    abut_map *map = rock_with_hole(1024, (abut_cell_range){900, 800, 2, 2});
    const abut_shape box = abut_box(2, 2), ball = abut_circle(0.5), large = abut_box(2, 2.5);
    abut_place place = abut_map_free_place(map, &box, abut_at(301, 1), INFINITY, NULL);
    assert_true(place.found);
    assert_vec(place.at, 901, 801);
    assert_vec(place.moved, 600, 800);
    assert_vec(abut_map_free_place(map, &ball, abut_at(500, 500), 600, NULL).at, 900.5, 800.5);
    place = abut_map_free_place(map, &box, abut_at(301, 1), 999, NULL);
    assert_true(place.status == ABUT_OK && !place.found);
    place = abut_map_free_place(map, &large, abut_at(301, 1), 5000, NULL);
    assert_true(place.status == ABUT_OK && !place.found);
    place =
        abut_map_free_place(map, &box, abut_at(301, 1), 0, &(abut_map_query){.filter.ignore = 1});
    assert_true(place.found);
    assert_vec(place.moved, 0, 0);
    abut_map_destroy(map);
}

TEST(a_shape_deep_in_a_crowd_gets_out) {
    const abut_shape ball = abut_circle(1);
    abut_world *world = abut_world_create(NULL, NULL);
    for (int y = -40; y <= 40; y++) {
        for (int x = -40; x <= 40; x++) {
            abut_world_add(world, &(abut_body_desc){.shape = &ball, .pose.at = {2 * x, 2 * y}},
                           NULL);
        }
    }
    abut_place place = abut_world_free_place(world, &ball, abut_at(3, 1), 100, NULL);
    assert_vec_near(place.at, 80 + sqrt(3), 1, 1e-9); // It nests between two balls of the edge.
    abut_world_destroy(world);
}

static bool fits(const abut_world *world, const abut_shape *shape, abut_pose pose, abut_vec by) {
    pose.at = V(pose.at.x + by.x, pose.at.y + by.y);
    return abut_world_under(world, shape, pose, NULL, 0, NULL).dropped == 0;
}

static void check_against_lattice(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                  double range) {
    abut_place place = abut_world_free_place(world, shape, pose, range, NULL);
    assert_ok(place.status);
    double distance = place.found ? hypot(place.moved.x, place.moved.y) : range;
    assert_true(distance <= range && (!place.found || fits(world, shape, pose, place.moved)));
    for (int y = -40; y <= 40; y++) {
        for (int x = -40; x <= 40; x++) {
            abut_vec by = {distance * x / 40, distance * y / 40};
            assert_false(hypot(by.x, by.y) < distance - 1e-6 && fits(world, shape, pose, by));
        }
    }
}

TEST(no_position_on_a_fine_lattice_is_free_and_nearer) {
    const abut_vec bent[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    abut_shape shapes[] = {abut_box(1, 2), abut_circle(0.7), abut_pill(0.5, 2),
                           abut_polygon(bent, COUNT(bent), NULL, NULL)};
    rng random = {6};
    for (size_t i = 0; i < case_count(60); i++) {
        // The chunk from (32, 32) stays whole, and the others get holes and ramps.
        abut_map *map = rock_with_hole(80, (abut_cell_range){0, 0, 1, 1});
        assert_ok(abut_map_define_tiles(map, 1, 2, 2, &(abut_tile_desc){.slope = {0, 1}}, NULL));
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        for (int k = 0; k < 2000; k++) {
            abut_cell cell = {random_int(&random, 20, 50), random_int(&random, 20, 50)};
            if (cell.x < 32 || cell.y < 32) {
                assert_ok(abut_map_set_cell(map, 1, cell, k % 8 ? 0 : 2, NULL));
            }
            abut_body_desc desc = {.shape = &shapes[k % 4],
                                   .pose = abut_at_angle(cell.x, cell.y, k)};
            assert_true(k >= 80 || abut_world_add(world, &desc, NULL));
        }
        abut_pose pose = {.turn = abut_turn(i % 3 ? 0 : (double)i)};
        pose.at.x = random_between(&random, 25, 42);
        pose.at.y = random_between(&random, 25, 42);
        check_against_lattice(world, &shapes[i % 4], pose, random_between(&random, 1, 20));
        abut_world_destroy(world);
        abut_map_destroy(map);
    }
    abut_shape_release(&shapes[3]);
}

TEST(bad_arguments_are_refused) {
    abut_world *world = abut_world_create(NULL, NULL);
    const abut_shape box = abut_box(1, 1);
    const abut_pose at = abut_at(0, 0);
    assert_int_equal(abut_world_free_place(world, &box, at, NAN, NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_world_free_place(world, &box, at, -1, NULL).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_world_free_place(world, &box, abut_at(NAN, 0), 1, NULL).status,
                     ABUT_NOT_FINITE);
    assert_int_equal(abut_world_free_place(world, NULL, at, 1, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_free_place(NULL, &box, at, 1, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_free_place(NULL, &box, at, 1, NULL).status, ABUT_BAD_ARGUMENT);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_one_hole_deep_in_a_million_cells_is_found),
        cmocka_unit_test(a_shape_deep_in_a_crowd_gets_out),
        cmocka_unit_test(no_position_on_a_fine_lattice_is_free_and_nearer),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
