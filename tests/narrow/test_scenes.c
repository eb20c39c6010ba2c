// Small scenes with worked answers: the faults that collision code is known for, and bad input.
#include "common/counting_allocator.h"
#include "support/check.h"

#define HOME abut_at(0, 0)

TEST(a_fast_box_does_not_tunnel) {
    abut_shape box = abut_rect(0, 0, 2, 2), wall = abut_rect(500, -50, 1, 100);
    abut_hit hit = abut_cast(&box, HOME, V(1000, 0), &wall, HOME);
    assert_true(hit.hit && !hit.inside);
    assert_exact(hit.t, 0.498);
    assert_vec(hit.normal, -1, 0);
}

TEST(a_shape_inside_another_is_pushed_all_the_way_out) {
    abut_shape room = abut_rect(0, 0, 10, 10), box = abut_rect(2, 4, 2, 2), ball = abut_circle(1);
    assert_vec(abut_collide(&box, HOME, &room, HOME).push, -4, 0);
    assert_vec(abut_collide(&ball, abut_at(3, 5), &room, HOME).push, -4, 0);
    assert_vec(abut_collide(&room, HOME, &box, HOME).push, 4, 0);
}

TEST(a_touch_is_no_hit) {
    abut_shape box = abut_rect(0, 0, 8, 8), block = abut_rect(8, -8, 16, 16);
    assert_false(abut_cast(&box, abut_at(0, 8), V(-3, -5), &block, HOME).hit);
    assert_false(abut_overlap(&box, abut_at(0, 8), &block, HOME).hit);
    assert_true(abut_touch(&box, abut_at(0, 8), &block, HOME).hit);
}

TEST(a_box_with_no_area_is_a_segment) {
    abut_shape flat = abut_rect(100, 100, 10, 0), ball = abut_circle(5);
    assert_near(abut_distance(&ball, HOME, &flat, HOME).distance, 100 * sqrt(2) - 5, 1e-12);
    abut_contact contact = abut_collide(&ball, abut_at(105, 97), &flat, HOME);
    assert_exact(contact.depth, 2);
    assert_vec(contact.normal, 0, -1);
}

TEST(winding_does_not_matter) {
    const abut_vec corners[] = {{0, 0}, {4, 0}, {0, 3}};
    abut_shape ball = abut_circle(1);
    for (int order = 0; order < 6; order++) {
        int step = 1 + order / 3;
        abut_vec points[] = {corners[order % 3], corners[(order + step) % 3],
                             corners[(order + 2 * step) % 3]};
        abut_shape triangle = abut_polygon(points, 3, NULL, NULL);
        assert_near(abut_distance(&ball, abut_at(4, 3), &triangle, HOME).distance, 1.4, 1e-12);
        abut_contact contact = abut_collide(&ball, abut_at(2.3, 1.9), &triangle, HOME);
        assert_near(contact.depth, 0.5, 1e-12);
        assert_vec_near(contact.normal, 0.6, 0.8, 1e-12);
        abut_shape_release(&triangle);
    }
}

TEST(a_cast_from_inside_is_marked) {
    abut_shape box = abut_rect(0, 0, 16, 16);
    abut_hit hit = abut_ray(V(4, 8), V(20, 0), &box, HOME);
    assert_true(hit.hit && hit.inside);
    assert_exact(hit.t, 0);
}

TEST(a_cast_from_contact_hits_only_inwards) {
    abut_shape box = abut_rect(0, 0, 16, 16), floor = abut_rect(-64, 16, 128, 16);
    assert_false(abut_cast(&box, HOME, V(10, 0), &floor, HOME).hit);
    assert_false(abut_cast(&box, HOME, V(0, -10), &floor, HOME).hit);
    abut_hit hit = abut_cast(&box, HOME, V(0, 10), &floor, HOME);
    assert_true(hit.hit && !hit.inside);
    assert_exact(hit.t, 0);
    assert_vec(hit.normal, 0, -1);
}

