// A crowd's frame as one call, and a stored snapshot that holds a separation's links.
#include "support/check.h"

#include <stdio.h>

TEST(one_call_slides_steps_and_separates) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape box = abut_box(4, 4), wall = abut_rect(-100, 2, 200, 8);
    abut_world_add(world, &(abut_body_desc){.shape = &wall, .is_static = true}, NULL);
    struct {
        abut_vec position, velocity;
    } entities[2] = {{.velocity = {7, 5}}, {.velocity = {0, 0}}};
    abut_body bodies[] = {
        abut_world_add(world, &(abut_body_desc){.shape = &box}, NULL),
        abut_world_add(world, &(abut_body_desc){.shape = &box, .pose.at = {10, 0}}, NULL)};
    assert_ok(abut_world_advance(world, bodies, &entities[0].position, &entities[0].velocity,
                                 sizeof *entities, 2, NULL));
    assert_vec(entities[0].position, 6.5, 0);
    assert_vec(entities[1].position, 10.5, 0);
    abut_event event = {0};
    assert_true(abut_world_next_event(world, &event));
    assert_true(event.begin && event.a == bodies[0] && event.b == bodies[1]);
    abut_world_destroy(world);
}

// Three boxes of 4 in a row about the origin. The outer two have pressed inwards by 0.25 a frame
// until all came to rest.
TEST(a_stored_crowd_opens_and_stays_at_rest) {
    static uint8_t bytes[4096];
    FILE *file = fopen("tests/snapshot/version-2-crowd.snapshot", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *world = abut_world_create(NULL, NULL);
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(abut_world_body_count(world), 3);
    abut_body bodies[3], body = 0;
    for (size_t i = 0; i < 3; i++) {
        bodies[i] = body = abut_world_next(world, body);
    }
    abut_vec at[3], deltas[] = {{0.25, 0}, {0, 0}, {-0.25, 0}};
    assert_ok(abut_world_advance(world, bodies, at, deltas, 0, 3, NULL));
    for (int i = 0; i < 3; i++) {
        assert_vec_near(at[i], 4 * (i - 1), 0, 0.125);
    }
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_slides_steps_and_separates),
        cmocka_unit_test(a_stored_crowd_opens_and_stays_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
