// Stacks, rafts, crushes and turning platforms, in scenes with worked answers. A raft is two
// platforms side by side that move alike, one after the other.
#include "motion/stage.h"

#include <string.h>

#define PI 3.14159265358979323846
#define DEGREES (PI / 180)

enum { CRATE = 16, ENEMY = 32 };

static const abut_move_desc gravity = {.up = {0, -1}};
static const abut_body_desc fixed = {.is_static = true}, loose = {.category = CRATE};
static const abut_body_desc plank = {.is_static = true, .faces_off = ABUT_PLANK};

// The position of each of these shapes is the middle of its bottom.
static abut_shape hero(void) { return abut_rect(-6, -20, 12, 20); }
static abut_shape block(void) { return abut_rect(-8, -16, 16, 16); }
static abut_shape capsule(void) { return abut_capsule(V(0, -6), V(0, -14), 6); }
static abut_shape ball(void) { return abut_capsule(V(0, -8), V(0, -8), 8); }

static abut_passenger passengers[8];

static abut_platform_result move_platform_by(abut_world *world, abut_body platform,
                                             abut_vec delta) {
    abut_platform_result moved =
        abut_move_platform(world, platform, delta, passengers, COUNT(passengers), &gravity);
    assert_ok(moved.status);
    return moved;
}

static abut_platform_result turn_platform_to(abut_world *world, abut_body platform, double angle) {
    abut_vec at = position_of(world, platform);
    abut_platform_result moved = abut_move_platform_to(
        world, platform, abut_at_angle(at.x, at.y, angle), passengers, COUNT(passengers), &gravity);
    assert_ok(moved.status);
    return moved;
}

static abut_move_result fall(abut_world *world, abut_body body) {
    return abut_move_body(world, body, V(0, 0.25), &gravity);
}

#define assert_at(world, body, x, y) assert_vec_near(position_of(world, body), x, y, 1e-9)

static void lift_stack(double unit, int crates, abut_body_desc kind, abut_vec velocity,
                       bool falls) {
    abut_world *world = stage("");
    abut_body lift = add_body(world, abut_rect(-32 * unit, 0, 64 * unit, 8 * unit), V(0, 0), kind);
    abut_body stack[3];
    for (int i = 0; i <= crates; i++) {
        abut_shape shape = i < crates ? block() : hero();
        shape = abut_shape_scaled(&shape, V(unit, unit), NULL, NULL);
        stack[i] = add_body(world, shape, V(i * unit, -16 * i * unit), loose);
    }
    for (int frame = 1; frame <= 300; frame++) {
        abut_platform_result moved =
            move_platform_by(world, lift, V(velocity.x * unit, velocity.y * unit));
        assert_true(moved.crushed == 0 && moved.count == (uint32_t)crates + 1);
        for (int i = 0; i <= crates; i++) {
            assert_true(passengers[i].rides);
            assert_true(!falls || abut_move_body(world, stack[i], V(0, unit), &gravity).on_ground);
            assert_vec_near(position_of(world, stack[i]), (i + frame * velocity.x) * unit,
                            (frame * velocity.y - 16 * i) * unit, 1e-7 * unit);
        }
    }
    destroy_stage(world);
}

TEST(a_stack_moves_as_one) {
    const abut_vec velocities[] = {{0, -1 / 3.0}, {0, -5 / 6.0}, {0, 0.7},
                                   {0.1, 0},      {-37.3, 51.7}, {1e-3, -99}};
    const double units[] = {1, 0.01, 1 / 3.0};
    for (size_t i = 0; i < COUNT(velocities) * COUNT(units); i++) {
        for (int variant = 0; variant < 8; variant++) {
            lift_stack(units[i % COUNT(units)], 1 + variant % 2, variant & 2 ? plank : fixed,
                       velocities[i / COUNT(units)], variant & 4);
        }
    }
}