TEST(a_floor_of_parts_has_no_seams) {
    abut_shape cells[10], box = abut_rect(0, 0, 16, 16);
    for (int i = 0; i < 10; i++) {
        cells[i] = abut_rect(16 * i, 16, 16, 16);
    }
    abut_shape floor = abut_compound(cells, NULL, 10, NULL, NULL);
    assert_vec(abut_collide(&box, abut_at(0.25, 0.5), &floor, HOME).push, 0, -0.5);
    assert_false(abut_cast(&box, HOME, V(100, 0), &floor, HOME).hit);
    assert_vec(abut_cast(&box, HOME, V(100, 4), &floor, HOME).normal, 0, -1);
    assert_exact(abut_ray(V(32, 0), V(0, 64), &floor, HOME).t, 0.25);
    abut_shape_release(&floor);
}

TEST(an_exact_fit_passes) {
    abut_shape sides[] = {abut_rect(0, 0, 16, 48), abut_rect(32, 0, 16, 48)};
    abut_shape channel = abut_compound(sides, NULL, 2, NULL, NULL);
    abut_shape box = abut_rect(0, 0, 16, 16), wider = abut_rect(0, 0, 16.125, 16);
    assert_false(abut_cast(&box, abut_at(16, -16), V(0, 80), &channel, HOME).hit);
    assert_vec(abut_collide(&box, abut_at(17, 16), &channel, HOME).push, -1, 0);
    abut_hit hit = abut_cast(&wider, abut_at(16, -16), V(0, 80), &channel, HOME);
    assert_true(hit.hit && hit.t == 0 && hit.part_b == 1);
    abut_shape_release(&channel);
}

// Each wall leans out by 1 in 64, so a box that is 2 wide first fits 64 above the wedge's tip.
TEST(a_push_finds_the_mouth_of_a_narrow_wedge) {
    abut_shape walls[2], box = abut_rect(-1, -2, 2, 2);
    for (int i = 0; i < 2; i++) {
        double side = i ? 1 : -1;
        abut_vec points[] = {{0, 0}, {2 * side, -128}, {200 * side, -128}, {200 * side, 0}};
        walls[i] = abut_hull(points, 4, NULL, NULL);
    }
    abut_shape wedge = abut_compound(walls, NULL, 2, NULL, NULL);
    for (int i = 0; i < 40; i++) {
        abut_pose pose = abut_at_angle(i % 2 ? 1e9 : 0, 0, i);
        abut_pose start = pose;
        start.at = abut_pose_apply(pose, V(0, -60));
        assert_near(abut_collide(&box, start, &wedge, pose).depth, 4, 400 * 1e-5);
    }
    abut_shape_release(&wedge);
}

static void assert_refused(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                           abut_pose pose_b, abut_status want) {
    abut_verdict verdict = abut_overlap(a, pose_a, b, pose_b);
    abut_contact contact = abut_collide(a, pose_a, b, pose_b);
    abut_hit hit = abut_cast(a, pose_a, V(1, 0), b, pose_b);
    assert_true(verdict.status == want && !verdict.hit);
    assert_true(contact.status == want && !contact.hit && contact.depth == 0);
    assert_true(hit.status == want && !hit.hit && hit.t == 0);
    assert_int_equal(abut_touch(a, pose_a, b, pose_b).status, want);
    assert_int_equal(abut_distance(a, pose_a, b, pose_b).status, want);
    assert_int_equal(abut_cast_moving(a, pose_a, V(1, 0), b, pose_b, V(0, 1)).status, want);
}

static void assert_refused_anywhere(const abut_shape *shape, abut_pose pose, abut_status want) {
    const abut_shape others[] = {abut_circle(1), abut_box(2, 2), abut_segment(V(0, 0), V(1, 2))};
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_refused(shape, pose, &others[i], HOME, want);
        assert_refused(&others[i], HOME, shape, pose, want);
    }
    assert_int_equal(abut_ray(V(0, 0), V(1, 0), shape, pose).status, want);
    assert_int_equal(abut_contains(shape, pose, V(0, 0)).status, want);
}

