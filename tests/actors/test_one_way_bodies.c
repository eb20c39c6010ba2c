// Bodies with one-way faces, in moves, platform moves, queries, separation and snapshots.
#include "motion/stage.h"

static const abut_move_desc modes[] = {{.up = {0, 0}}, {.up = {0, -1}}};
static const abut_move_desc *const gravity = &modes[1];

static abut_body add_edge(abut_world *world) {
    return add_body(world, abut_segment(V(0, 0), V(64, 0)), V(0, 32),
                    (abut_body_desc){.faces_off = ABUT_PLANK, .is_static = true});
}

TEST(an_edge_stops_only_what_comes_from_above) {
    abut_world *world = stage("");
    add_edge(world);
    for (size_t i = 0; i < COUNT(modes); i++) {
        abut_move_result moved = checked_move(world, crate(), V(8, 20), V(0, 6), modes[i]);
        assert_vec(moved.position, 8, 26);
        assert_false(moved.on_ground || moved.on_wall);
        moved = checked_move(world, crate(), V(8, 10), V(0, 20), modes[i]);
        assert_vec(moved.position, 8, 16);
        assert_true(i ? moved.on_ground : moved.on_wall);
        assert_vec(checked_move(world, crate(), V(8, 40), V(0, -40), modes[i]).position, 8, 0);
        assert_vec(checked_move(world, crate(), V(-20, 20), V(30, 1), modes[i]).position, 10, 21);
    }
    destroy_stage(world);
}

TEST(nothing_falls_through_a_lift_in_either_order) {
    for (size_t i = 0; i < 2 * COUNT(modes); i++) {
        abut_world *world = stage("");
        const abut_move_desc *mode = &modes[i / 2];
        abut_body lift = add_edge(world),
                  box = add_body(world, crate(), V(8, 12), (abut_body_desc){0});
        bool lift_first = i % 2;
        if (lift_first) {
            assert_ok(abut_move_platform(world, lift, V(0, -10), NULL, 0, mode).status);
        }
        assert_ok(abut_move_body(world, box, V(0, 2), mode).status);
        if (!lift_first) {
            assert_ok(abut_move_platform(world, lift, V(0, -10), NULL, 0, mode).status);
        }
        abut_move_result rest = abut_move_body(world, box, V(0, 0), mode);
        assert_vec(rest.position, 8, 6);
        assert_true((mode == gravity ? rest.ground : rest.wall).found.body == lift);
        destroy_stage(world);
    }
}

TEST(a_rider_is_not_left_behind) {
    abut_world *world = stage("");
    abut_body lift = add_edge(world), box = add_body(world, crate(), V(8, 16), (abut_body_desc){0});
    abut_body halfway = add_body(world, crate(), V(40, 20), (abut_body_desc){0});
    assert_int_equal(abut_move_platform(world, lift, V(3, 5), NULL, 0, gravity).dropped, 1);
    assert_vec(position_of(world, box), 11, 21);
    assert_vec(position_of(world, halfway), 40, 20);
    destroy_stage(world);
}

TEST(the_faces_turn_and_mirror_with_the_body) {
    abut_world *world = stage("");
    abut_body gate = add_body(world, abut_box(8, 8), V(0, 0),
                              (abut_body_desc){.faces_off = ABUT_ALL_SIDES & ~ABUT_LEFT});
    const abut_vec from[] = {{-8, 0}, {0, -8}, {8, 0}, {0, 8}};
    const abut_pose poses[] = {
        {.turn = {1, 0}}, {.turn = {0, 1}}, {.mirror = true}, {.turn = {0, 1}, .mirror = true}};
    abut_shape ball = abut_circle(2);
    for (size_t open = 0; open < COUNT(poses); open++) {
        assert_ok(abut_world_set_pose(world, gate, poses[open], NULL));
        for (size_t i = 0; i < COUNT(from); i++) {
            abut_vec delta = {-2 * from[i].x, -2 * from[i].y};
            assert_exact(abut_world_ray(world, from[i], delta, NULL).t, i == open ? 0.25 : 1);
            assert_int_equal(abut_world_ray_any(world, from[i], delta, NULL).hit, i == open);
            assert_int_equal(abut_world_ray_all(world, from[i], delta, NULL, 0, NULL).dropped,
                             i == open);
            assert_exact(abut_world_cast(world, &ball, (abut_pose){.at = from[i]}, delta, NULL).t,
                         i == open ? 0.125 : 1);
        }
    }
    destroy_stage(world);
}

TEST(a_static_one_is_a_one_way_wall_to_separation) {
    for (int side = -1; side <= 1; side += 2) {
        abut_world *world = stage("");
        add_edge(world);
        abut_body nearer = add_body(world, crate(), V(8, 24 + 8 * side), (abut_body_desc){0});
        add_body(world, crate(), V(8, 24 + 20 * side), (abut_body_desc){0});
        assert_ok(abut_world_step(world, NULL));
        assert_ok(abut_world_separate(world, NULL));
        assert_vec(position_of(world, nearer), 8, side < 0 ? 16 : 30);
        destroy_stage(world);
    }
}

TEST(the_faces_are_checked_hashed_and_stored) {
    abut_world *world = stage("");
    abut_body edge = add_edge(world);
    uint64_t hash = abut_world_hash(world);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    char bytes[8192];
    size_t size = 0;
    assert_ok(abut_world_save(world, snapshot, NULL));
    assert_ok(abut_snapshot_write(snapshot, bytes, sizeof bytes, &size, NULL));

    abut_shape box = crate();
    assert_false(abut_world_add(world, &(abut_body_desc){&box, .faces_off = 16}, NULL));
    assert_int_equal(abut_world_set_hitbox(world, edge, 0, &(abut_hitbox){.faces_off = 256}, NULL),
                     ABUT_BAD_ARGUMENT);
    assert_true(abut_world_hash(world) == hash);
    assert_ok(abut_world_set_hitbox(world, edge, 0, &(abut_hitbox){.faces_off = ABUT_TOP}, NULL));
    assert_true(abut_world_hash(world) != hash);

    abut_body_desc read;
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_ok(abut_world_get(world, edge, &read, NULL));
    assert_true(read.faces_off == ABUT_PLANK && abut_world_hash(world) == hash);
    abut_snapshot_destroy(snapshot);
    destroy_stage(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_stops_only_what_comes_from_above),
        cmocka_unit_test(nothing_falls_through_a_lift_in_either_order),
        cmocka_unit_test(a_rider_is_not_left_behind),
        cmocka_unit_test(the_faces_turn_and_mirror_with_the_body),
        cmocka_unit_test(a_static_one_is_a_one_way_wall_to_separation),
        cmocka_unit_test(the_faces_are_checked_hashed_and_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
