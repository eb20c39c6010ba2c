// Tests the shape constructors: the shapes that they make, their errors and their memory.
#include "common/counting_allocator.h"
#include "support/check.h"

#include <string.h>

static const abut_pose no_pose = {.mirror = false};

static abut_shape regular_polygon(size_t sides, double radius, double angle) {
    abut_vec points[64];
    for (size_t i = 0; i < sides; i++) {
        points[i] = abut_pose_apply(
            abut_at_angle(0, 0, angle + 6.283185307179586 * (double)i / (double)sides),
            V(radius, 0));
    }
    return abut_polygon(points, sides, NULL, NULL);
}

static void assert_core(const abut_shape *shape, size_t count, double radius, abut_bounds bounds) {
    assert_ok(shape->status);
    assert_int_equal(abut_shape_piece_count(shape), 1);
    assert_int_equal(abut_shape_piece(shape, 0).count, count);
    assert_exact(abut_shape_piece(shape, 0).radius, radius);
    assert_vec(abut_shape_bounds(shape, no_pose).min, bounds.min.x, bounds.min.y);
    assert_vec(abut_shape_bounds(shape, no_pose).max, bounds.max.x, bounds.max.y);
}

static void assert_refused(abut_shape shape, const abut_error *error, abut_status status,
                           const char *words) {
    assert_int_equal(shape.status, status);
    assert_int_equal(error->status, status);
    if (!strstr(error->message, words)) {
        fail_msg("\"%s\" does not say \"%s\"", error->message, words);
    }
    assert_int_equal(abut_overlap(&shape, no_pose, &shape, no_pose).status, status);
}

TEST(primitives_are_a_core_and_a_radius) {
    abut_shape box = abut_box(4, 6), flat = abut_rect(1, 2, 3, 0), upright = abut_pill(4, 10);
    abut_shape lying = abut_pill(10, 4), ball = abut_pill(4, 4), soft = abut_rounded_box(10, 8, 1);
    assert_core(&box, 4, 0, (abut_bounds){{-2, -3}, {2, 3}});
    assert_core(&flat, 2, 0, (abut_bounds){{1, 2}, {4, 2}});
    assert_core(&upright, 2, 2, (abut_bounds){{-2, -5}, {2, 5}});
    assert_core(&lying, 2, 2, (abut_bounds){{-5, -2}, {5, 2}});
    assert_core(&ball, 1, 2, (abut_bounds){{-2, -2}, {2, 2}});
    assert_core(&soft, 4, 1, (abut_bounds){{-5, -4}, {5, 4}});
}

TEST(bad_primitives_say_why) {
    assert_int_equal(abut_circle(-1).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_circle(NAN).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_box(1, -1).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_pill(NAN, 1).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_rect(INFINITY, 0, 1, 1).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_segment(V(0, 0), V(2e15, 0)).status, ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_rounded_box(4, 10, 3).status, ABUT_BAD_ARGUMENT);
}

TEST(a_hull_drops_inner_repeated_and_collinear_points) {
    const abut_vec points[] = {{2, 2}, {0, 0}, {4, 4}, {2, 0}, {4, 0}, {0, 4}, {4, 4}, {0, 1}};
    abut_shape hull = abut_hull(points, COUNT(points), &(abut_shape_desc){.radius = 1}, NULL);
    assert_core(&hull, 4, 1, (abut_bounds){{-1, -1}, {5, 5}});
    abut_shape line = abut_hull(points, 3, NULL, NULL);
    assert_core(&line, 2, 0, (abut_bounds){{0, 0}, {4, 4}});
}

TEST(errors_name_the_cause_and_the_place) {
    abut_error error;
    const abut_vec good[] = {{0, 0}, {4, 0}, {0, 4}}, bad[] = {{0, 0}, {4, NAN}, {0, 4}};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    const abut_shape parts[] = {abut_circle(1), abut_circle(-1)};
    assert_refused(abut_hull(bad, 3, NULL, &error), &error, ABUT_NOT_FINITE, "vertex 1");
    assert_refused(abut_chain(good, 0, NULL, &error), &error, ABUT_NO_VERTICES, "no vertices");
    assert_refused(abut_polygon(good, 3, &(abut_shape_desc){.radius = -1}, &error), &error,
                   ABUT_NEGATIVE_SIZE, "radius");
    assert_refused(abut_mesh(good, 3, indices, 6, NULL, &error), &error, ABUT_BAD_INDEX,
                   "index 5, of triangle 1, is 3");
    assert_refused(abut_mesh(good, 3, indices, 4, NULL, &error), &error, ABUT_BAD_ARGUMENT,
                   "4 indices");
    assert_refused(abut_compound(parts, NULL, 2, NULL, &error), &error, ABUT_NEGATIVE_SIZE,
                   "part 1");
    assert_refused(abut_compound(parts, NULL, 0, NULL, &error), &error, ABUT_NO_VERTICES,
                   "no parts");
    assert_refused(abut_minkowski_sum(parts, no_pose, parts + 1, no_pose, NULL, &error), &error,
                   ABUT_NEGATIVE_SIZE, "b: ");
    // The array has only three vertices, so the count must be refused before any vertex is read.
    assert_refused(abut_polygon(good, ABUT_MAX_VERTICES + 1, NULL, &error), &error, ABUT_OVER_LIMIT,
                   "1048576");
}