// The segment's end is a rounding error past the tip of an 11 degree wedge, and the segment lies
// nearly along one side of the wedge.
TEST(a_push_goes_no_farther_up_a_wedge_than_it_must) {
    const abut_vec points[] = {{-0.0013146590391940032, 0.0062146470998506852},
                               {-0.0041691897984890494, -0.006366012940347306},
                               {0.0027672972060351266, 0.0049893824911979735},
                               {-0.0003429932318111048, 0.0016155456880304637}};
    abut_shape chain = abut_chain(points, 4, NULL, NULL);
    abut_shape stick = abut_segment(V(-0.0012359916742036188, 0.0013760427175959385),
                                    V(0.0027965303211218064, 0.0060625234369499816));
    abut_pose at = abut_at(-830087704.50255585, -43973183.766053528);
    abut_pose stick_at = abut_at(-830087704.50258505, -43973183.767126672);
    abut_contact contact = abut_collide(&chain, at, &stick, stick_at);
    assert_true(contact.hit);
    assert_near(contact.depth, 0, 0.0125 * 1e-5 + 4 * 0x1p-23);
    at.at = V(at.at.x + contact.push.x, at.at.y + contact.push.y);
    assert_false(abut_overlap(&chain, at, &stick, stick_at).hit);
    abut_shape_release(&chain);
}

// At 1e9, doubles are 2^-23 apart (one ulp), and this notch's axis runs midway between two of them.
// Each side leans by 1 in 64, so the first free position is 32 ulps above the tip.
TEST(a_wedge_holds_no_position_near_its_tip) {
    const double ulp = 0x1p-23, side = 0x1p-7, axis = ulp / 2;
    abut_shape walls[2], dot = abut_point();
    for (int i = 0; i < 2; i++) {
        double out = i ? side : -side;
        abut_vec points[] = {
            {axis, side}, {axis, 0}, {axis + out / 64, -side}, {out, -side}, {out, side}};
        walls[i] = abut_hull(points, 5, NULL, NULL);
    }
    abut_shape notch = abut_compound(walls, NULL, 2, NULL, NULL);
    abut_pose far = abut_at(1e9, 0);
    for (int i = 0; i < 2; i++) {
        assert_true(abut_overlap(&dot, abut_at(1e9 + i * ulp, -31 * ulp), &notch, far).hit);
    }
    abut_contact contact = abut_collide(&dot, far, &notch, far);
    assert_true(contact.depth >= 32 * ulp && contact.depth <= 64 * 4 * ulp);
    abut_pose freed = abut_at(1e9 + contact.push.x, contact.push.y);
    assert_false(abut_overlap(&dot, freed, &notch, far).hit);
    abut_shape_release(&notch);
}

// Each of the 4,096 parts overlaps every part of the other copy, which is more pairs than the
// search for a push may test.
TEST(a_push_that_is_too_much_work_is_buried) {
    static abut_shape parts[4096];
    for (size_t i = 0; i < COUNT(parts); i++) {
        parts[i] = abut_rect((double)i, 0, 8192, 8192);
    }
    abut_shape heap = abut_compound(parts, NULL, COUNT(parts), NULL, NULL);
    abut_contact contact = abut_collide(&heap, HOME, &heap, HOME);
    assert_ok(contact.status);
    assert_true(contact.hit && contact.buried);
    assert_vec(contact.push, 0, 0);
    abut_shape_release(&heap);
}

TEST(bad_shapes_are_refused) {
    abut_shape negative = abut_circle(-1), endless = abut_box(INFINITY, 1), zeroed = {0};
    abut_shape released = abut_box(1, 1);
    abut_shape_release(&released);
    assert_refused_anywhere(NULL, HOME, ABUT_BAD_ARGUMENT);
    assert_refused_anywhere(&negative, HOME, ABUT_NEGATIVE_SIZE);
    assert_refused_anywhere(&endless, HOME, ABUT_NOT_FINITE);
    assert_refused_anywhere(&zeroed, HOME, ABUT_NO_VERTICES);
    assert_refused_anywhere(&released, HOME, ABUT_NO_VERTICES);
}

