// Sight in small scenes whose answers come from arithmetic, and with bad input.
#include "common/counting_allocator.h"
#include "scenes.h"

static abut_sight *sight;

static abut_visible look_from(const abut_map *map, double x, double y) {
    return abut_map_visible(map, &(abut_viewer){.at = {x, y}, .radius = 1000}, sight, NULL);
}

static size_t edges_of_kind(abut_visible seen, abut_edge_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < seen.count; i++) {
        count += seen.edges[i].kind == kind;
    }
    return count;
}

TEST(a_room_is_seen_whole_from_anywhere_in_it_with_an_edge_for_each_tile) {
    abut_map *map = map_of_text(4, ".##."
                                   "#..#"
                                   "#..#"
                                   ".##.");
    for (int i = 0; i < 25; i++) { // Also from its walls, seams and corners.
        int column = i % 5, row = i / 5;
        abut_visible seen = look_from(map, 16 + 8 * column, 16 + 8 * row);
        // An eye on a corner that two tiles share is on both sides, and sees a quarter circle too.
        bool on_corner = column % 4 == 0 && row % 4 == 0;
        assert_int_equal(edges_of_kind(seen, ABUT_EDGE_RADIUS) > 0, on_corner);
        assert_near(area_of(seen), 1024 + on_corner * PI * 250000, on_corner * 2000);
    }
    abut_visible seen = look_from(map, 21.1, 30.3);
    assert_int_equal(seen.count, 8);
    assert_int_equal(edges_of_kind(seen, ABUT_EDGE_TILE), 8);
    assert_int_equal(abut_sight_cells(sight, map, 1, NULL, 0).dropped, 12);
    abut_cell cells[3];
    abut_listed listed = abut_sight_cells(sight, map, 1, cells, COUNT(cells));
    assert_true(listed.count == 3 && listed.dropped == 9 && cells[2].x == 0 && cells[2].y == 1);
    abut_map_destroy(map);
}

TEST(no_light_passes_between_turned_boxes_that_are_flush) {
    const abut_shape brick = abut_box(0.1, 0.1);
    for (int i = 0; i < 400; i++) {
        abut_pose room = abut_at_angle(i * 1000.7, 0.3, i % 2 ? i : i * PI / 8);
        abut_world *world = abut_world_create(NULL, NULL);
        for (int k = 0; k < 16; k++) {
            int x = k % 4, y = k / 4;
            abut_pose pose = {abut_pose_apply(room, V(0.1 * x - 0.15, 0.1 * y - 0.15)), room.turn,
                              false};
            if ((x % 3 == 0) != (y % 3 == 0)) {
                abut_world_add(world, &(abut_body_desc){.shape = &brick, .pose = pose}, NULL);
            }
        }
        // The eye is in line with four seams and four shared corners.
        abut_viewer viewer = {.at = room.at, .radius = 9};
        abut_visible seen = abut_world_visible(world, &viewer, sight, NULL);
        assert_near(area_of(seen), 0.04, 1e-9);
        for (size_t k = 0; k < seen.count; k++) {
            abut_vec from = seen.edges[k].from;
            assert_true(hypot(from.x - room.at.x, from.y - room.at.y) < 0.1415);
        }
        abut_world_destroy(world);
    }
}