// Each bit of `orders` says which half of the raft moves first in one frame.
static void ride_raft(abut_vec velocity, double x, int orders, bool falls) {
    abut_world *world = stage("");
    abut_body halves[] = {add_body(world, abut_rect(0, 0, 32, 8), V(0, 0), fixed),
                          add_body(world, abut_rect(32, 0, 32, 8), V(0, 0), fixed)};
    abut_body rider = add_body(world, hero(), V(x, 0), loose);
    abut_body hat = add_body(world, block(), V(x, -20), loose);
    for (int frame = 1; frame <= 4; frame++, orders >>= 1) {
        assert_int_equal(move_platform_by(world, halves[orders & 1], velocity).crushed, 0);
        assert_int_equal(move_platform_by(world, halves[!(orders & 1)], velocity).crushed, 0);
        assert_at(world, rider, x + frame * velocity.x, frame * velocity.y);
        assert_at(world, hat, x + frame * velocity.x, frame * velocity.y - 20);
        assert_true(!falls || (fall(world, rider).on_ground && fall(world, hat).on_ground));
    }
    destroy_stage(world);
}

TEST(a_raft_carries_its_rider_once_in_any_order) {
    const abut_vec velocities[] = {{2, 0},  {-2, 0}, {0, -2}, {0, 2},
                                   {3, -2}, {-3, 5}, {20, 0}, {-9, -1}};
    const double places[] = {29, 31.5, 32, 32.5, 26, 37.75};
    for (size_t i = 0; i < COUNT(velocities) * COUNT(places); i++) {
        for (int orders = 0; orders < 32; orders++) {
            ride_raft(velocities[i / COUNT(places)], places[i % COUNT(places)], orders,
                      orders & 16);
        }
    }
}

TEST(a_wall_that_keeps_pace_with_a_deck_changes_nothing) {
    for (int variant = 0; variant < 4; variant++) {
        abut_world *world = stage("");
        abut_body parts[] = {add_body(world, abut_rect(-32, 0, 64, 8), V(0, 0), fixed),
                             add_body(world, abut_rect(6, -30, 4, 30), V(0, 0), fixed)};
        abut_body rider = add_body(world, hero(), V(0, 0), loose);
        abut_vec velocity = {variant & 2 ? 2 : -2, 0};
        move_platform_by(world, parts[variant & 1], velocity);
        move_platform_by(world, parts[!(variant & 1)], velocity);
        assert_at(world, rider, velocity.x, 0);
        destroy_stage(world);
    }
}

TEST(a_body_rides_what_more_of_it_stands_on) {
    for (int variant = 0; variant < 4; variant++) {
        abut_world *world = stage("\n\n##\n");
        abut_body ferry = add_body(world, abut_rect(32, 32, 32, 8), V(0, 0), fixed);
        double x = variant & 1 ? 37 : 27;
        abut_body rider = add_body(world, hero(), V(x, 32), loose);
        assert_true(!(variant & 2) ||
                    fall(world, rider).ground.found.body == (variant & 1 ? ferry : 0));
        assert_int_equal(move_platform_by(world, ferry, V(2, 0)).count, variant & 1);
        assert_at(world, rider, x + 2 * (variant & 1), 32);
        destroy_stage(world);
    }
}

TEST(a_body_that_is_put_elsewhere_forgets_its_carrier) {
    abut_world *world = stage("\n\n##\n");
    abut_body ferry = add_body(world, abut_rect(32, 32, 32, 8), V(0, 0), fixed);
    abut_body rider = add_body(world, hero(), V(37, 32), loose);
    for (int variant = 0; variant < 2; variant++) {
        assert_ok(abut_world_teleport(world, rider, abut_at(37, 32), NULL));
        assert_true(fall(world, rider).ground.found.body == ferry);
        assert_ok(variant ? abut_world_set_pose(world, rider, abut_at(27, 32), NULL)
                          : abut_world_set_positions(world, &rider, &V(27, 32), 0, 1, NULL));
        assert_int_equal(move_platform_by(world, ferry, V(-0.25, 0)).count, 0);
    }
    destroy_stage(world);
}

// The corner is 5 to the side of the capsule's axis, and the radius is 6. So the corner is sqrt(11)
// below the centre of the capsule's lower end.
TEST(a_round_body_on_a_corner_is_carried) {
    for (int asked = 0; asked < 2; asked++) {
        abut_world *world = stage("");
        abut_body lift = add_body(world, abut_rect(-32, 0, 32, 8), V(0, 0), fixed);
        double y = 6 - sqrt(11);
        abut_body rider = add_body(world, capsule(), V(5, y), loose);
        abut_move_desc desc = {.up = UP, .snap = 4};
        assert_true(!asked ||
                    abut_move_body(world, rider, V(0, 1), &desc).ground.found.body == lift);
        move_platform_by(world, lift, V(-3, 2));
        assert_at(world, rider, 2, y + 2);
        destroy_stage(world);
    }
}

