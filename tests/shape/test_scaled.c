// Tests abut_shape_scaled(), by the bounds and the area of its results.
#include "support/check.h"

#define PI 3.14159265358979323846

static void assert_scales(abut_shape shape, abut_vec scale, abut_bounds bounds, double area) {
    abut_error error = {0};
    abut_shape scaled = abut_shape_scaled(&shape, scale, NULL, &error);
    assert_ok(error.status);
    abut_bounds found = abut_shape_bounds(&scaled, abut_at(0, 0));
    assert_vec_near(found.min, bounds.min.x, bounds.min.y, 1e-12);
    assert_vec_near(found.max, bounds.max.x, bounds.max.y, 1e-12);
    assert_near(abut_shape_area(&scaled), area, 1e-9);
    abut_shape_release(&scaled);
    abut_shape_release(&shape);
}

TEST(straight_edges_scale_exactly_and_mirror) {
    const abut_vec ell[] = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 3}, {0, 3}};
    assert_scales(abut_rect(1, 2, 3, 4), V(2, 0.5), (abut_bounds){{2, 1}, {8, 3}}, 12);
    assert_scales(abut_polygon(ell, COUNT(ell), NULL, NULL), V(-2, 3),
                  (abut_bounds){{-8, 0}, {0, 9}}, 36);
    assert_scales(abut_segment(V(1, 1), V(2, 3)), V(3, -1), (abut_bounds){{3, -3}, {6, -1}}, 0);
}

TEST(round_parts_stay_round_and_fill_the_scaled_bounds) {
    assert_scales(abut_circle(2), V(3, 3), (abut_bounds){{-6, -6}, {6, 6}}, 36 * PI);
    assert_scales(abut_circle(2), V(1, 3), (abut_bounds){{-2, -6}, {2, 6}}, 4 * PI + 4 * 8);
    assert_scales(abut_pill(4, 10), V(2, 1), (abut_bounds){{-4, -5}, {4, 5}}, 80 - (4 - PI) * 4);
}

TEST(a_bad_factor_is_an_error) {
    abut_shape box = abut_box(2, 2);
    const abut_vec scales[] = {{NAN, 1}, {1, INFINITY}, {1e16, 1}};
    for (size_t i = 0; i < COUNT(scales); i++) {
        abut_error error = {0};
        abut_shape_scaled(&box, scales[i], NULL, &error);
        assert_true(error.status != ABUT_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_edges_scale_exactly_and_mirror),
        cmocka_unit_test(round_parts_stay_round_and_fill_the_scaled_bounds),
        cmocka_unit_test(a_bad_factor_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
