// Moves among bodies: responses, crates, platforms, shapes that change, and probes.
#include "motion/stage.h"

#include <string.h>

enum { COIN = 8, CRATE = 16, SPRING = 32 };

static const abut_move_desc gravity = {.up = {0, -1}};
static const abut_body_desc fixed = {.is_static = true};
static abut_move_hit hits[8];

static abut_move_desc with_hit_buffer(abut_move_desc desc) {
    desc.hits = hits;
    desc.hit_capacity = COUNT(hits);
    return desc;
}

TEST(a_trigger_is_never_missed) {
    abut_world *world = stage("");
    abut_body wall =
        add_body(world, abut_rect(500, -50, 1, 100), V(0, 0), (abut_body_desc){.sensor = true});
    abut_move_result moved = checked_move(world, abut_rect(0, 0, 2, 2), V(0, 0), V(1000, 0),
                                          with_hit_buffer((abut_move_desc){0}));
    assert_vec(moved.position, 1000, 0);
    assert_int_equal(moved.hit_count, 1);
    assert_true(hits[0].found.body == wall && hits[0].response == ABUT_CROSS);
    assert_exact(hits[0].t, 0.498);
    assert_exact(hits[0].t_leave, 0.501);
    assert_vec(hits[0].normal, -1, 0);
    assert_false(hits[0].began_inside || hits[0].ended_inside);
    destroy_stage(world);
}

TEST(crossings_and_hits_come_in_order_and_each_once) {
    abut_world *world = stage(".~~.~\n#####\n");
    abut_move_desc desc = with_hit_buffer((abut_move_desc){.cross = WATER});
    abut_move_result moved = checked_move(world, abut_rect(0, 0, 8, 8), V(12, 4), V(64, 16), desc);
    assert_vec(moved.position, 76, 8);
    assert_int_equal(moved.hit_count, 4);
    const double times[][2] = {{0, 20}, {12, 36}, {16, 16}, {44, 64}};
    const int columns[] = {1, 2, 1, 4};
    for (size_t i = 0; i < 4; i++) {
        assert_near(hits[i].t, times[i][0] / 64, 1e-15);
        assert_near(hits[i].t_leave, times[i][1] / 64, 1e-15);
        assert_int_equal(hits[i].found.tile.cell.x, columns[i]);
        assert_int_equal(hits[i].response, i == 2 ? ABUT_SLIDE : ABUT_CROSS);
        assert_int_equal(hits[i].began_inside, i == 0);
        assert_int_equal(hits[i].ended_inside, i == 3);
    }
    desc.hit_capacity = 1;
    moved = checked_move(world, abut_rect(0, 0, 8, 8), V(76, 4), V(-64, 0), desc);
    assert_true(moved.hit_count == 1 && moved.hits_dropped == 2 && hits[0].found.tile.cell.x == 4);
    destroy_stage(world);
}

TEST(each_category_has_its_response) {
    abut_world *world = stage("\n\n..........\n##########\n");
    add_body(world, crate(), V(64, 32), (abut_body_desc){.category = SPRING, .is_static = true});
    abut_move_desc desc = {.bounce = SPRING};
    assert_vec(checked_move(world, crate(), V(40, 30), V(16, 8), desc).position, 40, 32);
    desc = (abut_move_desc){.stop = SPRING};
    assert_vec(checked_move(world, crate(), V(40, 24), V(16, 8), desc).position, 48, 28);
    desc = (abut_move_desc){.cross = SPRING};
    assert_vec(checked_move(world, crate(), V(40, 30), V(16, 8), desc).position, 56, 32);
    desc = (abut_move_desc){.up = UP, .bounce = SPRING, .snap = 9};
    abut_move_result moved = checked_move(world, crate(), V(40, 32), V(12, 1), desc);
    assert_vec(moved.position, 44, 32);
    assert_vec(moved.deflected, -12, 0);
    moved = checked_move(world, crate(), V(64, 10), V(0, 10), desc);
    assert_vec(moved.position, 64, 12);
    assert_vec(moved.deflected, 0, -10);
    destroy_stage(world);
}