// The ram's corner is `clip` below the top of the capsule, whose radius is 6. So the corner touches
// it at a distance of sqrt(36 - (6 - clip)^2) from its axis.
TEST(a_clipped_head_is_pushed_along) {
    const double clips[] = {1, 0.01, 3}, velocities[] = {0.1, 2, 50};
    for (size_t i = 0; i < COUNT(clips) * COUNT(velocities); i++) {
        double clip = clips[i / COUNT(velocities)], velocity = velocities[i % COUNT(velocities)];
        abut_world *world = stage("");
        add_body(world, abut_rect(-99, 0, 999, 8), V(0, 0), fixed);
        abut_body ram = add_body(world, abut_rect(-16, -28 + clip, 16, 8), V(-10, 0), fixed);
        abut_body body = add_body(world, capsule(), V(0, 0), loose);
        for (int frame = 0; frame < (int)(100 / velocity); frame++) {
            assert_int_equal(move_platform_by(world, ram, V(velocity, 0)).crushed, 0);
        }
        assert_vec_near(position_of(world, body), 90 + sqrt(clip * (12 - clip)), 0, NEAR);
        destroy_stage(world);
    }
}

TEST(a_crush_says_how_deep_and_between_what) {
    abut_world *world = stage("\n\nggg\n");
    abut_shape rod = abut_rect(20, -60, 4, 40), head = abut_rect(0, 0, 48, 8);
    const abut_hitbox parts[] = {{.shape = &rod}, {.shape = &head}};
    abut_body press = abut_world_add(
        world, &(abut_body_desc){.hitboxes = parts, .hitbox_count = 2, .is_static = true}, NULL);
    abut_body body = add_body(world, hero(), V(24, 32), loose);
    assert_int_equal(move_platform_by(world, press, V(0, 5.5)).crushed, 1);
    assert_true(passengers->body == body && passengers->crushed && passengers->hitbox == 1);
    assert_true(passengers->against == 0 && passengers->against_category == GLASS);
    assert_exact(passengers->depth, 1.5);
    assert_at(world, body, 24, 32);

    move_platform_by(world, press, V(0, -22));
    abut_body hat = add_body(world, block(), V(24, 12), loose);
    assert_int_equal(move_platform_by(world, press, V(0, 4.75)).crushed, 1);
    assert_true(passengers->body == hat && passengers->against == body &&
                passengers->against_category == CRATE);
    assert_exact(passengers->depth, 0.25);
    destroy_stage(world);
}

TEST(a_body_that_is_spared_stays_put_can_walk_and_is_crushed_deeper) {
    abut_world *world = stage("\n\n#####\n");
    abut_body press = add_body(world, abut_rect(16, 4, 16, 8), V(0, 0), fixed);
    abut_body body = add_body(world, hero(), V(24, 32), loose);
    for (int frame = 1; frame <= 4; frame++) {
        assert_int_equal(move_platform_by(world, press, V(0, 0.5)).crushed, 1);
        assert_exact(passengers->depth, 0.5 * frame);
        abut_move_result moved = abut_move_body(world, body, V(0.5, 0.25), &gravity);
        assert_true(moved.on_ground && !moved.stuck);
        assert_vec(moved.position, 24 + 0.5 * frame, 32);
    }
    destroy_stage(world);
}

TEST(a_ferry_that_runs_level_with_a_floor_takes_no_one_away) {
    for (int variant = 0; variant < 8; variant++) {
        double unit = variant & 1 ? 0.03 : 1;
        abut_world *world = stage("");
        abut_shape floor = abut_rect(-200 * unit, 0, 400 * unit, 20 * unit);
        abut_shape platform = abut_box(48 * unit, 8 * unit),
                   shape = variant & 4 ? capsule() : hero();
        abut_body ferry =
            variant & 2 ? add_body(world, platform, V(-76 * unit, 4 * unit), fixed) : 0;
        add_body(world, floor, V(0, 0), fixed);
        ferry = ferry ? ferry : add_body(world, platform, V(-76 * unit, 4 * unit), fixed);
        abut_body body =
            add_body(world, abut_shape_scaled(&shape, V(unit, unit), NULL, NULL), V(0, 0), loose);
        for (int frame = 0; frame < 150; frame++) {
            assert_int_equal(move_platform_by(world, ferry, V(unit, 0)).count, 0);
            assert_true(fall(world, body).on_ground);
        }
        destroy_stage(world);
    }
}

