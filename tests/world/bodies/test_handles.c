// Adding, reading and removing bodies: their handles, shapes and positions, and bad input.
#include "common/counting_allocator.h"
#include "world/crowd.h"

#include <string.h>

TEST(a_removed_handle_stays_stale_when_its_slot_is_reused) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body first = add_at(world, abut_circle(1), 1, 2, 0);
    abut_body second = add_at(world, abut_circle(1), 3, 4, 0);
    assert_ok(abut_world_remove(world, first, NULL));
    assert_true(abut_world_next(world, first) == second);
    assert_int_equal(abut_world_remove(world, first + ((uint64_t)1 << 32), NULL),
                     ABUT_STALE_HANDLE);
    abut_body third = add_at(world, abut_box(1, 1), 5, 6, 0);
    const abut_body stale[] = {first, 0, UINT64_MAX};
    for (size_t i = 0; i < COUNT(stale); i++) {
        abut_body_desc desc;
        assert_int_equal(abut_world_remove(world, stale[i], NULL), ABUT_STALE_HANDLE);
        assert_int_equal(abut_world_get(world, stale[i], &desc, NULL), ABUT_STALE_HANDLE);
        assert_int_equal(abut_world_set_pose(world, stale[i], abut_at(0, 0), NULL),
                         ABUT_STALE_HANDLE);
    }
    assert_int_equal(abut_world_body_count(world), 2);
    assert_vec(position_of(world, third), 5, 6);
    abut_world_destroy(world);
}

TEST(a_body_reads_back_and_can_be_cloned) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape shape = abut_box(4, 2);
    abut_body_desc desc = {.shape = &shape, .pose = {{1, 2}, {0, 1}, true}, .user = 77};
    abut_body body = abut_world_add(world, &desc, NULL);
    for (int i = 0; i < 100; i++) {
        assert_ok(abut_world_get(world, body, &desc, NULL));
        body = abut_world_add(world, &desc, NULL);
    }
    assert_ok(abut_world_get(world, body, &desc, NULL));
    assert_true(desc.user == 77 && desc.weight == 1 && desc.pose.mirror);
    assert_vec(abut_shape_bounds(desc.shape, desc.pose).max, 2, 4);
    abut_world_destroy(world);
}

TEST(equal_shapes_are_stored_once_and_outlive_the_callers) {
    const abut_shape parts[] = {abut_circle(2), abut_box(6, 1)};
    allocation_count count = {0};
    abut_shape_desc counted = {.allocator = counting_allocator(&count)};
    abut_shape shape = abut_compound(parts, NULL, COUNT(parts), &counted, NULL);
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body bodies[] = {add_at(world, shape, 0, 0, 0), add_at(world, shape, 1, 0, 0)};
    abut_shape_release(&shape);
    abut_body_desc got[2];
    assert_ok(abut_world_get(world, bodies[0], &got[0], NULL));
    assert_ok(abut_world_get(world, bodies[1], &got[1], NULL));
    assert_ptr_equal(got[0].shape, got[1].shape);
    assert_ok(abut_world_step(world, NULL));
    assert_int_equal(contact_count(world), 1);
    assert_ok(abut_world_remove(world, bodies[0], NULL));
    assert_true(count.live_bytes > 0);
    assert_ok(abut_world_remove(world, bodies[1], NULL));
    assert_int_equal(count.live_bytes, 0);
    abut_world_destroy(world);
}

TEST(positions_are_strided_and_all_or_nothing) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body bodies[] = {add_at(world, abut_circle(1), 0, 0, 0),
                          add_at(world, abut_circle(1), 0, 0, 0)};
    struct {
        abut_vec at;
        int health;
    } entities[] = {{{1, 2}, 10}, {{3, 4}, 20}};
    abut_vec *first = &entities[0].at;
    abut_error error;
    assert_ok(abut_world_set_positions(world, bodies, first, sizeof *entities, 2, NULL));
    entities[0].at.x = 9;
    assert_int_equal(abut_world_set_positions(world, (abut_body[]){bodies[0], 0}, first,
                                              sizeof *entities, 2, &error),
                     ABUT_STALE_HANDLE);
    assert_non_null(strstr(error.message, "bodies[1]"));
    entities[1].at.y = NAN;
    assert_int_equal(abut_world_set_positions(world, bodies, first, sizeof *entities, 2, &error),
                     ABUT_NOT_FINITE);
    assert_non_null(strstr(error.message, "positions[1]"));
    assert_int_equal(abut_world_set_positions(world, bodies, first, 8, 2, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_set_pose(world, bodies[0], abut_at(2e15, 0), NULL),
                     ABUT_OUT_OF_RANGE);
    assert_ok(abut_world_get_positions(world, bodies, first, sizeof *entities, 2, NULL));
    assert_vec(entities[0].at, 1, 2);
    assert_vec(entities[1].at, 3, 4);
    assert_true(entities[0].health == 10 && entities[1].health == 20);
    abut_world_destroy(world);
}

TEST(a_bad_body_is_refused_by_name) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape good = abut_circle(1);
    abut_shape bad = abut_circle(-1);
    const struct {
        abut_body_desc desc;
        const char *field;
        abut_status status;
    } cases[] = {
        {{.shape = NULL}, "shape", ABUT_BAD_ARGUMENT},
        {{.shape = &bad}, "shape", ABUT_NEGATIVE_SIZE},
        {{.shape = &good, .pose.at.x = INFINITY}, "pose", ABUT_NOT_FINITE},
        {{.shape = &good, .pose.turn.x = 2}, "pose", ABUT_BAD_TURN},
        {{.shape = &good, .weight = -1}, "weight", ABUT_OUT_OF_RANGE},
        {{.shape = &good, .weight = NAN}, "weight", ABUT_NOT_FINITE},
    };
    abut_error error;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(abut_world_add(world, &cases[i].desc, &error) == 0);
        assert_int_equal(error.status, cases[i].status);
        assert_non_null(strstr(error.message, cases[i].field));
    }
    assert_int_equal(abut_world_body_count(world), 0);
    abut_world_destroy(world);
    abut_simd absent = abut_simd_available(ABUT_SIMD_NEON) ? ABUT_SIMD_AVX2 : ABUT_SIMD_NEON;
    assert_null(abut_world_create(&(abut_world_desc){.simd = absent}, &error));
    assert_int_equal(error.status, ABUT_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_handle_stays_stale_when_its_slot_is_reused),
        cmocka_unit_test(a_body_reads_back_and_can_be_cloned),
        cmocka_unit_test(equal_shapes_are_stored_once_and_outlive_the_callers),
        cmocka_unit_test(positions_are_strided_and_all_or_nothing),
        cmocka_unit_test(a_bad_body_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
