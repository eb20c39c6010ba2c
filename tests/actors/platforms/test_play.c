// Lifts, crushers, crates and probes as a game uses them, over many frames.
#include "motion/stage.h"

enum { CRATE = 16 };

static const abut_move_desc gravity = {.up = {0, -1}};
static const abut_body_desc fixed = {.is_static = true}, loose = {.category = CRATE};

static uint32_t crush_count_of_move(abut_world *world, abut_body platform, abut_vec delta) {
    abut_platform_result moved = abut_move_platform(world, platform, delta, NULL, 0, &gravity);
    assert_ok(moved.status);
    return moved.crushed;
}

static abut_vec offset_from(const abut_world *world, abut_body from, abut_body to) {
    abut_vec a = position_of(world, from), b = position_of(world, to);
    return V(b.x - a.x, b.y - a.y);
}

// Rides a lift for many frames. With a large `origin`, the lift goes back and forth across a power
// of two, so that its position and its rider's are rounded differently.
static void ride(abut_shape platform_shape, abut_shape shape, uint32_t faces_off, double origin,
                 bool falls) {
    abut_world *world = stage("");
    abut_body lift = add_body(world, platform_shape, V(origin, origin),
                              (abut_body_desc){.faces_off = faces_off});
    abut_body rider = add_body(world, shape, V(origin + 3.3, origin - 60), loose);
    assert_true(abut_move_body(world, rider, V(0, 99), &gravity).on_ground);
    abut_vec start_offset = offset_from(world, lift, rider);
    for (int frame = 0; frame < 2000; frame++) {
        abut_vec delta = {frame / 70 % 2 ? -0.37 : 0.37, frame / 250 % 2 ? -0.13 : 0.13};
        assert_int_equal(crush_count_of_move(world, lift, delta), 0);
        assert_true(abut_move_body(world, rider, V(0, falls ? 0.3 : 0), &gravity).on_ground);
    }
    assert_vec_near(offset_from(world, lift, rider), start_offset.x, start_offset.y, NEAR);
    destroy_stage(world);
}

TEST(a_rider_neither_drifts_nor_leaves_the_ground) {
    const abut_shape platform_shapes[] = {abut_box(64, 8), abut_segment(V(-32, 0), V(32, 0)),
                                          abut_segment(V(-32, 9), V(32, -11)), abut_circle(32)};
    const abut_shape riders[] = {abut_box(12, 20), abut_circle(6), abut_pill(10, 22)};
    for (size_t i = 0; i < COUNT(platform_shapes) * COUNT(riders); i++) {
        for (int variant = 0; variant < 4; variant++) {
            ride(platform_shapes[i / COUNT(riders)], riders[i % COUNT(riders)],
                 variant % 2 ? ABUT_PLANK : 0, variant / 2 ? 0x1p24 : 0,
                 (i + (size_t)variant / 2) % 2);
        }
    }
}

TEST(a_one_way_lift_picks_up_what_it_only_just_reaches) {
    abut_world *world = stage("");
    abut_body lift =
        add_body(world, abut_box(64, 8), V(0, 21), (abut_body_desc){.faces_off = ABUT_PLANK});
    abut_body box = add_body(world, crate(), V(0, 0), loose);
    crush_count_of_move(world, lift, V(0, -1 - 0x1p-24));
    abut_move_result moved = abut_move_body(world, box, V(0, 5), &gravity);
    assert_true(moved.on_ground);
    assert_vec(moved.position, 0, -0x1p-24);
    destroy_stage(world);
}

TEST(a_long_row_and_a_tall_stack_are_carried_whole) {
    abut_world *world = stage("");
    abut_body lift = add_body(world, abut_rect(0, 16, 999, 8), V(0, 0), fixed), boxes[100];
    for (int i = 0; i < 100; i++) {
        boxes[i] = add_body(world, crate(), i < 50 ? V(16 * i, 0) : V(0, 16 * (49 - i)), loose);
    }
    const abut_vec deltas[] = {{3, -2}, {-5, 7}, {4, 1}, {-1, -8}};
    for (size_t k = 0; k < COUNT(deltas); k++) {
        assert_int_equal(crush_count_of_move(world, lift, deltas[k]), 0);
        for (int i = 0; i < 100; i++) {
            assert_vec(offset_from(world, lift, boxes[i]), i < 50 ? 16 * i : 0,
                       i < 50 ? 0 : 16 * (49 - i));
        }
    }
    destroy_stage(world);
}

