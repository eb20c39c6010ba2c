// Platformer moves with worked answers: ground, slopes, snap, step-up, one-way planks, corner
// correction and whole pixels.
#include "motion/stage.h"

static const abut_move_desc plain = {.up = {0, -1}};

static abut_world *ramp_down(void) {
    abut_world *world = stage("");
    add_outline(abut_world_map(world), {0, 0}, {128, 64}, {0, 64});
    return world;
}

TEST(a_floor_keeps_the_sideways_part_and_drops_the_fall) {
    abut_world *world = stage("\n##########\n");
    abut_move_hit hits[4];
    abut_move_desc desc = {.up = UP, .hits = hits, .hit_capacity = COUNT(hits)};
    abut_move_result moved = checked_move(world, crate(), V(0, 0), V(100, 4), desc);
    assert_vec(moved.position, 100, 0);
    assert_vec(moved.deflected, 100, 0);
    assert_true(moved.on_ground && !moved.on_wall && !moved.on_ceiling);
    assert_vec(moved.ground.normal, 0, -1);
    assert_int_equal(moved.ground.found.tile.cell.x, 6);
    assert_int_equal(moved.hit_count, 1);
    assert_vec(hits[0].normal, 0, -1);
    assert_vec(checked_move(world, crate(), V(0, -1), V(100, 3), desc).position, 100, 0);
    destroy_stage(world);
}

TEST(a_body_does_not_hop_downhill) {
    abut_world *world = ramp_down();
    abut_vec at = V(16, -8);
    for (int i = 1; i <= 3; i++) {
        abut_move_result moved =
            checked_move(world, crate(), at, V(8, 0), (abut_move_desc){UP, .snap = 4});
        at = moved.position;
        assert_vec(at, 16 + 8 * i, -8 + 4 * i);
        assert_true(moved.on_ground);
    }
    destroy_stage(world);
}

TEST(a_body_at_rest_does_not_creep) {
    abut_world *world = ramp_down();
    abut_vec at = V(16, -8);
    for (int i = 0; i < 10000; i++) {
        abut_move_result moved = checked_move(world, crate(), at, V(0, 1), plain);
        assert_true(moved.on_ground);
        at = moved.position;
    }
    assert_vec(at, 16, -8);
    destroy_stage(world);
}

// A box, a circle, a capsule or a diamond, each with its feet at its origin.
static abut_shape walker(int kind) {
    switch (kind) {
    case 0:
        return abut_rect(-6, -16, 12, 16);
    case 1:
        return abut_capsule(V(0, -6), V(0, -6), 6);
    case 2:
        return abut_capsule(V(0, -6), V(0, -14), 6);
    default:
        return abut_polygon((abut_vec[]){{0, 0}, {5, -8}, {0, -16}, {-5, -8}}, 4, NULL, NULL);
    }
}

enum { WALKERS = 4 };

TEST(hills_change_no_speed_and_launch_nothing) {
    abut_world *world = stage(".....//L\n"
                              "..../##L\n"
                              ".../####L\n"
                              "############\n");
    abut_map_set_cells(abut_world_map(world), SCENE_LAYER, (abut_cell_range){5, 0, 3, 1}, NULL,
                       NULL);
    const double speeds[] = {0.25, 1, 5, 20, 160};
    for (int kind = 0; kind < WALKERS; kind++) {
        for (size_t i = 0; i < COUNT(speeds); i++) {
            for (int way = -1; way <= 1; way += 2) {
                abut_vec at = V(96 - 80 * way, 48);
                for (int frame = 1; frame * speeds[i] <= 160; frame++) {
                    abut_move_result moved =
                        checked_move(world, walker(kind), at, V(way * speeds[i], 1), plain);
                    at = moved.position;
                    assert_near(at.x, 96 + way * (frame * speeds[i] - 80), 1e-9);
                    assert_true(moved.on_ground && !moved.on_wall);
                    assert_vec(moved.deflected, way * speeds[i], 0);
                }
                assert_near(at.y, 48, NEAR);
            }
        }
    }
    destroy_stage(world);
}