TEST(movers_block_each_other_and_push_crates) {
    abut_world *world = stage(".......#\n########\n");
    abut_body hero = add_body(world, crate(), V(0, 0), (abut_body_desc){0});
    abut_body first = add_body(world, crate(), V(20, 0), (abut_body_desc){.category = CRATE});
    abut_body second = add_body(world, crate(), V(40, 0), (abut_body_desc){.category = CRATE});
    abut_move_result moved = abut_move_body(world, hero, V(10, 1), &gravity);
    assert_vec(position_of(world, hero), 4, 0);
    assert_true(moved.right_wall.found.body == first);

    abut_move_desc desc =
        with_hit_buffer((abut_move_desc){.up = UP, .push = CRATE, .dry_run = true});
    uint64_t before = abut_world_hash(world);
    assert_vec(abut_move_body(world, hero, V(10, 0), &desc).position, 14, 0);
    assert_true(abut_world_hash(world) == before);
    desc.dry_run = false;
    moved = abut_move_body(world, hero, V(10, 0), &desc);
    assert_vec(moved.deflected, 10, 0);
    assert_true(moved.hit_count == 1 && hits[0].response == ABUT_PUSH &&
                hits[0].found.body == first);
    assert_vec(position_of(world, first), 30, 0);
    assert_vec(position_of(world, second), 46, 0);
    moved = abut_move_body(world, hero, V(1000, 0), &desc);
    assert_vec(moved.position, 64, 0);
    assert_vec(moved.deflected, 0, 0);
    assert_vec(position_of(world, second), 96, 0);
    destroy_stage(world);
}

TEST(a_crate_is_pushed_up_a_ramp) {
    abut_world *world = stage("..../###\n########\n");
    abut_body hero = add_body(world, crate(), V(0, 0), (abut_body_desc){0});
    abut_body box =
        add_body(world, abut_rect(0, -8, 16, 24), V(16, 0), (abut_body_desc){.category = CRATE});
    for (int frame = 0; frame < 40; frame++) {
        abut_move_body(world, hero, V(2, 1), &(abut_move_desc){.up = UP, .push = CRATE});
        abut_move_body(world, box, V(0, 1), &gravity);
    }
    assert_vec_near(position_of(world, hero), 80, -16, NEAR);
    assert_vec_near(position_of(world, box), 96, -16, NEAR);
    destroy_stage(world);
}

static abut_passenger passengers[4];

static abut_platform_result move_platform_by(abut_world *world, abut_body platform,
                                             abut_vec delta) {
    abut_platform_result moved =
        abut_move_platform(world, platform, delta, passengers, 4, &gravity);
    assert_ok(moved.status);
    return moved;
}

TEST(a_platform_carries_its_riders_and_theirs) {
    abut_world *world = stage("......#\n......#\n");
    abut_body platform = add_body(world, abut_rect(0, 0, 64, 4), V(0, 32), fixed);
    abut_body top = add_body(world, crate(), V(10, 0), (abut_body_desc){0});
    abut_body left = add_body(world, crate(), V(8, 16), (abut_body_desc){0});
    abut_body right = add_body(world, crate(), V(24, 16), (abut_body_desc){.user = 5});
    const abut_vec deltas[] = {{3, 5}, {-7, -9}, {4, 4}, {0, -300}, {0, 300}};
    abut_vec sum = {0};
    for (size_t i = 0; i < COUNT(deltas); i++) {
        abut_platform_result moved = move_platform_by(world, platform, deltas[i]);
        sum = V(sum.x + deltas[i].x, sum.y + deltas[i].y);
        assert_true(moved.count == 3 && moved.crushed == 0 && passengers[2].user == 5);
        assert_true(passengers[0].body == top && passengers[0].rides);
        assert_vec(position_of(world, top), 10 + sum.x, sum.y);
        assert_vec(position_of(world, left), 8 + sum.x, 16 + sum.y);
        assert_vec(position_of(world, right), 24 + sum.x, 16 + sum.y);
    }
    // A wall holds them back, and that is no crush.
    assert_int_equal(move_platform_by(world, platform, V(60, 0)).crushed, 0);
    assert_vec(position_of(world, right), 80, 16);
    assert_vec(position_of(world, left), 64, 16);
    assert_vec(position_of(world, top), 66, 0);
    destroy_stage(world);
}

TEST(a_press_crushes_and_forces_nothing_through) {
    for (int depth = 4; depth <= 400; depth = depth == 4 ? 10 : depth * 40) {
        abut_world *world = stage("\n###\n");
        abut_body box = add_body(world, crate(), V(0, 0), (abut_body_desc){0});
        abut_body press = add_body(world, abut_rect(-8, -20, 32, 16), V(0, 0), fixed);
        abut_platform_result moved = move_platform_by(world, press, V(0, depth));
        assert_vec(position_of(world, box), 0, 0);
        assert_vec(position_of(world, press), 0, depth);
        assert_int_equal(moved.crushed, depth > 4);
        assert_true(depth == 4 || (passengers[0].body == box && passengers[0].crushed));
        destroy_stage(world);
    }
}