TEST(a_round_body_casts_its_exact_shadow_and_hides_what_is_in_it) {
    const abut_shape pillar = abut_circle(3), coin = abut_circle(1);
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body bodies[] = {
        abut_world_add(world, &(abut_body_desc){.shape = &pillar, .pose.at = {5, 0}}, NULL),
        abut_world_add(world, &(abut_body_desc){.shape = &coin, .pose.at = {12, 7.7}}, NULL),
        abut_world_add(world, &(abut_body_desc){.shape = &coin, .pose.at = {12, -7.8}}, NULL)};
    abut_viewer viewer = {.radius = 20, .facing = {1, 0}, .spread = PI};
    abut_visible seen = abut_world_visible(world, &viewer, sight, NULL);
    assert_int_equal(edges_of_kind(seen, ABUT_EDGE_CONE), 2);
    const abut_sight_edge *shadow = seen.edges + seen.count - 2;
    while (shadow->kind == ABUT_EDGE_RADIUS) {
        shadow--;
    }
    assert_true(shadow->kind == ABUT_EDGE_SHADOW && shadow->found.body == bodies[0]);
    assert_vec_near(shadow->from, 3.2, 2.4, 1e-14);
    assert_vec_near(shadow->to, 16, 12, 1e-13);
    abut_found found[3]; // A coin at x = 12 peeps out once it is more than 7.75 off the axis.
    assert_int_equal(abut_sight_bodies(sight, world, found, 3, NULL).count, 2);
    assert_true(found[0].body == bodies[0] && found[1].body == bodies[2]);
    abut_world_destroy(world);
}

TEST(a_plank_blocks_from_above_and_water_only_if_sensed) {
    abut_map *map = map_of_text(3, ".#."
                                   "#.#"
                                   "#-#"
                                   "#~#"
                                   "#.#"
                                   ".#.");
    assert_exact(area_of(look_from(map, 24, 24)), 256);
    abut_viewer below = {.at = {24, 72}, .radius = 1000};
    assert_exact(area_of(abut_map_visible(map, &below, sight, NULL)), 1024);
    assert_exact(
        area_of(abut_map_visible(map, &below, sight, &(abut_map_query){.filter.sense = 2})), 256);
    abut_map_destroy(map);
}

TEST(cones_and_radii_at_their_limits) {
    abut_map *map = map_of_text(2, "##");
    assert_true(look_from(map, 8, 8).inside && look_from(map, 16, 8).inside);
    assert_int_equal(look_from(map, 16, 8).count, 0);
    const double spreads[] = {0, 1e-6, 1, PI, 6, 2 * PI, 100};
    for (size_t i = 0; i < COUNT(spreads); i++) {
        abut_viewer viewer = {
            .at = {-50, 0}, .radius = 2, .facing = {1e-300, 1e-300}, .spread = spreads[i]};
        double whole = 2 * fmin(spreads[i], 2 * PI);
        assert_near(area_of(abut_map_visible(map, &viewer, sight, NULL)), whole, 2e-3 * whole);
    }
    abut_visible seen = abut_map_visible(map, &(abut_viewer){.at = {-50, 0}}, sight, NULL);
    assert_true(seen.status == ABUT_OK && !seen.inside && seen.count == 0);
    assert_int_equal(abut_sight_cells(sight, map, 1, NULL, 0).dropped, 0);
    abut_map_destroy(map);
}

TEST(a_huge_radius_over_two_far_tiles_is_quick_and_its_cells_are_refused) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){3, 0}, 1, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){-9000000, -7000000}, 1, NULL));
    abut_visible seen = abut_map_visible(map, &(abut_viewer){.radius = 1e15}, sight, NULL);
    assert_int_equal(edges_of_kind(seen, ABUT_EDGE_TILE), 3);
    assert_int_equal(abut_sight_cells(sight, map, layer, NULL, 0).status, ABUT_OVER_LIMIT);
    abut_map_destroy(map);
}

