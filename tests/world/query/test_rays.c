// Rays through crowds that are large enough to use trees, compared with brute-force casts of a
// point.
#include "world/crowd.h"

#include <math.h>

enum { BODIES = 1500, RAYS = 1500 };

typedef struct setting {
    double unit, side; // The size of a body, and the crowd's width in such units.
    abut_vec corner;
} setting;

static abut_vec random_place(rng *random, const setting *where) {
    double x = random_between(random, 0, where->side), y = random_between(random, 0, where->side);
    return V(where->corner.x + x * where->unit, where->corner.y + y * where->unit);
}

// Some deltas lie on an axis or very nearly so, and their lengths range from 1e-4 to 1e6 units.
static abut_vec random_delta(rng *random, double unit) {
    const double slopes[] = {0, 1e-30, 1e-9, 1, 1, 1}, lengths[] = {1e-4, 3, 30, 30, 1e6};
    double length = unit * lengths[random_int(random, 0, COUNT(lengths) - 1)];
    double along = length * random_between(random, -1, 1);
    double aside = length * random_between(random, -1, 1);
    aside *= slopes[random_int(random, 0, COUNT(slopes) - 1)];
    return random_int(random, 0, 1) ? V(along, aside) : V(aside, along);
}

static void add_to_both(abut_world *worlds[2], rng *random, const setting *where, abut_body *body) {
    abut_shape shape = random_shape(random, where->unit);
    abut_vec at = random_place(random, where);
    double angle = random_int(random, 0, 2) ? random_between(random, -3, 3) : 0;
    abut_body_desc desc = {.shape = &shape, .pose = abut_at_angle(at.x, at.y, angle)};
    desc.pose.mirror = random_int(random, 0, 1);
    *body = abut_world_add(worlds[0], &desc, NULL);
    assert_true(*body != 0 && abut_world_add(worlds[1], &desc, NULL) == *body);
    abut_shape_release(&shape);
}

// Returns how many rays hit from outside.
static int compare_rays(const setting *where) {
    rng random = {4};
    abut_world *worlds[] = {
        abut_world_create(NULL, NULL),
        abut_world_create(&(abut_world_desc){.broad = ABUT_BROAD_BRUTE_FORCE}, NULL)};
    abut_body bodies[BODIES];
    for (size_t i = 0; i < BODIES; i++) {
        add_to_both(worlds, &random, where, &bodies[i]);
    }
    abut_shape point = abut_point();
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        // Replacing a body leaves a stale entry in the largest tree, and adds to the smaller trees.
        abut_body *body = &bodies[random_int(&random, 0, BODIES - 1)];
        assert_ok(abut_world_remove(worlds[0], *body, NULL));
        assert_ok(abut_world_remove(worlds[1], *body, NULL));
        abut_vec from = random_place(&random, where), delta = random_delta(&random, where->unit);
        abut_world_hit got = abut_world_ray(worlds[0], from, delta, NULL);
        abut_world_hit want =
            abut_world_cast(worlds[1], &point, (abut_pose){.at = from}, delta, NULL);
        assert_ok(got.status);
        assert_int_equal(got.hit, want.hit);
        assert_int_equal(got.inside, want.inside);
        assert_int_equal(abut_world_ray_any(worlds[0], from, delta, NULL).hit, want.hit);
        assert_exact(got.t, want.t);
        if (got.hit && !got.inside) {
            assert_int_equal(got.found.body, want.found.body);
            assert_vec(got.normal, want.normal.x, want.normal.y);
            assert_vec(got.point, want.point.x, want.point.y);
            hits++;
        }
        add_to_both(worlds, &random, where, body);
    }
    abut_world_destroy(worlds[0]);
    abut_world_destroy(worlds[1]);
    return hits;
}

TEST(a_ray_is_the_cast_of_a_point_at_any_scale) {
    const setting settings[] = {{1, 150, {-75, -75}},
                                {1, 60, {0, 0}},
                                {1, 150, {1e8, -1e8}},
                                {1e-6, 150, {0, 0}},
                                {100, 1000, {0, 0}}};
    for (size_t i = 0; i < COUNT(settings); i++) {
        assert_true(compare_rays(&settings[i]) > RAYS / 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_is_the_cast_of_a_point_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
