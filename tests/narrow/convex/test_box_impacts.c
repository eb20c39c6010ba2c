// The closed form for a cast of one axis-aligned core at another, checked against the general ray
// cast at their Minkowski boundary.
#include "common/random.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/convex/time_of_impact.h"
#include "shape/shape.h"
#include "support/check.h"

// Half of the numbers are multiples of 1/4, so that many casts run along a face or through a
// corner.
static double random_number(rng *random, double low, double high) {
    double number = random_between(random, low, high);
    return random_int(random, 0, 1) ? number : floor(4 * number) / 4;
}

static abut_shape random_core(rng *random, double unit) {
    double sizes[3];
    for (size_t i = 0; i < COUNT(sizes); i++) {
        sizes[i] = random_int(random, 0, 2) ? unit * random_number(random, 0.25, 2) : 0;
    }
    abut_vec corner = V(unit * random_int(random, -1, 0), unit * random_int(random, -1, 0));
    return ab_shape_from_bounds((abut_bounds){corner, vec_add(corner, V(sizes[0], sizes[1]))},
                                sizes[2] / 2);
}

static abut_pose random_pose(rng *random, double unit, double far) {
    const abut_vec turns[] = {{0, 0}, {0, 0}, {0, 0}, {0, 1}, {-1, 0}};
    abut_pose pose = {.turn = turns[random_int(random, 0, COUNT(turns) - 1)]};
    pose.at.x = far + unit * random_number(random, -3, 3);
    pose.at.y = unit * random_number(random, -3, 3) - far;
    pose.mirror = random_int(random, 0, 4) == 0;
    return pose;
}

// Asserts that both methods give the same impact, and returns whether there is one.
static bool compare_impacts(ab_convex a, abut_vec delta, ab_convex b) {
    ab_impact got = {0}, want = {0};
    bool hit = ab_find_impact(&a, delta, &b, &got);
    abut_bounds boundary = boundary_bounds(a.core, b.core, vec_sub(b.at, a.at));
    bool is_near = bounds_meet(
        bounds_grown(bounds_swept(bounds_at(V(0, 0)), delta), a.radius + b.radius), boundary);
    assert_int_equal(hit, is_near && ab_impact_by_boundary(&a, delta, &b, &want));
    if (hit) {
        assert_exact(got.t, want.t);
        assert_vec(got.normal, want.normal.x, want.normal.y);
        assert_vec(got.other_normal, want.other_normal.x, want.other_normal.y);
        assert_vec(got.on_a, want.on_a.x, want.on_a.y);
        assert_true(got.corner == want.corner && got.graze == want.graze &&
                    got.curved == want.curved);
    }
    return hit;
}

TEST(boxes_meet_where_their_minkowski_boundary_says) {
    const double units[] = {1, 1, 0.1, 1e-7, 1e5}, places[] = {0, 0, 100, 1e8};
    rng random = {41};
    size_t count = case_count(60000), hits = 0;
    for (size_t i = 0; i < count; i++) {
        double unit = units[i % COUNT(units)], far = unit * places[i % COUNT(places)];
        abut_shape shape_a = random_core(&random, unit), shape_b = random_core(&random, unit);
        abut_pose pose_a = random_pose(&random, unit, far),
                  pose_b = random_pose(&random, unit, far);
        // A turned shape has no closed form, so it tests the quick rejections instead.
        pose_b.turn = i % 7 == 0 ? V(0.6, -0.8) : pose_b.turn;
        ab_convex a = ab_shape_piece(&shape_a, &pose_a, 0),
                  b = ab_shape_piece(&shape_b, &pose_b, 0);
        abut_vec delta = {.x = unit * random_number(&random, -6, 6)};
        delta.y = random_int(&random, 0, 4) ? unit * random_number(&random, -6, 6) : 0;
        if (!is_standstill(delta) && !ab_convex_overlap(&a, &b)) {
            hits += compare_impacts(a, delta, b);
        }
    }
    assert_true(hits > count / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_meet_where_their_minkowski_boundary_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
