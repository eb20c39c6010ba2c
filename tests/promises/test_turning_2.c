// Every release must run this program, which calls each function of abut-2.symbols.
#include "support/check.h"

#define PI 3.14159265358979323846

static const abut_move_desc upright = {.up = {0, -1}};

static abut_body add(abut_world *world, abut_shape shape, double x, double y, bool is_static) {
    abut_body_desc desc = {.shape = &shape, .pose = abut_at(x, y), .is_static = is_static};
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_true(body != 0);
    return body;
}

static abut_pose pose_of(const abut_world *world, abut_body body) {
    abut_body_desc desc;
    assert_ok(abut_world_get(world, body, &desc, NULL));
    return desc.pose;
}

TEST(a_pose_between_two_turns_the_short_way_round) {
    abut_pose half = abut_pose_between(abut_at_angle(0, 8, 3), abut_at_angle(4, 0, -3), 0.5);
    assert_vec(half.at, 2, 4);
    assert_vec_near(half.turn, -1, 0, 1e-9);
}

TEST(a_shape_is_scaled_and_then_grown) {
    abut_shape box = abut_rect(1, 2, 3, 4);
    abut_shape scaled = abut_shape_scaled(&box, V(-2, 0.5), &(abut_shape_desc){.radius = 1}, NULL);
    assert_ok(scaled.status);
    abut_bounds bounds = abut_shape_bounds(&scaled, abut_at(0, 0));
    assert_vec(bounds.min, -9, 0);
    assert_vec(bounds.max, -1, 4);
    abut_shape_release(&scaled);
}

// A rod of 32 that swings down meets a floor 16 below it after 30 degrees.
TEST(a_cast_turns) {
    abut_shape rod = abut_segment(V(0, 0), V(32, 0)), ground = abut_rect(0, 16, 48, 16);
    abut_pose from = abut_at(0, 0), to = abut_at_angle(0, 0, PI / 2);
    abut_hit hit = abut_cast_turning(&rod, from, to, &ground, from, from);
    assert_true(hit.hit && !hit.inside);
    assert_near(hit.t, 1.0 / 3, 1e-6);
    assert_vec_near(hit.normal, 0, -1, 1e-6);
    assert_vec_near(hit.point, 16 * sqrt(3), 16, 1e-4);
    abut_pose mirrored = {.mirror = true};
    assert_int_equal(abut_cast_turning(&rod, from, mirrored, &ground, from, from).status,
                     ABUT_BAD_ARGUMENT);

    const uint32_t cells[] = {0, 0, 0, 1, 1, 1};
    abut_layer_desc layer = {.cell_size = {16, 16}, .width = 3, .height = 2, .cells = cells};
    abut_map *map = abut_map_create(NULL, NULL);
    assert_int_equal(abut_map_add_layer(map, &layer, NULL), 1);
    abut_map_hit on_map = abut_map_cast_turning(map, &rod, from, to, NULL);
    assert_true(on_map.hit && on_map.tile.cell.x == 1 && on_map.tile.cell.y == 1);
    assert_near(on_map.t, 1.0 / 3, 1e-6);
    abut_map_destroy(map);

    abut_world *world = abut_world_create(NULL, NULL);
    abut_body body = add(world, ground, 0, 0, true);
    abut_world_hit in_world = abut_world_cast_turning(world, &rod, from, to, NULL);
    assert_true(in_world.hit && in_world.found.body == body);
    assert_near(in_world.t, 1.0 / 3, 1e-6);
    abut_world_destroy(world);
}

TEST(a_body_turns_until_it_meets_something) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body ground = add(world, abut_rect(0, 16, 48, 16), 0, 0, true);
    abut_body door = add(world, abut_rect(0, -2, 32, 2), 0, 0, false);
    abut_turn_result result = abut_turn_body(world, door, PI / 2, NULL);
    assert_ok(result.status);
    assert_true(result.blocked && !result.stuck && result.found.body == ground);
    assert_near(result.angle, PI / 6, 1e-6);
    assert_vec_near(result.normal, 0, -1, 1e-6);
    assert_vec_near(result.point, 16 * sqrt(3), 16, 1e-4);
    assert_vec_near(result.pose.turn, sqrt(3) / 2, 0.5, 1e-6);
    assert_vec(pose_of(world, door).turn, result.pose.turn.x, result.pose.turn.y);
    abut_world_destroy(world);
}

TEST(a_platform_carries_its_rider_round) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body deck = add(world, abut_rect(-32, 0, 64, 8), 0, 0, true);
    abut_body rider = add(world, abut_rect(0, -8, 8, 8), 16, 0, false);
    abut_passenger passenger;
    abut_platform_result result =
        abut_move_platform_to(world, deck, abut_at_angle(0, 0, 0.25), &passenger, 1, &upright);
    assert_ok(result.status);
    assert_true(result.count == 1 && passenger.body == rider && passenger.rides);
    assert_near(passenger.angle, 0.25, 1e-9);
    // Its bottom left corner rests on the deck, which now falls to the right.
    assert_near(passenger.position.y, passenger.position.x * tan(0.25), 1e-4);
    assert_vec_near(pose_of(world, deck).turn, cos(0.25), sin(0.25), 1e-9);
    abut_world_destroy(world);
}

// The crate gives way by 2 of the press's 5.
TEST(a_crush_says_how_deep_and_between_what) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape post = abut_rect(10, -32, 8, 64);
    abut_body wall = abut_world_add(
        world, &(abut_body_desc){.shape = &post, .is_static = true, .category = 4}, NULL);
    abut_shape high = abut_rect(-8, -64, 8, 8), low = abut_rect(-8, -16, 8, 24);
    const abut_hitbox hitboxes[] = {{.shape = &high}, {.shape = &low}};
    abut_body press = abut_world_add(
        world, &(abut_body_desc){.hitboxes = hitboxes, .hitbox_count = 2, .is_static = true}, NULL);
    add(world, abut_rect(0, -8, 8, 8), 0, 0, false);
    abut_passenger crate;
    assert_int_equal(abut_move_platform(world, press, V(5, 0), &crate, 1, NULL).crushed, 1);
    assert_true(crate.hitbox == 1 && crate.against == wall && crate.against_category == 4);
    assert_near(crate.depth, 3, 1e-6);
    abut_world_destroy(world);
}

TEST(a_walker_carries_what_stands_on_it) {
    abut_world *world = abut_world_create(NULL, NULL);
    add(world, abut_rect(0, 16, 48, 16), 0, 0, true);
    abut_body walker = add(world, abut_rect(0, -8, 8, 8), 0, 16, false);
    abut_body hat = add(world, abut_rect(0, -8, 8, 8), 0, 8, false);
    abut_move_desc carrying = {.up = {0, -1}, .carry_riders = true};
    assert_ok(abut_move_body(world, walker, V(3, 0), &carrying).status);
    assert_vec(pose_of(world, hat).at, 3, 8);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_between_two_turns_the_short_way_round),
        cmocka_unit_test(a_shape_is_scaled_and_then_grown),
        cmocka_unit_test(a_cast_turns),
        cmocka_unit_test(a_body_turns_until_it_meets_something),
        cmocka_unit_test(a_platform_carries_its_rider_round),
        cmocka_unit_test(a_crush_says_how_deep_and_between_what),
        cmocka_unit_test(a_walker_carries_what_stands_on_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
