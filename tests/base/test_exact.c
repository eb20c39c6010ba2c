// The exact predicates against 128-bit integers.
#include "base/exact.h"
#include "common/random.h"
#include "support/check.h"

__extension__ typedef __int128 wide;

// Of either sign, and below 2^bits.
static double whole_number(rng *random, int bits) {
    double value = (double)(random_bits(random) >> (64 - bits));
    return random_int(random, 0, 1) ? value : -value;
}

static abut_vec whole_vec(rng *random, int bits) {
    double x = whole_number(random, bits);
    return V(x, whole_number(random, bits));
}

static abut_vec scaled(abut_vec v, int power) { return V(ldexp(v.x, power), ldexp(v.y, power)); }

TEST(orientation_is_exact_for_points_all_but_in_line) {
    rng random = {3};
    size_t seen[3] = {0};
    for (size_t i = case_count(300000); i > 0; i--) {
        abut_vec a = whole_vec(&random, random_int(&random, 1, 60));
        abut_vec b = whole_vec(&random, random_int(&random, 1, 60));
        double share = i % 2 ? random_between(&random, -2, 2) : random_int(&random, -2, 2);
        abut_vec c = V(round(a.x + share * (b.x - a.x)), round(a.y + share * (b.y - a.y)));
        wide cross = ((wide)b.x - (wide)a.x) * ((wide)c.y - (wide)a.y) -
                     ((wide)b.y - (wide)a.y) * ((wide)c.x - (wide)a.x);
        int want = (cross > 0) - (cross < 0), power = random_int(&random, -150, 0);
        assert_int_equal(ab_orient(scaled(a, power), scaled(b, power), scaled(c, power)), want);
        assert_int_equal(ab_orient(c, b, a), -want);
        seen[want + 1]++;
    }
    assert_true(seen[0] > 0 && seen[1] > 0 && seen[2] > 0);
}

TEST(products_are_exact) {
    rng random = {4};
    for (size_t i = case_count(300000); i > 0; i--) {
        abut_vec v = whole_vec(&random, random_int(&random, 1, 52));
        ab_exact product = ab_exact_product(v.x, v.y);
        assert_true((wide)product.rounded + (wide)product.error == (wide)v.x * (wide)v.y);
        double step = random_int(&random, -2, 2), near = v.x + random_int(&random, -2, 2);
        assert_int_equal(ab_product_less(v.x, near, v.x + step, near - step),
                         (wide)v.x * (wide)near < (wide)(v.x + step) * (wide)(near - step));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orientation_is_exact_for_points_all_but_in_line),
        cmocka_unit_test(products_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
