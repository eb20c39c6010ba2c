// The lengths that the benchmark makes of answers, worked by hand for two squares of side 2.
#include "support/check.h"

#include "bench/answer_lengths.h"

// The first square is at the origin.
static float length_for_squares(float (*as_length)(const scene *, answer), abut_vec second,
                                abut_vec cast, float left) {
    outline square = {.corner_count = 4, .corners = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    scene data = {.outlines = &square,
                  .outline_of = (uint32_t[]){0, 0},
                  .turns = (abut_vec[]){{1, 0}, {0, 1}},
                  .positions = (abut_vec[]){{0, 0}, second},
                  .casts = &cast,
                  .last_turns = &(abut_vec){0, 1}};
    return as_length(&data, (answer){0, 1, left});
}

TEST(an_overlap_measures_its_depth_and_a_false_one_its_distance) {
    assert_exact(length_for_squares(overlap_as_length, V(1.75, 0.5), V(0, 0), 1), 0.25);
    assert_exact(length_for_squares(overlap_as_length, V(0.5, -2.5), V(0, 0), 1), 0.5);
}

// The path cuts 0.5 into the target, which it first meets at a quarter of the way.
TEST(a_cast_that_stops_early_late_or_beyond_measures_more) {
    assert_exact(length_for_squares(cast_as_length, V(4, 1.5), V(8, 0), 0.75F), 0.5);
    assert_exact(length_for_squares(cast_as_length, V(4, 1.5), V(8, 0), 0.875F), 1.5);
    assert_exact(length_for_squares(cast_as_length, V(4, 1.5), V(8, 0), 0.71875F), 0.75);
    assert_exact(length_for_squares(cast_as_length, V(4, 1.5), V(8, 0), 0.25F), 1);
}

// Halfway through a quarter turn, a corner reaches sqrt(2). At the end, the square is 0.5 deep.
TEST(a_turning_cast_is_measured_where_it_stops_and_where_it_ends) {
    assert_near(length_for_squares(turning_cast_as_length, V(5.5, 0), V(4, 0), 0.5F),
                0.5 + 2.5 - sqrt(2), 1e-6);
}

TEST(a_false_hit_measures_what_it_missed_by) {
    assert_near(length_for_squares(cast_as_length, V(7, 1), V(8, 8), 0), sqrt(2), 1e-6);
}

// One rock, at (2, 1). The ray runs 0.25 below its top, and meets it at half way.
static float length_for_ray(double y, float left) {
    uint32_t cells[4][4] = {[1][2] = 1};
    scene data = {.cave = {4, &cells[0][0], 1, .rays = &(ray){{0.5, y}, {3, 0}}}};
    return ray_as_length(&data, (answer){0, 0, left});
}

TEST(a_ray_that_stops_early_or_late_or_hits_nothing_measures_more) {
    assert_exact(length_for_ray(1.25, 0.5F), 0.25);
    assert_exact(length_for_ray(1.25, 0.625F), 0.25 + 0.375);
    assert_exact(length_for_ray(1.25, 0.4375F), 0.25 + 0.1875);
    assert_exact(length_for_ray(0.875, 0.5F), 0.125);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_measures_its_depth_and_a_false_one_its_distance),
        cmocka_unit_test(a_cast_that_stops_early_late_or_beyond_measures_more),
        cmocka_unit_test(a_turning_cast_is_measured_where_it_stops_and_where_it_ends),
        cmocka_unit_test(a_false_hit_measures_what_it_missed_by),
        cmocka_unit_test(a_ray_that_stops_early_or_late_or_hits_nothing_measures_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
