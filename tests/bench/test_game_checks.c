// The checks of the game workloads accept answers that were worked by hand, and refuse wrong ones.
#include "support/check.h"

#include "games/answer_checks.h"
#include "games/horde_quality.h"
#include "games/reference_geometry.h"

// ######
// #....#
// #.o..#    A body of radius 0.5, at (2.5, 2.5).
// #.../#
// ######
static game_scene room(rounded_box shape, ray *calls, size_t call_count) {
    static uint32_t cells[5][6] = {{1, 1, 1, 1, 1, 1},
                                   {1, 0, 0, 0, 0, 1},
                                   {1, 0, 0, 0, 0, 1},
                                   {1, 0, 0, 0, TILE_RAMP_UP, 1},
                                   {1, 1, 1, 1, 1, 1}};
    static abut_vec position = {2.5, 2.5};
    static double radius = 0.5;
    return (game_scene){0,    {6, 5, (uint32_t *)cells}, 1, &position, &radius, shape, call_count,
                        calls};
}

static const rounded_box SQUARE = {.half = {0.25, 0.25}}, CIRCLE = {.radius = 0.25};

TEST(a_shape_that_rests_flush_is_in_no_wall_and_one_a_little_deeper_is) {
    game_scene data = room(SQUARE, NULL, 0);
    assert_false(is_in_wall(&data.map, SQUARE, V(1.25, 1.25)));
    assert_true(is_in_wall(&data.map, SQUARE, V(1.249, 1.5)));
    assert_false(is_in_wall(&data.map, SQUARE, V(4.25, 3.25)));
    assert_true(is_in_wall(&data.map, SQUARE, V(4.25, 3.26)));
    assert_false(is_in_wall(&data.map, CIRCLE, V(4.25, 3.26)));
}

// Four moves to the right, of which the last meets the wall.
TEST(moves_must_end_free_be_blocked_now_and_then_and_match_a_rivals) {
    ray calls[] = {
        {{1.5, 1.5}, {1, 0}}, {{2.5, 1.5}, {1, 0}}, {{3.5, 1.5}, {1, 0}}, {{4.5, 1.5}, {1, 0}}};
    game_scene data = room(SQUARE, calls, 4);
    game_output right = {.positions =
                             (abut_vec[]){{2.5, 1.5}, {3.5, 1.5}, {4.5, 1.5}, {4.75, 1.5}}};
    game_output sunk = {.positions = (abut_vec[]){{2.5, 1.5}, {3.5, 1.5}, {4.5, 1.5}, {4.8, 1.5}}};
    game_output idle = {.positions = (abut_vec[]){{1.5, 1.5}, {2.5, 1.5}, {3.5, 1.5}, {4.5, 1.5}}};
    assert_null(fault_in_moves(&data, &right));
    assert_non_null(fault_in_moves(&data, &sunk));
    assert_non_null(fault_in_moves(&data, &idle));
    assert_null(fault_in_travel(&data, &sunk, &right));
    assert_non_null(fault_in_travel(&data, &idle, &right));
}

static bool cast_passes(double y, double fraction, bool has_fractions) {
    game_scene data = room(CIRCLE, &(ray){{4.25, y}, {-2, 0}}, 1);
    return !fault_in_casts(&data, &(game_output){.fractions = &fraction}, has_fractions);
}

TEST(a_cast_must_stop_where_it_meets_the_body) {
    assert_true(cast_passes(2.5, 0.5, true));
    assert_false(cast_passes(2.5, 0.48, true));
    assert_false(cast_passes(2.5, 0.52, true));
    assert_true(cast_passes(2.5, 0, false));
    assert_false(cast_passes(2.5, 1, false));
    assert_true(cast_passes(1.5, 1, true));
    assert_false(cast_passes(1.5, 0, false));
}

static bool area_passes(double x, size_t times_listed) {
    game_scene data = room(SQUARE, &(ray){.from = {x, 2.5}}, 1);
    answer twice[2] = {0};
    return !fault_in_areas(&data, &(game_output){.bodies = {twice, times_listed, 2}});
}

TEST(an_area_must_list_what_it_overlaps_once) {
    assert_true(area_passes(3.2, 1));
    assert_false(area_passes(3.2, 0));
    assert_false(area_passes(3.2, 2));
    assert_true(area_passes(3.3, 0));
    assert_false(area_passes(3.3, 1));
}

TEST(a_horde_must_close_in_on_the_middle) {
    game_scene data = room(CIRCLE, NULL, 0);
    assert_null(fault_in_horde(&data, &(abut_vec){3, 2.5}, true));
    assert_non_null(fault_in_horde(&data, data.positions, true));
}

// The first two overlap by a quarter. The third, in the wall, has just turned back at full speed.
TEST(quality_measures_shake_overlap_and_bodies_in_walls) {
    game_scene data = room(CIRCLE, NULL, 0);
    data.body_count = 3;
    data.radii = (double[]){0.5, 0.5, 0.5};
    abut_vec now[] = {{2, 2}, {2.75, 2}, {0.5, 3}},
             before[] = {{2, 2}, {2.75, 2}, {0.5 + HORDE_STEP, 3}};
    quality found = quality_of(&data, now, before, now);
    assert_near(found.measures[SHAKE], 200.0 / 3, 1e-9);
    assert_exact(found.measures[MEAN_OVERLAP], 25);
    assert_exact(found.measures[WORST_OVERLAP], 25);
    assert_exact(found.measures[IN_WALLS], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_that_rests_flush_is_in_no_wall_and_one_a_little_deeper_is),
        cmocka_unit_test(moves_must_end_free_be_blocked_now_and_then_and_match_a_rivals),
        cmocka_unit_test(a_cast_must_stop_where_it_meets_the_body),
        cmocka_unit_test(an_area_must_list_what_it_overlaps_once),
        cmocka_unit_test(a_horde_must_close_in_on_the_middle),
        cmocka_unit_test(quality_measures_shake_overlap_and_bodies_in_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