TEST(hits_name_the_part) {
    const abut_shape parts[] = {abut_box(8, 12), abut_circle(3)};
    const abut_pose poses[] = {no_pose, abut_at(0, -9)};
    abut_shape hero = abut_compound(parts, poses, 2, NULL, NULL);
    assert_int_equal(abut_ray(V(-20, -9), V(40, 0), &hero, no_pose).part_b, 1);
    assert_int_equal(abut_ray(V(-20, 2), V(40, 0), &hero, no_pose).part_b, 0);
    abut_shape_release(&hero);

    const abut_vec points[] = {{0, 0}, {10, 0}, {10, 0}, {20, 5}};
    abut_shape ground = abut_chain(points, COUNT(points), NULL, NULL);
    assert_int_equal(abut_ray(V(15, -9), V(0, 40), &ground, no_pose).part_b, 2);
    abut_shape_release(&ground);
}

TEST(a_copy_has_its_pose_built_in) {
    abut_shape sword = abut_rect(2, -1, 10, 2);
    abut_shape left = abut_shape_copy(&sword, (abut_pose){.at = {100, 0}, .mirror = true},
                                      &(abut_shape_desc){.radius = 1}, NULL);
    assert_core(&left, 4, 1, (abut_bounds){{87, -2}, {99, 2}});
}

TEST(minkowski_sums_are_shapes) {
    abut_shape box = abut_box(4, 6), ball = abut_circle(2);
    abut_shape rounded = abut_minkowski_sum(&box, abut_at(10, 0), &ball, abut_at(0, 5), NULL, NULL);
    assert_core(&rounded, 4, 2, (abut_bounds){{6, 0}, {14, 10}});

    abut_shape upright = abut_pill(2, 10), lying = abut_pill(8, 4);
    rounded = abut_minkowski_sum(&upright, no_pose, &lying, no_pose, NULL, NULL);
    assert_core(&rounded, 4, 3, (abut_bounds){{-5, -7}, {5, 7}});

    abut_shape hexagon = regular_polygon(6, 3, 0.1), pentagon = regular_polygon(5, 2, 0);
    abut_shape sum = abut_minkowski_sum(&hexagon, no_pose, &pentagon, no_pose, NULL, NULL);
    assert_int_equal(abut_shape_piece(&sum, 0).count, 11);
    abut_shape_release(&sum);

    // Parallel edges merge into one, even when rotating them has added rounding errors.
    sum = abut_minkowski_sum(&box, abut_at_angle(0, 0, 0.3), &box, abut_at_angle(7, 1, 0.3), NULL,
                             NULL);
    assert_int_equal(abut_shape_piece(&sum, 0).count, 4);
    assert_near(abut_shape_area(&sum), 96, 1e-12);
}

TEST(a_difference_is_a_minus_b) {
    abut_shape a = abut_rect(0, 0, 4, 4), b = abut_rect(10, 1, 2, 1);
    abut_shape difference = abut_minkowski_difference(&a, no_pose, &b, no_pose, NULL, NULL);
    assert_core(&difference, 4, 0, (abut_bounds){{-12, -2}, {-6, 3}});
}

// Builds a shape that needs allocation, with the constructor that `kind` selects.
static abut_shape build_large(int kind, const abut_shape_desc *desc, abut_error *error) {
    enum { POINTS = 300 };
    abut_vec points[POINTS];
    uint32_t indices[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        points[i] = V(i, (double)i * i);
        indices[i] = i;
    }
    abut_shape parts[] = {abut_box(1, 2), abut_circle(1)};
    switch (kind) {
    case 0:
        return abut_hull(points, POINTS, desc, error);
    case 1:
        return abut_chain(points, POINTS, desc, error);
    case 2:
        return abut_mesh(points, POINTS, indices, POINTS, desc, error);
    case 3:
        return abut_compound(parts, NULL, 2, desc, error);
    default:
        parts[1] = abut_hull(points, POINTS, NULL, NULL);
        abut_shape sum = abut_minkowski_sum(parts, no_pose, parts + 1, no_pose, desc, error);
        abut_shape_release(parts + 1);
        return sum;
    }
}

TEST(each_allocation_may_fail) {
    for (int kind = 0; kind < 5; kind++) {
        size_t failures = 0;
        for (bool built = false; !built; failures++) {
            allocation_count count = {.fail_at = failures + 1};
            abut_error error;
            abut_shape shape = build_large(
                kind, &(abut_shape_desc){.allocator = counting_allocator(&count)}, &error);
            built = shape.status == ABUT_OK;
            if (!built) {
                assert_refused(shape, &error, ABUT_OUT_OF_MEMORY, "memory");
            }
            abut_shape_release(&shape);
            assert_int_equal(count.live_bytes, 0);
        }
        assert_true(failures > 1);
    }
}

TEST(a_shape_lives_until_its_last_release) {
    allocation_count count = {0};
    abut_shape first =
        build_large(1, &(abut_shape_desc){.allocator = counting_allocator(&count)}, NULL);
    abut_shape second = abut_shape_retain(&first);
    abut_shape_release(&first);
    abut_shape_release(&first);
    assert_int_equal(abut_contains(&first, no_pose, V(2, 4)).status, ABUT_NO_VERTICES);
    assert_true(abut_contains(&second, no_pose, V(2, 4)).hit);
    abut_shape_release(&second);
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_are_a_core_and_a_radius),
        cmocka_unit_test(bad_primitives_say_why),
        cmocka_unit_test(a_hull_drops_inner_repeated_and_collinear_points),
        cmocka_unit_test(errors_name_the_cause_and_the_place),
        cmocka_unit_test(hits_name_the_part),
        cmocka_unit_test(a_copy_has_its_pose_built_in),
        cmocka_unit_test(minkowski_sums_are_shapes),
        cmocka_unit_test(a_difference_is_a_minus_b),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_shape_lives_until_its_last_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