TEST(bad_arguments_are_refused) {
    static const struct {
        abut_viewer viewer;
        abut_status status;
    } cases[] = {{{.at.x = NAN}, ABUT_NOT_FINITE},         {{.radius = INFINITY}, ABUT_NOT_FINITE},
                 {{.radius = -1}, ABUT_NEGATIVE_SIZE},     {{.facing.y = NAN}, ABUT_NOT_FINITE},
                 {{.spread = 1}, ABUT_BAD_ARGUMENT},       {{.spread = -1}, ABUT_NEGATIVE_SIZE},
                 {{.arc_error = 1e-9}, ABUT_BAD_ARGUMENT}, {{.at.y = 1e16}, ABUT_OUT_OF_RANGE}};
    abut_map *map = map_of_text(1, "#");
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(abut_map_visible(map, &cases[i].viewer, sight, NULL).status,
                         cases[i].status);
    }
    const abut_viewer good = {.radius = 1};
    assert_int_equal(abut_map_visible(NULL, &good, sight, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_visible(map, NULL, sight, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_visible(map, &good, NULL, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_visible(NULL, &good, sight, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_sight_bodies(sight, NULL, NULL, 0, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_sight_cells(sight, map, 1, NULL, 1).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_sight_cells(sight, map, 2, NULL, 0).status, ABUT_STALE_HANDLE);
    abut_map_destroy(map);
}

TEST(each_failed_allocation_is_reported_and_a_second_look_makes_none) {
    rng random = {7};
    scene at = random_scene(&random, WITH_SHAPED_TILES | WITH_BODIES | WITH_CURVES);
    const abut_viewer viewer = {.at = {-130, 3}, .radius = 300};
    double area = area_of(abut_world_visible(at.world, &viewer, sight, NULL));
    bool failed = true;
    for (size_t fail_at = 1; failed; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        abut_sight *own =
            abut_sight_create(&(abut_sight_desc){.allocator = counting_allocator(&count)}, NULL);
        abut_visible seen = abut_world_visible(at.world, &viewer, own, NULL);
        abut_listed cells = abut_sight_cells(own, at.map, 1, NULL, 0);
        failed = count.calls >= fail_at;
        assert_int_equal(failed, !own || seen.status == ABUT_OUT_OF_MEMORY ||
                                     cells.status == ABUT_OUT_OF_MEMORY);
        if (own) {
            assert_exact(area_of(abut_world_visible(at.world, &viewer, own, NULL)), area);
            assert_true(failed || count.calls == fail_at - 1);
        }
        abut_sight_destroy(own);
        assert_int_equal(count.live_bytes, 0);
    }
    destroy_scene(&at);
}

TEST(an_eye_on_a_surface_sees_its_tiles_and_its_hitbox) {
    abut_map *map = map_of_text(5, "....."
                                   "###.#"
                                   "#####");
    look_from(map, 24, 16);
    abut_cell cells[16];
    abut_listed listed = abut_sight_cells(sight, map, 1, cells, COUNT(cells));
    assert_int_equal(listed.count, 5 + 4);
    assert_true(cells[5].x == 0 && cells[5].y == 1 && cells[8].x == 4 && cells[8].y == 1);
    abut_world *world = abut_world_create(NULL, NULL);
    const abut_shape crate = abut_box(10, 10);
    abut_world_add(world, &(abut_body_desc){.shape = &crate}, NULL);
    abut_world_visible(world, &(abut_viewer){.at = {5, 1}, .radius = 50}, sight, NULL);
    assert_int_equal(abut_sight_bodies(sight, world, NULL, 0, NULL).dropped, 1);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_seen_whole_from_anywhere_in_it_with_an_edge_for_each_tile),
        cmocka_unit_test(no_light_passes_between_turned_boxes_that_are_flush),
        cmocka_unit_test(a_round_body_casts_its_exact_shadow_and_hides_what_is_in_it),
        cmocka_unit_test(a_plank_blocks_from_above_and_water_only_if_sensed),
        cmocka_unit_test(cones_and_radii_at_their_limits),
        cmocka_unit_test(a_huge_radius_over_two_far_tiles_is_quick_and_its_cells_are_refused),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_failed_allocation_is_reported_and_a_second_look_makes_none),
        cmocka_unit_test(an_eye_on_a_surface_sees_its_tiles_and_its_hitbox),
    };
    sight = abut_sight_create(NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    abut_sight_destroy(sight);
    return failures;
}