TEST(a_step_ends_what_a_rider_was_owed) {
    abut_world *world = stage("");
    abut_body ferry = add_body(world, abut_rect(-32, 0, 64, 8), V(0, 0), fixed);
    abut_body gate = add_body(world, abut_rect(8, -30, 4, 29), V(0, 0), fixed);
    abut_body rider = add_body(world, block(), V(0, 0), loose);
    move_platform_by(world, ferry, V(6, 0));
    assert_ok(abut_world_step(world, NULL));
    move_platform_by(world, gate, V(0, -40));
    assert_at(world, rider, 0, 0);
    destroy_stage(world);
}

TEST(a_tall_stack_that_is_pushed_by_its_middle_goes_downhill_whole) {
    abut_world *world = stage("");
    add_outline(abut_world_map(world), {-99, 0}, {0, 0}, {30, 30}, {300, 30}, {300, 50}, {-99, 50});
    abut_body pusher = add_body(world, abut_rect(-6, -24, 12, 24), V(-14, 0), (abut_body_desc){0}),
              stack[3];
    for (int i = 0; i < 3; i++) {
        stack[i] = add_body(world, block(), V(0, -16 * i), loose);
    }
    for (int frame = 0; frame < 60; frame++) {
        abut_move_body(world, pusher, V(1, 0.25),
                       &(abut_move_desc){.up = UP, .snap = 4, .push = CRATE});
    }
    for (int i = 0; i < 3; i++) {
        assert_at(world, stack[i], 60, 30 - 16 * i);
    }
    destroy_stage(world);
}

// The hero's top corner is 4 below the boulder's centre, so it touches the boulder at sqrt(24^2 -
// 4^2) to the side of that centre.
TEST(a_walker_does_not_lift_a_boulder_that_it_walks_into) {
    for (int carries = 0; carries < 2; carries++) {
        abut_world *world = stage("");
        add_body(world, abut_rect(-99, 0, 999, 8), V(0, 0), fixed);
        abut_body walker = add_body(world, hero(), V(0, 0), loose);
        abut_body boulder = add_body(world, abut_circle(24), V(60, -24), loose);
        for (int frame = 0; frame < 60; frame++) {
            abut_move_body(world, walker, V(1, 0.25),
                           &(abut_move_desc){.up = UP, .carry_riders = carries});
        }
        assert_at(world, walker, 54 - sqrt(560), 0);
        assert_at(world, boulder, 60, -24);
        destroy_stage(world);
    }
}

TEST(a_ball_slips_out_from_under_a_corner_but_not_from_under_a_face) {
    for (int variant = 0; variant < 2; variant++) {
        abut_world *world = stage("\n\n#########\n");
        abut_body press = add_body(world, abut_rect(0, 0, variant ? 70 : 60, 8), V(0, 0), fixed);
        abut_body body = add_body(world, ball(), V(64, 32), loose);
        uint32_t crushed = 0;
        for (int frame = 0; frame < 18 && !crushed; frame++) {
            crushed = move_platform_by(world, press, V(0, 1)).crushed;
        }
        assert_int_equal(crushed, variant);
        assert_vec_near(position_of(world, body), variant ? 64 : 68, 32, 0.01);
        destroy_stage(world);
    }
}

TEST(a_pushed_crate_takes_what_stands_on_it) {
    for (int by_platform = 0; by_platform < 2; by_platform++) {
        abut_world *world = stage("\n\n\n#########\n");
        abut_body pusher = add_body(world, abut_rect(0, -8, 8, 8), V(0, 48), fixed);
        abut_body lower = add_body(world, block(), V(16, 48), loose);
        abut_body upper = add_body(world, hero(), V(17, 32), (abut_body_desc){0});
        if (by_platform) {
            assert_int_equal(move_platform_by(world, pusher, V(10, 0)).count, 2);
        } else {
            abut_move_body(world, pusher, V(10, 0), &(abut_move_desc){.up = UP, .push = CRATE});
        }
        assert_at(world, lower, 26, 48);
        assert_at(world, upper, 27, 32);
        destroy_stage(world);
    }
}