TEST(a_platform_pushes_what_is_in_its_way) {
    abut_world *world = stage("\n...../####\n##########\n");
    abut_body ram = add_body(world, abut_rect(-16, -32, 16, 64), V(0, 0), fixed);
    abut_body ball = add_body(world, abut_circle(8), V(12, 24), (abut_body_desc){0});
    abut_body box = add_body(world, crate(), V(22, 16), (abut_body_desc){0});
    assert_int_equal(move_platform_by(world, ram, V(10, -3)).count, 2);
    assert_vec_near(position_of(world, ball), 18, 24, NEAR);
    assert_vec_near(position_of(world, box), 26, 16, NEAR);
    abut_world_remove(world, ball, NULL);
    assert_int_equal(move_platform_by(world, ram, V(62, 0)).crushed, 0);
    assert_vec_near(position_of(world, box), 72, 8, NEAR);
    destroy_stage(world);
}

TEST(a_lift_picks_up_what_it_meets) {
    abut_world *world = stage("");
    abut_body lift = add_body(world, abut_segment(V(0, 0), V(64, 0)), V(0, 32), fixed);
    abut_body box = add_body(world, crate(), V(8, 12), (abut_body_desc){0});
    move_platform_by(world, lift, V(0, -10));
    abut_move_result moved = abut_move_body(world, box, V(0, 2), &gravity);
    assert_vec(moved.position, 8, 6);
    assert_true(moved.on_ground && moved.ground.found.body == lift);
    destroy_stage(world);
}

TEST(standing_up_needs_room) {
    abut_world *world = stage("..g\n\n####\n");
    abut_shape tall = abut_box(12, 24), low = abut_box(12, 14);
    abut_body hero = add_body(world, tall, V(8, 20), (abut_body_desc){0});
    assert_vec(abut_reshape_body(world, hero, &low, V(0, 1), false, NULL).position, 8, 25);
    assert_vec(abut_move_body(world, hero, V(20, 0), &gravity).position, 28, 25);
    abut_reshape_result stood = abut_reshape_body(world, hero, &tall, V(0, 1), false, NULL);
    assert_true(stood.blocked && stood.blocker.user == 7 && stood.blocker.tile.cell.x == 2);
    assert_vec(position_of(world, hero), 28, 25);
    stood =
        abut_reshape(world, &low, &tall, abut_at(28, 25), V(0, 1),
                     &(abut_move_desc){.nudge = 2, .ignore_bodies = &hero, .ignore_body_count = 1});
    assert_false(stood.blocked);
    assert_vec(stood.position, 26, 20);
    assert_true(abut_reshape_body(world, hero, &tall, V(0, 1), true, NULL).blocked);
    assert_vec(position_of(world, hero), 28, 20);
    assert_vec(abut_move_body(world, hero, V(0, 0), &gravity).position, 26, 20);
    destroy_stage(world);
}

TEST(probes_find_walls_ledges_and_ladders) {
    abut_world *world = stage(".~...#\n"
                              ".~\n"
                              ".~.#.#\n"
                              ".~.#.#/\n"
                              "########\n");
    abut_shape box = abut_rect(-6, -20, 12, 20);
    abut_prober from = {.shape = &box, .pose.at = {39, 64}};
    abut_probe_result found = abut_probe_wall(world, from, V(3, 0), &gravity);
    assert_true(found.hit && found.distance == 3 && found.found.tile.cell.x == 3);
    assert_false(abut_probe_wall(world, from, V(2.5, 0), &gravity).hit);

    found = abut_probe_ledge(world, from, V(4, 0), 32, &gravity);
    assert_true(found.hit && found.height == 32);
    assert_vec(found.point, 48, 32);
    assert_vec(found.position, 48, 32);
    assert_false(abut_probe_ledge(world, from, V(4, 0), 31, &gravity).hit);
    from.pose.at.x = 72;
    assert_false(abut_probe_ledge(world, from, V(4, 0), 40, &gravity).hit);
    assert_false(abut_probe_ladder(world, from, WATER, &gravity).hit);

    from.pose.at.x = 35;
    found = abut_probe_ladder(world, from, WATER, &gravity);
    assert_true(found.hit && found.distance == 11 && found.height == 64);
    assert_vec(found.point, 24, 0);
    assert_vec(found.position, 24, 64);
    from.pose.at.y = 0;
    found = abut_probe_ladder(world, from, WATER, &gravity);
    assert_true(found.hit && found.height == 0);
    destroy_stage(world);
}

