// The first promises of base.h, shape.h, narrow.h and broad.h, with worked answers.
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static const abut_pose origin = {.at = {0, 0}};
static const double pi = 3.141592653589793, tiny = 1e-9;

TEST(the_basics) {
    assert_non_null(strchr(abut_version(), '.'));
    assert_string_not_equal(abut_status_text(ABUT_OK), abut_status_text(ABUT_BAD_DATA));
    assert_true(abut_simd_available(ABUT_SIMD_SCALAR) && abut_simd_available(abut_simd_best()));
    assert_string_equal(abut_simd_name(ABUT_SIMD_AVX2), "avx2");
    assert_vec(abut_turn(pi / 2), 0, 1);
    assert_near(abut_angle(V(1, 1)), pi / 4, tiny);
    assert_vec(abut_pose_apply(abut_at(10, 20), V(1, 2)), 11, 22);
    abut_pose pose = abut_at_angle(10, 20, pi / 2);
    pose.mirror = true;
    assert_vec(abut_pose_apply(pose, V(1, 2)), 8, 19);
}

static void assert_area(abut_shape shape, double area) {
    assert_ok(shape.status);
    assert_near(abut_shape_area(&shape), area, tiny);
    abut_shape_release(&shape);
}

TEST(builders) {
    assert_area(abut_point(), 0);
    assert_area(abut_segment(V(0, 0), V(3, 4)), 0);
    assert_area(abut_circle(2), 4 * pi);
    assert_area(abut_rounded_box(4, 6, 1), 20 + pi);
    assert_area(abut_pill(2, 6), 8 + pi);
    assert_area(abut_capsule(V(0, 0), V(3, 4), 1), 10 + pi);
    const abut_vec ell[] = {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};
    assert_area(abut_polygon(ell, 6, NULL, NULL), 12);
    assert_area(abut_hull(ell, 6, NULL, NULL), 14);
    assert_area(abut_chain(ell, 6, NULL, NULL), 0);
    assert_area(abut_mesh(ell, 6, (uint32_t[]){0, 1, 5}, 3, NULL, NULL), 8);
    const abut_vec frame[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 1}, {3, 1}, {3, 3}, {1, 3}};
    assert_area(abut_outline(frame, (size_t[]){4, 4}, 2, NULL, NULL), 12);
    const abut_shape boxes[] = {abut_box(2, 2), abut_rect(0, 0, 2, 2)};
    assert_area(abut_compound(boxes, NULL, 2, NULL, NULL), 7);
    assert_area(abut_shape_copy(boxes, origin, &(abut_shape_desc){.radius = 1}, NULL), 12 + pi);
    abut_shape sum = abut_minkowski_sum(boxes, origin, boxes + 1, origin, NULL, NULL);
    abut_shape difference = abut_minkowski_difference(boxes, origin, boxes + 1, origin, NULL, NULL);
    assert_vec(abut_shape_center(&sum, origin), 1, 1);
    assert_vec(abut_shape_center(&difference, origin), -1, -1);
    assert_area(sum, 16);
    assert_area(difference, 16);
}

TEST(a_bad_shape_says_why) {
    abut_error error = {0};
    const abut_vec bow[] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};
    assert_int_equal(abut_polygon(bow, 4, NULL, &error).status, ABUT_SELF_CROSSING);
    assert_true(error.status == ABUT_SELF_CROSSING && error.message[0]);
    abut_shape bad = abut_circle(-1);
    assert_int_equal(abut_contains(&bad, origin, V(0, 0)).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_box(NAN, 1).status, ABUT_NOT_FINITE);
}

static void *allocate(void *context, size_t size) {
    *(size_t *)context += size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    *(size_t *)context -= size;
    free(block);
}

TEST(a_shape_lives_until_its_last_release) {
    size_t held = 0;
    abut_shape_desc desc = {.allocator = {allocate, release, &held}};
    const abut_shape parts[] = {abut_circle(1), abut_circle(1)};
    abut_shape first = abut_compound(parts, (abut_pose[]){origin, abut_at(5, 0)}, 2, &desc, NULL);
    abut_shape second = abut_shape_retain(&first);
    abut_shape_release(&first);
    assert_true(held > 0);
    assert_int_equal(abut_shape_piece_count(&second), 2);
    assert_int_equal(abut_ray(V(9, 0), V(-9, 0), &second, origin).part_b, 1);
    abut_shape_release(&second);
    assert_int_equal(held, 0);
}