TEST(a_steep_slope_is_a_wall) {
    abut_world *world = stage("\n##########\n");
    add_outline(abut_world_map(world), {64, 16}, {96, -48}, {96, 16});
    abut_move_result moved = checked_move(world, crate(), V(40, 0), V(30, 1), plain);
    assert_vec_near(moved.position, 48, 0, NEAR);
    assert_true(moved.on_ground && moved.on_wall && moved.on_right_wall && !moved.on_left_wall);
    assert_vec(moved.deflected, 0, 0);
    assert_vec(checked_move(world, crate(), moved.position, V(30, 1), plain).position,
               moved.position.x, 0);

    // A body that presses into the slope still slides down it, by 4/5 of its fall, and 2/5
    // sideways.
    moved = checked_move(world, crate(), V(64, -32), V(10, 5), plain);
    assert_vec_near(moved.position, 62, -28, NEAR);
    assert_true(moved.on_wall && !moved.on_ground);
    // A jump into the slope rises no more than it would in the open.
    assert_vec_near(checked_move(world, crate(), V(64, -32), V(10, -4), plain).position, 66, -36,
                    NEAR);
    // A fall down the slope ends at the slope's foot.
    assert_vec_near(checked_move(world, crate(), V(64, -32), V(0, 500), plain).position, 48, 0,
                    NEAR);

    abut_move_desc climber = {.up = UP, .max_slope = abut_angle(V(1, 2))};
    moved = checked_move(world, crate(), V(40, 0), V(12, 1), climber);
    assert_vec_near(moved.position, 52, -8, NEAR);
    assert_true(moved.on_ground && !moved.on_wall);
    destroy_stage(world);
}

TEST(snap_holds_over_drops_up_to_its_height) {
    abut_world *world = stage("\n##______\n########\n");
    for (int kind = 0; kind < WALKERS; kind++) {
        for (int snap = 7; snap <= 8; snap++) {
            abut_move_desc desc = {.up = UP, .snap = snap};
            bool held = true;
            abut_vec at = V(16, 16);
            for (int frame = 0; frame < 40; frame++) {
                abut_move_result moved = checked_move(world, walker(kind), at, V(1, 0), desc);
                held &= moved.on_ground;
                at = moved.position;
            }
            assert_int_equal(held, snap == 8);
            assert_true(!held || fabs(at.y - 24) < NEAR);
        }
    }
    abut_move_desc desc = {.up = UP, .snap = 8};
    assert_vec(checked_move(world, crate(), V(16, 0), V(40, 0), desc).position, 56, 8);
    assert_vec(checked_move(world, crate(), V(16, 0), V(40, -1), desc).position, 56, -1);
    assert_vec(checked_move(world, crate(), V(16, -1), V(40, 0), desc).position, 56, -1);
    assert_vec(checked_move(world, crate(), V(16, 0), V(40, 2), plain).position, 56, 0);
    destroy_stage(world);
}

TEST(step_climbs_ledges_up_to_its_height_at_any_speed) {
    abut_world *world = stage("\n...______\n#########\n");
    const double speeds[] = {0.125, 1, 8, 64};
    for (int kind = 0; kind < WALKERS; kind++) {
        for (size_t i = 0; i < 2 * COUNT(speeds); i++) {
            abut_move_desc desc = {.up = UP, .step = 7 + (double)(i % 2)};
            abut_vec at = V(16, 32);
            for (int frame = 1; frame * speeds[i / 2] <= 64; frame++) {
                abut_move_result moved =
                    checked_move(world, walker(kind), at, V(speeds[i / 2], 1), desc);
                assert_true(moved.on_ground);
                at = moved.position;
            }
            assert_near(at.y, i % 2 ? 24 : 32, NEAR);
            assert_true(i % 2 ? fabs(at.x - 80) < NEAR : at.x < 48);
        }
    }
    destroy_stage(world);
}