TEST(a_pushed_stack_follows_the_ground_up_and_down) {
    for (int variant = 0; variant < 4; variant++) {
        double slope = variant & 1 ? -0.5 : 0.5, velocity = variant & 2 ? 9 : 1;
        abut_world *world = stage("");
        add_outline(abut_world_map(world), {-99, 0}, {40, 0}, {2040, 2000 * slope}, {2040, 1e4},
                    {-99, 1e4});
        abut_body pusher =
            add_body(world, abut_rect(-6, -14, 12, 14), V(0, 0), (abut_body_desc){0});
        abut_body lower = add_body(world, abut_rect(-8, -30, 16, 30), V(14, 0), loose);
        abut_body upper = add_body(world, hero(), V(15, -30), (abut_body_desc){0});
        abut_move_desc desc = {.up = UP, .snap = 4, .push = CRATE};
        for (int frame = 1; frame <= 100; frame++) {
            assert_true(abut_move_body(world, pusher, V(velocity, 0.25), &desc).on_ground);
            double x = 14 + frame * velocity, y = slope * fmax(x - 40 + (slope > 0 ? -8 : 8), 0);
            assert_vec_near(position_of(world, lower), x, y, NEAR);
            assert_vec_near(position_of(world, upper), x + 1, y - 30, NEAR);
        }
        destroy_stage(world);
    }
}

TEST(a_rider_does_not_keep_a_walker_off_a_ramp_or_a_step) {
    for (int variant = 0; variant < 8; variant++) {
        abut_world *world =
            stage(variant & 1 ? "\n\n\n..../####\n#########\n" : "\n\n\n...._____\n#########\n");
        abut_body walker = add_body(world, abut_rect(-16, -16, 32, 16), V(46, 64),
                                    (abut_body_desc){.category = ENEMY});
        abut_body rider = add_body(world, hero(), V(56, 48), loose);
        abut_move_desc desc = {.up = UP,
                               .step = 8,
                               .carry_riders = variant & 2,
                               .ignore = ENEMY,
                               .pixel = variant >= 4};
        for (int frame = 0; frame < 20; frame++) {
            abut_move_body(world, walker, V(1, 0.25), &desc);
        }
        double top = variant & 1 ? 48 : 56;
        assert_at(world, walker, 66, top);
        assert_at(world, rider, variant & 2 ? 76 : 56, top - 16);
        destroy_stage(world);
    }
}

TEST(a_walker_that_carries_jumps_as_far_as_its_rider_has_room) {
    abut_world *world = stage("###\n\n\n\n###\n");
    abut_body walker = add_body(world, block(), V(16, 64), loose);
    abut_body rider = add_body(world, hero(), V(16, 48), loose);
    assert_true(abut_move_body(world, walker, V(0, -5), &gravity).on_ceiling);
    assert_at(world, walker, 16, 64);
    abut_move_desc desc = {.up = UP, .carry_riders = true};
    abut_move_body(world, walker, V(3, -5), &desc);
    assert_at(world, rider, 19, 43);
    abut_move_body(world, walker, V(0, -50), &desc);
    assert_at(world, walker, 19, 52);
    assert_at(world, rider, 19, 36);
    abut_move_body(world, walker, V(-1, 50), &desc);
    assert_at(world, rider, 18, 48);
    destroy_stage(world);
}

