// Checks the library's deterministic trigonometry against the C library's long double functions.
#include "common/random.h"
#include "support/check.h"

#include <float.h>

static const double pi = 3.141592653589793;

TEST(turns_agree_with_libm) {
    rng random = {1};
    for (size_t i = case_count(200000); i > 0; i--) {
        double angle = ldexp(random_between(&random, -1, 1), random_int(&random, -30, 49));
        abut_vec turn = abut_turn(angle);
        // abut_turn() takes the nearest double to a multiple of a right angle as that exact
        // multiple, so it may differ from libm by the rounding of the angle.
        double slack = turn.x == 0 || turn.y == 0 ? DBL_EPSILON * fabs(angle) : 0;
        assert_vec_near(turn, (double)cosl(angle), (double)sinl(angle), 2 * DBL_EPSILON + slack);
        assert_vec(abut_turn(-angle), turn.x, -turn.y);
    }
}

TEST(quarter_turns_are_exact) {
    const abut_vec axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = -1000; i <= 1000; i++) {
        abut_vec axis = axes[(i + 1000) % 4];
        assert_vec(abut_turn(i * (pi / 2)), axis.x, axis.y);
    }
    assert_exact(abut_angle(V(3, 0)), 0);
    assert_exact(abut_angle(V(3, 3)), pi / 4);
    assert_exact(abut_angle(V(0, 3)), pi / 2);
    assert_exact(abut_angle(V(-3, 0)), pi);
    assert_exact(abut_angle(V(0, -3)), -pi / 2);
    assert_exact(abut_angle(V(0, 0)), 0);
}

TEST(angles_agree_with_libm) {
    rng random = {2};
    for (size_t i = case_count(200000); i > 0; i--) {
        int scale = random_int(&random, -900, 900), skew = i % 2 ? random_int(&random, -60, 60) : 0;
        double x = ldexp(random_between(&random, -1, 1), scale);
        double y = ldexp(random_between(&random, -1, 1), scale + skew);
        double want = (double)atan2l(y, x);
        assert_near(abut_angle(V(x, y)), want, 4 * DBL_EPSILON * fabs(want));
    }
}

TEST(bad_numbers_give_nan) {
    const double bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_true(isnan(abut_turn(bad[i]).x) && isnan(abut_turn(bad[i]).y));
        assert_true(isnan(abut_angle(V(bad[i], 1))) && isnan(abut_angle(V(1, bad[i]))));
    }
    assert_true(isnan(abut_turn(2e15).x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_agree_with_libm),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(angles_agree_with_libm),
        cmocka_unit_test(bad_numbers_give_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