TEST(a_step_needs_headroom_and_no_more) {
    abut_world *world = stage("...###\n\n...___\n######\n");
    abut_move_desc desc = {.up = UP, .step = 12};
    assert_vec(checked_move(world, abut_rect(0, -24, 8, 24), V(30, 48), V(30, 0), desc).position,
               60, 40);
    assert_vec(checked_move(world, abut_rect(0, -25, 8, 25), V(30, 48), V(30, 0), desc).position,
               40, 48);
    // A body in the air does not step up.
    assert_vec(checked_move(world, abut_rect(0, -8, 8, 8), V(30, 47), V(30, 0), desc).position, 40,
               47);
    destroy_stage(world);
}

TEST(touches_hold_at_rest_and_name_each_side) {
    abut_world *world = stage("###\n#.g\n###\n");
    abut_move_result moved = checked_move(world, crate(), V(16, 16), V(0, 0), plain);
    assert_true(moved.on_ground && moved.on_ceiling && moved.on_left_wall && moved.on_right_wall);
    assert_vec(moved.ceiling.normal, 0, 1);
    assert_vec(moved.left_wall.normal, 1, 0);
    assert_vec(moved.right_wall.normal, -1, 0);
    assert_int_equal(moved.right_wall.found.user, 7);
    assert_int_equal(moved.ground.found.tile.cell.x, 1);
    assert_int_equal(moved.hit_count + moved.hits_dropped, 0);
    assert_vec(checked_move(world, crate(), V(16, 16), V(3, 0), plain).wall.normal, -1, 0);
    moved = checked_move(world, abut_circle(8), V(24, 24), V(0, 0), (abut_move_desc){0});
    assert_true(moved.on_wall && !moved.on_ground && !moved.on_ceiling);
    // A box that meets the map only corner to corner is neither on ground nor on a wall.
    moved = checked_move(world, crate(), V(48, -16), V(0, 0), plain);
    assert_false(moved.on_ground || moved.on_wall);
    destroy_stage(world);
}

TEST(up_may_point_any_way) {
    for (int eighth = 0; eighth < 16; eighth++) {
        abut_world *world = stage("");
        abut_pose turn = abut_at_angle(0, 0, eighth * 0.39269908169872414);
        abut_shape hill = abut_polygon(
            (abut_vec[]){
                {-99, 0}, {0, 0}, {20, -10}, {40, -10}, {40, -13}, {99, -13}, {99, 9}, {-99, 9}},
            8, NULL, NULL);
        add_body(world, hill, V(0, 0), (abut_body_desc){.pose = turn, .is_static = true});
        abut_shape box = walker(0);
        abut_move_desc desc = {.up = abut_pose_apply(turn, V(0, -9)), .step = 4};
        abut_pose pose = turn;
        pose.at = abut_pose_apply(turn, V(-30, -1));
        for (int frame = 0; frame < 25; frame++) {
            abut_move_result moved =
                abut_move(world, &box, pose, abut_pose_apply(turn, V(4, 2)), &desc);
            assert_true(moved.on_ground);
            pose.at = moved.position;
        }
        abut_vec end = abut_pose_apply(turn, V(70, -13));
        assert_vec_near(pose.at, end.x, end.y, NEAR);
        abut_shape_release(&hill);
        destroy_stage(world);
    }
}

TEST(a_drop_skips_only_the_plank_underfoot) {
    abut_world *world = stage("\n======\n\n======\n\n######\n");
    for (int kind = 0; kind < WALKERS; kind++) {
        abut_move_desc desc = plain;
        assert_near(checked_move(world, walker(kind), V(24, 16), V(20, 99), desc).position.y, 16,
                    NEAR);
        desc.drop = ABUT_DROP_UNDERFOOT;
        assert_vec_near(checked_move(world, walker(kind), V(24, 16), V(20, 99), desc).position, 44,
                        48, NEAR);
        assert_vec(checked_move(world, walker(kind), V(24, 16), V(40, 1), desc).position, 64, 17);
        desc.drop = ABUT_DROP_ALL;
        assert_near(checked_move(world, walker(kind), V(24, 16), V(20, 99), desc).position.y, 80,
                    NEAR);
        abut_move_result jumped = checked_move(world, walker(kind), V(24, 80), V(0, -60), plain);
        assert_vec(jumped.position, 24, 20);
        assert_false(jumped.on_ground || jumped.on_ceiling || jumped.on_wall);
    }
    destroy_stage(world);
}