// The rider, 12 wide, stands on its uphill corner, which is 30 - 6 or 30 + 6 from the pivot.
TEST(a_see_saw_carries_its_rider_round) {
    for (int variant = 0; variant < 8; variant++) {
        abut_world *world = stage("");
        abut_body platform =
            add_body(world, abut_rect(-48, 0, 96, 4), V(0, 0), variant & 1 ? plank : fixed);
        abut_body rider = add_body(world, hero(), V(30, 0), loose);
        abut_body hat = add_body(world, block(), V(30, -20), loose);
        double sign = variant & 2 ? 1 : -1, velocity = sign * (variant & 4 ? 10 : 0.5) * DEGREES,
               arm = 30 - 6 * sign;
        for (int frame = 1; frame * fabs(velocity) < 41 * DEGREES; frame++) {
            abut_vec before = position_of(world, rider);
            assert_int_equal(turn_platform_to(world, platform, frame * velocity).count, 2);
            abut_vec at = position_of(world, rider);
            assert_vec_near(at, arm * cos(frame * velocity) + 6 * sign, arm * sin(frame * velocity),
                            0.01);
            assert_at(world, hat, at.x, at.y - 20);
            assert_true(passengers[0].rides && passengers[1].rides && !passengers[0].crushed);
            assert_near(passengers[1].angle, velocity, 1e-15);
            assert_vec(passengers[0].moved, at.x - before.x, at.y - before.y);
            assert_true(fall(world, rider).ground.found.body == platform);
            assert_at(world, rider, at.x, at.y);
        }
        destroy_stage(world);
    }
}

TEST(a_wheel_takes_a_ball_round_until_it_is_too_steep) {
    abut_world *world = stage("");
    abut_body wheel = add_body(world, abut_circle(32), V(0, 0), fixed);
    abut_body rider = add_body(world, abut_circle(8), V(0, -40), loose);
    turn_platform_to(world, wheel, 0.5);
    assert_at(world, rider, 40 * sin(0.5), -40 * cos(0.5));
    turn_platform_to(world, wheel, 2);
    assert_near(passengers->angle, 46 * DEGREES - 0.5, 1 / 32.0);
    assert_vec_near(position_of(world, rider), 40 * sin(0.5 + passengers->angle),
                    -40 * cos(0.5 + passengers->angle), 0.02);
    destroy_stage(world);
}

TEST(a_slow_wheel_carries_a_body_on_whole_pixels) {
    abut_world *world = stage("");
    abut_body wheel = add_body(world, abut_circle(64), V(0, 0), fixed);
    abut_body rider = add_body(world, hero(), V(0, -64), loose);
    abut_move_desc desc = {.up = UP, .pixel = 1};
    for (int frame = 1; frame <= 200; frame++) {
        abut_move_platform_to(world, wheel, abut_at_angle(0, 0, frame * 0.002), NULL, 0, &desc);
        abut_move_result moved = abut_move_body(world, rider, V(0, 0.25), &desc);
        assert_true(moved.on_ground && moved.position.x == floor(moved.position.x));
    }
    assert_near(position_of(world, rider).x, 64 * 0.4, 3);
    destroy_stage(world);
}

// A top-down scene, in which the door makes a quarter turn in one call. It meets the ball 42.24
// from the hinge, with 0.88 radians to go. With no friction, the ball then slides outwards by its
// radius for each radian.
TEST(a_door_pushes_what_it_swings_into_and_crushes_it_on_a_wall) {
    for (int walled = 0; walled < 2; walled++) {
        abut_world *world = stage("");
        abut_body door = add_body(world, abut_segment(V(0, 0), V(64, 0)), V(0, 0), fixed);
        abut_body body = add_body(world, abut_circle(4), V(30, 30), loose);
        abut_body wall = walled ? add_body(world, abut_rect(-8, 0, 8, 99), V(0, 0), fixed) : 0;
        abut_platform_result moved =
            abut_move_platform_to(world, door, abut_at_angle(0, 0, PI / 2), passengers, 1, NULL);
        assert_true(moved.count == 1 && !passengers->rides && passengers->angle == 0);
        assert_true(passengers->crushed == walled && passengers->against == wall);
        assert_near(position_of(world, body).x, walled ? 4 : -4, NEAR);
        assert_true(walled || fabs(position_of(world, body).y - (42.24 + 4 * 0.88)) < 1);
        destroy_stage(world);
    }
}