TEST(a_row_that_is_too_long_to_push_is_an_error_and_no_crush) {
    abut_world *world = stage("");
    abut_body ram = add_body(world, crate(), V(-16, 0), fixed);
    for (int i = 0; i <= ABUT_MAX_PUSH_CHAIN; i++) {
        assert_int_equal(crush_count_of_move(world, ram, V(1, 0)), 0);
        add_body(world, crate(), V(17 * i + 1, 0), loose);
    }
    uint64_t hash = abut_world_hash(world);
    assert_int_equal(abut_move_platform(world, ram, V(1, 0), NULL, 0, NULL).status,
                     ABUT_OVER_LIMIT);
    assert_true(abut_world_hash(world) == hash);
    destroy_stage(world);
}

TEST(a_press_that_has_let_go_crushes_no_more) {
    abut_world *world = stage("\n###\n");
    abut_body box = add_body(world, crate(), V(0, 0), loose);
    abut_body press = add_body(world, abut_rect(-8, -20, 32, 16), V(0, 0), fixed);
    assert_int_equal(crush_count_of_move(world, press, V(0, 10)), 1);
    assert_int_equal(crush_count_of_move(world, press, V(0, -3)), 1);
    assert_int_equal(crush_count_of_move(world, press, V(0, -3)), 0);
    assert_vec(position_of(world, box), 0, 0);
    destroy_stage(world);
}

// The ram touches the box from the start. It clears the box's top once it has risen by 4, and by
// then it has moved 8 to the right.
TEST(a_glancing_platform_pushes_only_until_it_is_past) {
    abut_world *world = stage("");
    abut_body box = add_body(world, crate(), V(0, 0), loose);
    abut_body ram = add_body(world, crate(), V(-16, -12), fixed);
    assert_int_equal(crush_count_of_move(world, ram, V(200, -100)), 0);
    assert_vec_near(position_of(world, box), 8, 0, NEAR);
    destroy_stage(world);
}

TEST(each_hitbox_of_a_platform_has_its_own_filter) {
    abut_world *world = stage("");
    abut_shape rail = abut_rect(0, 40, 64, 4), platform_shape = abut_rect(0, 16, 64, 4);
    const abut_hitbox parts[] = {{&rail, .ignore = CRATE}, {.shape = &platform_shape}};
    abut_body lift =
        abut_world_add(world, &(abut_body_desc){.hitboxes = parts, .hitbox_count = 2}, NULL);
    abut_body box = add_body(world, crate(), V(0, 0), loose);
    crush_count_of_move(world, lift, V(2, -3));
    assert_vec(position_of(world, box), 2, -3);
    destroy_stage(world);
}

TEST(a_crate_goes_no_farther_than_what_pushes_it) {
    for (int mode = 0; mode < 2; mode++) {
        abut_world *world = stage("...#\n\n############\n");
        abut_body hero = add_body(world, abut_rect(0, -8, 16, 24), V(0, 16), (abut_body_desc){0});
        abut_body box = add_body(world, crate(), V(20, 16), loose);
        abut_move_desc desc = {.up = {0, -mode}, .push = CRATE};
        assert_vec(abut_move_body(world, hero, V(100, 0), &desc).position, 32, 16);
        assert_vec(position_of(world, box), 48, 16);
        destroy_stage(world);
    }
}

TEST(a_row_of_crates_goes_up_a_ramp_and_off_a_ledge) {
    const abut_shape shapes[] = {abut_box(16, 16), abut_circle(8), abut_pill(12, 16)};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        abut_world *world = stage("..../###\n########\n\n####################\n");
        abut_body hero = add_body(world, abut_box(12, 32), V(6, 0), (abut_body_desc){0});
        abut_body boxes[] = {add_body(world, shapes[i / 2], V(24, 8), loose),
                             add_body(world, shapes[i / 2], V(44, 8), loose)};
        abut_move_desc desc = {.up = UP, .pixel = (double)(i % 2)}, pushing = desc;
        pushing.push = CRATE;
        for (int frame = 0; frame < 400 && position_of(world, hero).x < 130; frame++) {
            pushing.remainder = abut_move_body(world, hero, V(0.7, 2), &pushing).remainder;
            assert_ok(
                abut_move_bodies(world, boxes, (abut_vec[]){{0, 2}, {0, 2}}, 0, 2, NULL, &desc));
        }
        assert_true(position_of(world, hero).x >= 130);
        assert_true(position_of(world, boxes[0]).x > 130 && position_of(world, boxes[1]).y > 0);
        destroy_stage(world);
    }
}