TEST(a_jump_is_nudged_past_a_ceiling_corner) {
    abut_world *world = stage("##.##\n");
    abut_move_desc desc = {.up = UP, .nudge = 4};
    assert_vec(checked_move(world, crate(), V(29, 20), V(0, -10), desc).position, 32, 10);
    assert_vec(checked_move(world, crate(), V(36, 20), V(0, -10), desc).position, 32, 10);
    abut_move_result moved = checked_move(world, crate(), V(27, 20), V(0, -10), desc);
    assert_vec(moved.position, 27, 16);
    assert_true(moved.on_ceiling);
    assert_vec(checked_move(world, abut_circle(8), V(37, 30), V(0, -20), desc).position, 40, 10);
    // A fall is never nudged off its ledge.
    assert_vec(checked_move(world, crate(), V(29, -20), V(0, 10), desc).position, 29, -16);
    destroy_stage(world);
}

TEST(a_walk_is_nudged_into_a_doorway) {
    abut_world *world = stage("..#\n..#\n\n..#\n");
    abut_move_desc desc = {.nudge = 3};
    assert_vec(checked_move(world, crate(), V(10, 29), V(20, 0), desc).position, 30, 32);
    assert_vec(checked_move(world, crate(), V(10, 34), V(20, 0), desc).position, 30, 32);
    assert_vec(checked_move(world, crate(), V(10, 28), V(20, 0), desc).position, 16, 28);
    assert_vec(checked_move(world, abut_rect(0, 0, 16, 17), V(10, 30), V(20, 0), desc).position, 16,
               30);
    destroy_stage(world);
}

TEST(whole_pixels_hand_back_the_fraction) {
    abut_world *world = ramp_down();
    for (int kind = 0; kind < WALKERS; kind++) {
        abut_move_desc desc = {.up = UP, .pixel = 1};
        abut_move_result moved = checked_move(world, walker(kind), V(20, -40), V(0, 99), desc);
        for (int frame = 1; frame <= 400; frame++) {
            double speed = frame <= 200 ? 0.375 : -0.375;
            desc.remainder = moved.remainder;
            moved = checked_move(world, walker(kind), moved.position, V(speed, 0.25), desc);
            assert_vec(moved.position, floor(moved.position.x), floor(moved.position.y));
            assert_near(moved.position.x + moved.remainder.x,
                        20 + 0.375 * (frame <= 200 ? frame : 400 - frame), 1e-9);
            assert_true(moved.on_ground && !moved.on_wall);
            assert_vec(moved.deflected, speed, 0);
        }
    }
    // With no `up`, a slow slide along a slope still advances: by 2/5 of the move sideways, and 1/5
    // downwards.
    abut_move_result moved = {.position = {16, -8}};
    for (int frame = 0; frame < 100; frame++) {
        moved = checked_move(world, crate(), moved.position, V(0, 1),
                             (abut_move_desc){.pixel = 1, .remainder = moved.remainder});
        assert_vec(moved.position, floor(moved.position.x), floor(moved.position.y));
    }
    assert_vec_near(moved.position, 56, 12, 4);
    destroy_stage(world);
}

TEST(a_walk_has_no_speed_limit) {
    abut_world *world = stage("");
    static uint32_t row[100002];
    for (size_t i = 0; i < COUNT(row); i++) {
        row[i] = '#';
    }
    abut_cell_range floor = {0, 1, COUNT(row), 1};
    assert_ok(abut_map_set_cells(abut_world_map(world), SCENE_LAYER, floor, row, NULL));
    abut_move_result moved = checked_move(world, crate(), V(0, 0), V(1600000, 1), plain);
    assert_vec(moved.position, 1600000, 0);
    assert_true(moved.on_ground);
    destroy_stage(world);
}

