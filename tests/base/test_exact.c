// Checks the exact orientation test and the exact products against 128-bit integer arithmetic.
#include "base/exact.h"
#include "common/random.h"
#include "support/check.h"

__extension__ typedef __int128 int128;

// A whole number of either sign, with a magnitude of up to 2^bits.
static double random_whole_number(rng *random, int bits) {
    double value = (double)(random_bits(random) >> (64 - bits));
    return random_int(random, 0, 1) ? value : -value;
}

static abut_vec random_whole_vec(rng *random, int bits) {
    double x = random_whole_number(random, bits);
    return V(x, random_whole_number(random, bits));
}

static abut_vec times_power_of_two(abut_vec v, int power) {
    return V(ldexp(v.x, power), ldexp(v.y, power));
}

TEST(orientation_is_exact_for_points_all_but_in_line) {
    rng random = {3};
    size_t seen[3] = {0};
    for (size_t i = case_count(300000); i > 0; i--) {
        abut_vec a = random_whole_vec(&random, random_int(&random, 1, 60));
        abut_vec b = random_whole_vec(&random, random_int(&random, 1, 60));
        double fraction = i % 2 ? random_between(&random, -2, 2) : random_int(&random, -2, 2);
        abut_vec c = V(round(a.x + fraction * (b.x - a.x)), round(a.y + fraction * (b.y - a.y)));
        int128 cross = ((int128)b.x - (int128)a.x) * ((int128)c.y - (int128)a.y) -
                       ((int128)b.y - (int128)a.y) * ((int128)c.x - (int128)a.x);
        int want = (cross > 0) - (cross < 0), power = random_int(&random, -150, 0);
        assert_int_equal(ab_orient(times_power_of_two(a, power), times_power_of_two(b, power),
                                   times_power_of_two(c, power)),
                         want);
        assert_int_equal(ab_orient(c, b, a), -want);
        seen[want + 1]++;
    }
    assert_true(seen[0] > 0 && seen[1] > 0 && seen[2] > 0);
}

TEST(products_are_exact) {
    rng random = {4};
    for (size_t i = case_count(300000); i > 0; i--) {
        abut_vec v = random_whole_vec(&random, random_int(&random, 1, 52));
        ab_exact product = ab_exact_product(v.x, v.y);
        assert_true((int128)product.rounded + (int128)product.error == (int128)v.x * (int128)v.y);
        double step = random_int(&random, -2, 2), near = v.x + random_int(&random, -2, 2);
        assert_int_equal(ab_product_less(v.x, near, v.x + step, near - step),
                         (int128)v.x * (int128)near < (int128)(v.x + step) * (int128)(near - step));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orientation_is_exact_for_points_all_but_in_line),
        cmocka_unit_test(products_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