TEST(a_sensor_crosses_bodies_unless_they_are_static) {
    abut_world *world = stage("");
    abut_body hero = add_body(world, crate(), V(0, 0), loose);
    abut_body spark = add_body(world, crate(), V(-8, 0), (abut_body_desc){.sensor = true});
    add_body(world, crate(), V(64, 0), fixed);
    assert_vec(abut_move_body(world, spark, V(0, 0), NULL).position, -8, 0);
    abut_move_hit hits[2];
    abut_move_desc desc = {.hits = hits, .hit_capacity = 2};
    assert_vec(abut_move_body(world, spark, V(99, 0), &desc).position, 48, 0);
    assert_true(hits[0].found.body == hero && hits[0].response == ABUT_CROSS);
    destroy_stage(world);
}

TEST(no_coin_is_missed_at_a_huge_speed_or_after_a_bounce) {
    abut_world *world = stage("");
    abut_body_desc sensor = {.sensor = true};
    add_body(world, abut_rect(1e7, -1e8, 1, 2e8), V(0, 0), fixed);
    abut_body coins[] = {add_body(world, abut_point(), V(5e6, 5e6), sensor),
                         add_body(world, abut_circle(0.25), V(2e6 - 8, 18e6), sensor)};
    abut_move_hit hits[4];
    abut_move_desc desc = {.response = ABUT_BOUNCE, .hits = hits, .hit_capacity = 4};
    assert_int_equal(checked_move(world, abut_circle(4), V(0, 0), V(2e7, 2e7), desc).hit_count, 3);
    assert_true(hits[0].found.body == coins[0] && hits[2].found.body == coins[1]);
    assert_near(hits[2].t, 0.9, 1e-6);
    destroy_stage(world);
}

TEST(round_bodies_find_ledges_and_ladders_far_from_the_origin) {
    const abut_shape shapes[] = {abut_circle(8), abut_pill(10, 16), abut_box(10, 16)};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        double origin = i % 2 ? 0x1p24 : 0;
        abut_world *world = stage("");
        add_body(world, abut_rect(10, -24, 40, 24), V(origin, origin), fixed);
        abut_body_desc rung = {.category = WATER, .sensor = true};
        add_body(world, abut_rect(-8, -16, 8, 16), V(origin, origin), rung);
        rung = (abut_body_desc){.category = WATER, .faces_off = ABUT_PLANK};
        add_body(world, abut_rect(-8, -48, 8, 32), V(origin, origin), rung);
        abut_prober from = {.body = add_body(world, shapes[i / 2], V(origin, origin - 8), loose)};
        abut_probe_result found = abut_probe_ledge(world, from, V(6, 0), 24, &gravity);
        assert_true(found.hit);
        assert_near(found.height, 24, NEAR);
        assert_vec_near(found.point, origin + 10, origin - 24, NEAR);
        assert_vec_near(found.position, origin + 10, origin - 32, NEAR);
        found = abut_probe_ladder(world, from, WATER, &gravity);
        assert_true(found.hit && found.height == 48 && found.distance == 4);
        destroy_stage(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_neither_drifts_nor_leaves_the_ground),
        cmocka_unit_test(a_one_way_lift_picks_up_what_it_only_just_reaches),
        cmocka_unit_test(a_long_row_and_a_tall_stack_are_carried_whole),
        cmocka_unit_test(a_row_that_is_too_long_to_push_is_an_error_and_no_crush),
        cmocka_unit_test(a_press_that_has_let_go_crushes_no_more),
        cmocka_unit_test(a_glancing_platform_pushes_only_until_it_is_past),
        cmocka_unit_test(each_hitbox_of_a_platform_has_its_own_filter),
        cmocka_unit_test(a_crate_goes_no_farther_than_what_pushes_it),
        cmocka_unit_test(a_row_of_crates_goes_up_a_ramp_and_off_a_ledge),
        cmocka_unit_test(a_sensor_crosses_bodies_unless_they_are_static),
        cmocka_unit_test(no_coin_is_missed_at_a_huge_speed_or_after_a_bounce),
        cmocka_unit_test(round_bodies_find_ledges_and_ladders_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