TEST(a_ball_on_a_mound_goes_right_up_to_a_wall) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_circle(24), 0);
    add_solid(abut_world_map(world), abut_rect(14, -100, 16, 100), 0);
    abut_move_result moved = checked_move(world, abut_circle(8), V(0, -32), V(20, 1), plain);
    assert_vec_near(moved.position, 6, -sqrt(32 * 32 - 6 * 6), NEAR);
    assert_true(moved.on_ground && moved.on_right_wall);

    // A second ball is in the way, a little higher. A segment along the mound's tangent hits that
    // ball before the curve of the mound would.
    destroy_stage(world);
    world = stage("");
    add_solid(abut_world_map(world), abut_circle(24), 0);
    add_body(world, abut_circle(8), V(20, -36), (abut_body_desc){0});
    moved = checked_move(world, abut_circle(8), V(0, -32), V(20, 1), plain);
    assert_near(hypot(moved.position.x, moved.position.y), 32, NEAR);
    assert_near(hypot(moved.position.x - 20, moved.position.y + 36), 16, NEAR);
    assert_true(moved.on_ground && moved.on_right_wall);
    destroy_stage(world);
}

TEST(a_tip_that_is_walked_into_a_corner_hits_the_wall) {
    abut_world *world = stage("\n#\n ###\n");
    abut_shape wedge = abut_hull((abut_vec[]){{0, 0}, {4, -6}, {8, -1}}, 3, NULL, NULL);
    abut_move_hit hits[16];
    abut_move_desc desc = {.up = UP, .hits = hits, .hit_capacity = COUNT(hits)};
    abut_move_result moved = checked_move(world, wedge, V(24, 32), V(-20, 0), desc);
    assert_vec_near(moved.position, 16, 32, NEAR);
    assert_in_range(moved.hit_count, 1, 2);
    assert_vec(hits[moved.hit_count - 1].normal, 1, 0);
    destroy_stage(world);
}

TEST(a_ball_steps_up_a_ledge_as_high_as_its_middle) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_rect(1e9, 0, 256, 16), 0);
    add_solid(abut_world_map(world), abut_rect(1e9 + 64, -8 + 2e-7, 192, 8), 0);
    abut_move_desc desc = {UP, .step = 12};
    assert_vec_near(checked_move(world, abut_circle(8), V(1e9 + 16, -8), V(100, 1), desc).position,
                    1e9 + 116, -16, NEAR);
    destroy_stage(world);
}

TEST(whole_pixels_do_not_creep_under_slanted_gravity) {
    abut_world *world = stage("\n##########\n");
    abut_move_desc desc = {.up = {-1, -2}, .pixel = 1};
    for (int fall = 0; fall < 8; fall++) {
        abut_move_result moved =
            checked_move(world, crate(), V(64, 0), V(0.75 * fall, 1.5 * fall), desc);
        assert_vec(moved.position, 64, 0);
        assert_vec(moved.remainder, 0, 0);
        assert_true(moved.on_ground);
    }
    destroy_stage(world);
}

TEST(nudges_do_not_use_up_a_move) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_rect(0, -256, 16, 256), 0);
    // The ball jumps at a slant, so after each nudge off the corner it heads back under it. It must
    // still end by sliding up the wall.
    abut_move_desc desc = {UP, .nudge = 4};
    for (int across = 1; across <= 14; across++) {
        abut_vec at = checked_move(world, abut_circle(8), V(-7, 4), V(across, -60), desc).position;
        assert_vec_near(at, -8, -56, 0.5);
    }
    destroy_stage(world);
}

