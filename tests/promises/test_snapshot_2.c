// Every release must open tests/snapshot/version-2.snapshot. Its crates are 8 x 8, with their
// position at the bottom left corner, and stand at y = 0.
//
// A raft is going 2 to the right. Its stern has moved, and its bow is yet to:
//
//   slot 0  the stern, now from x = 2 to 34, with a post on its last 4
//   slot 1  the bow, from x = 32 to 64, with a post that hangs over the stern from x = 16 to 20
//   slot 2  a crate at x = 8 that rides the stern, and was held back by the bow's post
//   slot 3  a crate at x = 34 that rides the bow, and was pushed ahead by the stern's post
//
// A ferry lies between two tiles. The scene alone does not show what crates 6 and 8 ride:
//
//   slot 4  the ferry, from x = 112 to 160
//   slot 5  a crate at x = 122 that has never moved, so nothing is known of its ground
//   slot 6  one at x = 110, mostly over the ferry, whose last move ended on the map
//   slot 7  one at x = 134, on the ferry, whose last move ended in the air
//   slot 8  one at x = 158, mostly over a tile, whose last move ended on the ferry
//
//   slot 9   a fast rod of 20 at (0, -100), which has turned from +x to +y since the last step
//   slot 10  a static box of 2 x 2 in the way of that turn, from (8, -92) to (10, -90)
#include "support/check.h"

#include <stdio.h>

enum { STERN, BOW, HELD, AHEAD, FERRY, UNMOVED, ON_MAP, IN_AIR, ON_FERRY, ROD, BOX, BODIES };

static abut_body handle(uint64_t slot) { return (uint64_t)1 << 32 | slot; }

static abut_world *open_stored(void) {
    static uint8_t bytes[4096];
    FILE *file = fopen("tests/snapshot/version-2.snapshot", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *world =
        abut_world_create(&(abut_world_desc){.map = abut_map_create(NULL, NULL)}, NULL);
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    abut_snapshot_destroy(snapshot);
    assert_int_equal(abut_world_body_count(world), BODIES);
    return world;
}

static void close_stored(abut_world *world) {
    abut_map *map = abut_world_map(world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static abut_vec position_of(const abut_world *world, uint64_t slot) {
    abut_body_desc body;
    assert_ok(abut_world_get(world, handle(slot), &body, NULL));
    return body.pose.at;
}

static void shift(abut_world *world, uint64_t slot, double x) {
    abut_move_desc desc = {.up = {0, -1}};
    abut_platform_result result = abut_move_platform(world, handle(slot), V(x, 0), NULL, 0, &desc);
    assert_ok(result.status);
    assert_int_equal(result.crushed, 0);
}

TEST(each_rider_of_the_raft_gets_the_rest_of_its_ride) {
    abut_world *world = open_stored();
    assert_vec(position_of(world, HELD), 8, 0);
    assert_vec(position_of(world, AHEAD), 34, 0);
    shift(world, BOW, 2);
    assert_vec(position_of(world, HELD), 10, 0);
    assert_vec(position_of(world, AHEAD), 34, 0);
    close_stored(world);
}

TEST(the_ferry_carries_only_its_own_riders) {
    abut_world *world = open_stored();
    shift(world, FERRY, 1);
    assert_vec(position_of(world, UNMOVED), 123, 0);
    assert_vec(position_of(world, ON_MAP), 110, 0);
    assert_vec(position_of(world, IN_AIR), 135, 0);
    assert_vec(position_of(world, ON_FERRY), 159, 0);
    close_stored(world);
}

// The rod first meets the box's corner that is 10 to the right of its pivot and 8 below.
TEST(the_turn_of_the_fast_body_is_swept) {
    abut_world *world = open_stored();
    assert_ok(abut_world_step(world, NULL));
    size_t count = 0;
    const abut_body_contact *contact = abut_world_contacts(world, &count);
    assert_int_equal(count, 1);
    assert_true(contact->swept && contact->a == handle(ROD) && contact->b == handle(BOX));
    assert_near(contact->t, atan2(8, 10) / atan2(1, 0), 1e-6);
    close_stored(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rider_of_the_raft_gets_the_rest_of_its_ride),
        cmocka_unit_test(the_ferry_carries_only_its_own_riders),
        cmocka_unit_test(the_turn_of_the_fast_body_is_swept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