TEST(one_shape) {
    abut_shape box = abut_box(6, 8);
    abut_bounds bounds = abut_shape_bounds(&box, abut_at(10, 20));
    assert_vec(bounds.min, 7, 16);
    assert_vec(bounds.max, 13, 24);
    assert_near(abut_shape_bounding_circle(&box, origin).radius, 5, tiny);
    assert_vec(abut_shape_support(&box, origin, V(1, -1)), 3, -4);
    abut_interval shadow = abut_shape_project(&box, abut_at(10, 0), V(2, 0));
    assert_true(shadow.min == 14 && shadow.max == 26);
    abut_piece piece = abut_shape_piece(&box, 0);
    assert_true(piece.count == 4 && piece.radius == 0 && fabs(piece.vertices[0].x) == 3);
}

TEST(two_shapes) {
    abut_shape box = abut_box(4, 4);
    assert_false(abut_overlap(&box, origin, &box, abut_at(4, 0)).hit);
    assert_true(abut_touch(&box, origin, &box, abut_at(4, 0)).hit);
    assert_true(abut_contains(&box, origin, V(2, 2)).hit);
    abut_gap gap = abut_distance(&box, origin, &box, abut_at(7, 8));
    assert_exact(gap.distance, 5);
    assert_vec(gap.point_a, 2, 2);
    assert_vec(gap.point_b, 5, 6);
    abut_contact contact = abut_collide(&box, origin, &box, abut_at(3, 0));
    assert_true(contact.hit && contact.depth == 1 && contact.point_count == 2);
    assert_vec(contact.normal, -1, 0);
    assert_vec(contact.push, -1, 0);
    assert_exact(contact.points[0].x, 1.5);
    abut_hit hit = abut_cast(&box, origin, V(16, 0), &box, abut_at(8, 0));
    assert_true(hit.hit && !hit.inside && hit.t == 0.25);
    assert_vec(hit.normal, -1, 0);
    assert_exact(abut_cast_moving(&box, origin, V(4, 0), &box, abut_at(8, 0), V(-4, 0)).t, 0.5);
    assert_vec(abut_ray(V(1, -10), V(0, 16), &box, origin).point, 1, -2);

    const abut_shape_pair pairs[] = {{&box, &box, origin, abut_at(0, 1)},
                                     {&box, &box, origin, abut_at(9, 0)}};
    abut_verdict verdicts[2];
    abut_contact contacts[2];
    assert_ok(abut_overlap_batch(pairs, 2, verdicts, NULL));
    assert_true(verdicts[0].hit && !verdicts[1].hit);
    assert_ok(abut_collide_batch(pairs, 2, contacts, &(abut_batch_desc){.simd = ABUT_SIMD_SCALAR}));
    assert_vec(contacts[0].push, 0, -3);
}

TEST(many_bounds) {
    const abut_bounds bounds[] = {{{0, 0}, {2, 2}}, {{9, 9}, {10, 10}}, {{2, 0}, {4, 2}}};
    abut_broad_desc desc = {.kind = ABUT_BROAD_GRID, .cell_size = 4};
    assert_ok(abut_tasks_create(&desc.tasks, 2, NULL, NULL));
    abut_broad *broad = abut_broad_create(&desc, NULL);
    assert_ok(abut_broad_update(broad, bounds, 3, NULL));
    size_t count = 0;
    const abut_pair *pairs = abut_broad_pairs(broad, &count);
    assert_true(count == 1 && pairs->a == 0 && pairs->b == 2);
    uint32_t first = 0;
    abut_listed listed = abut_broad_query(broad, (abut_bounds){{3, 0}, {9, 9}}, &first, 1);
    assert_true(listed.count == 1 && listed.dropped == 1 && first == 1);
    abut_broad_destroy(broad);
    abut_tasks_destroy(&desc.tasks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_basics),
        cmocka_unit_test(builders),
        cmocka_unit_test(a_bad_shape_says_why),
        cmocka_unit_test(a_shape_lives_until_its_last_release),
        cmocka_unit_test(one_shape),
        cmocka_unit_test(two_shapes),
        cmocka_unit_test(many_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