TEST(pressing_on_a_wall_does_not_hold_a_body_on_a_steep_slope) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_rect(-16, -64, 16, 256), 0);
    add_outline(abut_world_map(world), {0, 0}, {64, 128}, {0, 128});
    // The last 10 of the fall are deflected along the slope's direction, (1, 2).
    assert_vec_near(checked_move(world, crate(), V(0, -26), V(-100, 20), plain).position, 4, -8,
                    NEAR);
    destroy_stage(world);
}

TEST(a_body_that_skims_a_corner_stops_in_touch_with_it) {
    abut_world *world = stage("");
    add_solid(abut_world_map(world), abut_rect(8 - 1e-9, 0, 16, 64), 0);
    abut_move_desc desc = {UP, .response = ABUT_STOP};
    abut_move_result moved = checked_move(world, abut_pill(16, 2), V(0, -8), V(0, 16), desc);
    assert_vec_near(moved.position, 0, 0, 16.0 / 1000);
    assert_true(moved.on_right_wall);
    destroy_stage(world);
}

// The ground is like the tip of a see-saw: a ledge 1 high, whose top goes on rising by 1 in 10.
TEST(a_step_leads_onto_a_top_that_rises) {
    const abut_shape shapes[] = {abut_rect(-10, -22, 10, 22),
                                 abut_capsule(V(-5, -5), V(-5, -17), 5)};
    const double paces[] = {0.01, 0.5, 2, 16};
    for (size_t i = 0; i < COUNT(shapes) * COUNT(paces); i++) {
        abut_world *world = stage("");
        add_outline(abut_world_map(world), {-99, 0}, {0, 0}, {0, -1}, {90, -10}, {90, 9}, {-99, 9});
        abut_vec at = {-2, 0};
        double pace = paces[i / COUNT(shapes)];
        for (int frame = 0; frame < (int)(32 / pace); frame++) {
            abut_move_desc desc = {.up = UP, .snap = 4, .step = 3};
            abut_move_result moved =
                checked_move(world, shapes[i % COUNT(shapes)], at, V(pace, 0.25), desc);
            assert_true(moved.on_ground);
            at = moved.position;
        }
        assert_near(at.x, 30, NEAR);
        assert_true(i % COUNT(shapes) || fabs(at.y + 4) < NEAR);
        destroy_stage(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_keeps_the_sideways_part_and_drops_the_fall),
        cmocka_unit_test(a_body_does_not_hop_downhill),
        cmocka_unit_test(a_body_at_rest_does_not_creep),
        cmocka_unit_test(hills_change_no_speed_and_launch_nothing),
        cmocka_unit_test(a_steep_slope_is_a_wall),
        cmocka_unit_test(snap_holds_over_drops_up_to_its_height),
        cmocka_unit_test(step_climbs_ledges_up_to_its_height_at_any_speed),
        cmocka_unit_test(a_step_needs_headroom_and_no_more),
        cmocka_unit_test(touches_hold_at_rest_and_name_each_side),
        cmocka_unit_test(up_may_point_any_way),
        cmocka_unit_test(a_drop_skips_only_the_plank_underfoot),
        cmocka_unit_test(a_jump_is_nudged_past_a_ceiling_corner),
        cmocka_unit_test(a_walk_is_nudged_into_a_doorway),
        cmocka_unit_test(whole_pixels_hand_back_the_fraction),
        cmocka_unit_test(a_walk_has_no_speed_limit),
        cmocka_unit_test(a_ball_on_a_mound_goes_right_up_to_a_wall),
        cmocka_unit_test(a_tip_that_is_walked_into_a_corner_hits_the_wall),
        cmocka_unit_test(a_ball_steps_up_a_ledge_as_high_as_its_middle),
        cmocka_unit_test(whole_pixels_do_not_creep_under_slanted_gravity),
        cmocka_unit_test(nudges_do_not_use_up_a_move),
        cmocka_unit_test(pressing_on_a_wall_does_not_hold_a_body_on_a_steep_slope),
        cmocka_unit_test(a_body_that_skims_a_corner_stops_in_touch_with_it),
        cmocka_unit_test(a_step_leads_onto_a_top_that_rises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