TEST(bad_poses_and_moves_are_refused) {
    const abut_vec bad[] = {{NAN, 0}, {0, NAN}, {INFINITY, 0}, {0, -INFINITY}, {0, 2e15}};
    const abut_shape shapes[] = {abut_circle(1), abut_box(2, 2), abut_segment(V(0, 0), V(1, 2))};
    for (const abut_shape *shape = shapes; shape < shapes + COUNT(shapes); shape++) {
        for (size_t i = 0; i < COUNT(bad); i++) {
            abut_status want = isfinite(bad[i].x + bad[i].y) ? ABUT_OUT_OF_RANGE : ABUT_NOT_FINITE;
            assert_refused_anywhere(shape, (abut_pose){.at = bad[i]}, want);
            assert_int_equal(abut_cast(shape, HOME, bad[i], shape, HOME).status, want);
            assert_int_equal(abut_cast_moving(shape, HOME, bad[i], shape, HOME, bad[i]).status,
                             want);
            assert_int_equal(abut_ray(bad[i], V(1, 0), shape, HOME).status, want);
            assert_int_equal(abut_ray(V(1, 0), bad[i], shape, HOME).status, want);
        }
        assert_refused_anywhere(shape, abut_at_angle(0, 0, NAN), ABUT_NOT_FINITE);
        assert_refused_anywhere(shape, (abut_pose){.turn = {1, 1}}, ABUT_BAD_TURN);
        assert_refused_anywhere(shape, (abut_pose){.turn = {0.5, 0}}, ABUT_BAD_TURN);
    }
}

TEST(convex_queries_do_not_allocate) {
    static abut_vec points[2000];
    for (size_t i = 0; i < COUNT(points); i++) {
        points[i] = abut_turn((double)i * 0.00314);
    }
    allocation_count count = {0};
    abut_shape_desc desc = {.radius = 0.25, .allocator = counting_allocator(&count)};
    abut_shape shapes[] = {abut_hull(points, COUNT(points), &desc, NULL),
                           abut_hull(points, 9, &desc, NULL), abut_hull(points, 8, &desc, NULL)};
    size_t calls = count.calls;
    assert_true(calls > 0);
    for (size_t i = 0; i < 9; i++) {
        const abut_shape *a = &shapes[i / 3], *b = &shapes[i % 3];
        assert_true(abut_overlap(a, HOME, b, HOME).hit && abut_touch(a, HOME, b, HOME).hit);
        assert_true(abut_collide(a, HOME, b, HOME).hit);
        assert_true(abut_distance(a, abut_at(-9, 0), b, HOME).distance > 0);
        assert_true(abut_cast(a, abut_at(-9, 0), V(18, 0), b, HOME).hit);
    }
    assert_int_equal(count.calls, calls);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        abut_shape_release(&shapes[i]);
    }
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_box_does_not_tunnel),
        cmocka_unit_test(a_shape_inside_another_is_pushed_all_the_way_out),
        cmocka_unit_test(a_touch_is_no_hit),
        cmocka_unit_test(a_box_with_no_area_is_a_segment),
        cmocka_unit_test(winding_does_not_matter),
        cmocka_unit_test(a_cast_from_inside_is_marked),
        cmocka_unit_test(a_cast_from_contact_hits_only_inwards),
        cmocka_unit_test(a_floor_of_parts_has_no_seams),
        cmocka_unit_test(an_exact_fit_passes),
        cmocka_unit_test(a_push_finds_the_mouth_of_a_narrow_wedge),
        cmocka_unit_test(a_push_goes_no_farther_up_a_wedge_than_it_must),
        cmocka_unit_test(a_wedge_holds_no_position_near_its_tip),
        cmocka_unit_test(a_push_that_is_too_much_work_is_buried),
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(bad_poses_and_moves_are_refused),
        cmocka_unit_test(convex_queries_do_not_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