TEST(a_batch_moves_in_turn_or_not_at_all) {
    abut_world *world = stage("...#\n");
    abut_body bodies[] = {add_body(world, crate(), V(16, 0), (abut_body_desc){0}),
                          add_body(world, crate(), V(-8, 0), (abut_body_desc){0})};
    abut_vec deltas[] = {{99, 0}, {NAN, 0}};
    abut_move_result results[2];
    abut_error error;
    abut_move_desc desc = with_hit_buffer((abut_move_desc){.error = &error});
    assert_int_equal(abut_move_bodies(world, bodies, deltas, 0, 2, results, &desc),
                     ABUT_NOT_FINITE);
    assert_memory_equal(error.message, "deltas[1]", 9);
    assert_vec(position_of(world, bodies[0]), 16, 0);
    deltas[1].x = 99;
    assert_ok(abut_move_bodies(world, bodies, deltas, 0, 2, results, &desc));
    assert_vec(results[1].position, 16, 0);
    assert_true(hits[0].found.tile.cell.x == 3 && hits[1].found.body == bodies[0]);

    abut_shape box = crate();
    abut_vec positions[] = {{0, 0}, {0, 40}};
    assert_ok(
        abut_map_move_batch(abut_world_map(world), &box, positions, deltas, 0, 2, NULL, NULL));
    assert_vec(positions[0], 32, 0);
    assert_vec(positions[1], 99, 40);
    destroy_stage(world);
}

TEST(an_option_that_makes_no_sense_is_named_and_moves_nothing) {
    abut_world *world = stage("");
    abut_body hero = add_body(world, crate(), V(1, 2), (abut_body_desc){0});
    const struct {
        abut_move_desc desc;
        const char *names;
    } cases[] = {{{.up = {NAN, 0}}, "up"},
                 {{.snap = 1}, "up"},
                 {{.drop = ABUT_DROP_UNDERFOOT}, "up"},
                 {{.up = {0, -1}, .max_slope = 46}, "max_slope"},
                 {{.up = {0, -1}, .step = -1}, "step"},
                 {{.nudge = INFINITY}, "nudge"},
                 {{.remainder = {1, 0}}, "pixel"},
                 {{.response = ABUT_CROSS}, "response"},
                 {{.drop = (abut_drop)3}, "drop"},
                 {{.stop = 3, .cross = 2}, "slide, stop"},
                 {{.hit_capacity = 1}, "hits"},
                 {{.ignore_body_count = 1}, "ignore_bodies"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_error error;
        abut_move_desc desc = cases[i].desc;
        desc.error = &error;
        abut_move_result moved = abut_move_body(world, hero, V(5, 5), &desc);
        assert_true(moved.status != ABUT_OK && moved.status == error.status);
        assert_memory_equal(error.message, cases[i].names, strlen(cases[i].names));
        assert_vec(moved.position, 1, 2);
        assert_int_equal(abut_move_platform(world, hero, V(5, 5), NULL, 0, &desc).status,
                         moved.status);
        assert_vec(position_of(world, hero), 1, 2);
    }
    assert_int_equal(abut_move_body(world, hero + 1, V(1, 1), NULL).status, ABUT_STALE_HANDLE);
    destroy_stage(world);
}

TEST(a_move_that_skips_bodies_meets_the_map_alone) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_rect(100, -50, 10, 100), 0);
    abut_body wall = add_body(world, abut_box(4, 40), V(30, 0), fixed);
    add_body(world, abut_box(4, 40), V(60, 0), (abut_body_desc){.sensor = true});
    const abut_shape shapes[] = {abut_box(8, 8), abut_circle(4)};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        abut_move_desc desc =
            with_hit_buffer((abut_move_desc){.skip_bodies = true, .up = i % 2 ? UP : V(0, 0)});
        abut_body hero = add_body(world, shapes[i / 2], V(0, 0), (abut_body_desc){0});
        abut_move_result moved = abut_move_body(world, hero, V(31, 0), &desc);
        assert_vec(moved.position, 31, 0);
        moved = abut_move_body(world, hero, V(500, 0), &desc);
        assert_vec_near(moved.position, 96, 0, NEAR);
        assert_true(moved.hit_count == 1 && hits[0].found.body == 0);
        assert_int_equal(abut_move_platform(world, wall, V(1, 0), NULL, 0, &desc).status,
                         ABUT_BAD_ARGUMENT);
    }
    destroy_stage(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trigger_is_never_missed),
        cmocka_unit_test(crossings_and_hits_come_in_order_and_each_once),
        cmocka_unit_test(each_category_has_its_response),
        cmocka_unit_test(movers_block_each_other_and_push_crates),
        cmocka_unit_test(a_crate_is_pushed_up_a_ramp),
        cmocka_unit_test(a_platform_carries_its_riders_and_theirs),
        cmocka_unit_test(a_press_crushes_and_forces_nothing_through),
        cmocka_unit_test(a_platform_pushes_what_is_in_its_way),
        cmocka_unit_test(a_lift_picks_up_what_it_meets),
        cmocka_unit_test(standing_up_needs_room),
        cmocka_unit_test(probes_find_walls_ledges_and_ladders),
        cmocka_unit_test(a_move_that_skips_bodies_meets_the_map_alone),
        cmocka_unit_test(a_batch_moves_in_turn_or_not_at_all),
        cmocka_unit_test(an_option_that_makes_no_sense_is_named_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