TEST(a_bad_pose_moves_nothing) {
    abut_world *world = stage("");
    abut_body platform = add_body(world, abut_rect(-48, 0, 96, 4), V(0, 0), fixed);
    abut_body rider = add_body(world, hero(), V(30, 0), loose);
    uint64_t hash = abut_world_hash(world);
    const abut_pose poses[] = {{.at = {NAN, 0}}, {.turn = {3, 0}}, {.mirror = true}};
    for (size_t i = 0; i < COUNT(poses); i++) {
        abut_error error = {0};
        abut_move_desc desc = {.up = UP, .error = &error};
        assert_true(abut_move_platform_to(world, platform, poses[i], NULL, 0, &desc).status !=
                    ABUT_OK);
        assert_non_null(strstr(error.message, "pose"));
    }
    assert_int_equal(abut_turn_body(world, rider, INFINITY, NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_turn_body(world, 0, 1, NULL).status, ABUT_STALE_HANDLE);
    assert_int_equal(
        abut_move_body(world, rider, V(1, 0), &(abut_move_desc){.carry_riders = true}).status,
        ABUT_BAD_ARGUMENT);
    assert_true(abut_world_hash(world) == hash);
    destroy_stage(world);
}

// The ship's ends are 30 from its middle. The walls are 24 away and the radius is 4, so the ship is
// blocked when 30 sin(angle) is 20.
TEST(a_ship_turns_as_far_as_its_corridor_lets_it) {
    abut_world *world = stage("#########\n\n\n\n#########\n");
    abut_body ship = add_body(world, abut_capsule(V(-30, 0), V(30, 0), 4), V(64, 40), loose);
    abut_turn_result turned = abut_turn_body(world, ship, 0.5, NULL);
    assert_true(!turned.blocked && turned.angle == 0.5);
    turned = abut_turn_body(world, ship, 100, NULL);
    assert_true(turned.blocked && turned.found.tile.id == '#');
    assert_near(turned.angle, asin(2 / 3.0) - 0.5, 1e-7);
    assert_near(fabs(turned.normal.y), 1, 1e-12);
    assert_near(abut_turn_body(world, ship, 1, NULL).angle, 0, 1e-7);
    abut_move_result moved = abut_move_body(world, ship, V(10, 0), NULL);
    assert_vec_near(moved.position, 74, 40, 1e-9);
    assert_near(abut_turn_body(world, ship, -2, NULL).angle, -2 * asin(2 / 3.0), 1e-7);
    destroy_stage(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_moves_as_one),
        cmocka_unit_test(a_raft_carries_its_rider_once_in_any_order),
        cmocka_unit_test(a_wall_that_keeps_pace_with_a_deck_changes_nothing),
        cmocka_unit_test(a_body_rides_what_more_of_it_stands_on),
        cmocka_unit_test(a_body_that_is_put_elsewhere_forgets_its_carrier),
        cmocka_unit_test(a_round_body_on_a_corner_is_carried),
        cmocka_unit_test(a_clipped_head_is_pushed_along),
        cmocka_unit_test(a_crush_says_how_deep_and_between_what),
        cmocka_unit_test(a_body_that_is_spared_stays_put_can_walk_and_is_crushed_deeper),
        cmocka_unit_test(a_ferry_that_runs_level_with_a_floor_takes_no_one_away),
        cmocka_unit_test(a_step_ends_what_a_rider_was_owed),
        cmocka_unit_test(a_tall_stack_that_is_pushed_by_its_middle_goes_downhill_whole),
        cmocka_unit_test(a_walker_does_not_lift_a_boulder_that_it_walks_into),
        cmocka_unit_test(a_ball_slips_out_from_under_a_corner_but_not_from_under_a_face),
        cmocka_unit_test(a_pushed_crate_takes_what_stands_on_it),
        cmocka_unit_test(a_pushed_stack_follows_the_ground_up_and_down),
        cmocka_unit_test(a_rider_does_not_keep_a_walker_off_a_ramp_or_a_step),
        cmocka_unit_test(a_walker_that_carries_jumps_as_far_as_its_rider_has_room),
        cmocka_unit_test(a_see_saw_carries_its_rider_round),
        cmocka_unit_test(a_wheel_takes_a_ball_round_until_it_is_too_steep),
        cmocka_unit_test(a_slow_wheel_carries_a_body_on_whole_pixels),
        cmocka_unit_test(a_door_pushes_what_it_swings_into_and_crushes_it_on_a_wall),
        cmocka_unit_test(a_bad_pose_moves_nothing),
        cmocka_unit_test(a_ship_turns_as_far_as_its_corridor_lets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
