// A step's contacts equal those of brute force, come in one order and stay within their limit. A
// steady step allocates nothing, and a failed allocation changes nothing.
#include "common/counting_allocator.h"
#include "world/crowd.h"

#include <string.h>

TEST(random_edits_agree_with_brute_force) {
    rng random = {1};
    size_t total = 0;
    for (size_t scene = 0; scene < case_count(6); scene++) {
        double low = scene % 2 ? -1e9 : -10;
        abut_world *world = abut_world_create(NULL, NULL);
        for (int round = 0; round < 12; round++) {
            add_crowd(world, &random, 50, low, low + 20);
            add_at(world, random_shape(&random, round % 3 ? 0.01 : 10), low + round, low + 10, 0);
            for (abut_body body = abut_world_next(world, 0); body;
                 body = abut_world_next(world, body)) {
                double x = low + random_int(&random, 0, 20);
                abut_vec at = {x, low + random_int(&random, 0, 20)};
                int choice = random_int(&random, 0, 5);
                if (choice == 0) {
                    assert_ok(abut_world_remove(world, body, NULL));
                } else if (choice == 1) {
                    assert_ok(abut_world_set_positions(world, &body, &at, 0, 1, NULL));
                } else if (choice == 2) {
                    assert_ok(
                        abut_world_set_pose(world, body, abut_at_angle(at.x, at.y, round), NULL));
                }
            }
            assert_ok(abut_world_step(world, NULL));
            assert_brute_force(world);
            total += contact_count(world);
            assert_ok(abut_world_separate(world, NULL));
        }
        abut_world_destroy(world);
    }
    assert_true(total > 5000);
}

TEST(a_tiny_overlap_is_found_and_a_rounding_is_not_one) {
    const double places[] = {0, 1e9, -1e9};
    for (size_t i = 0; i < COUNT(places); i++) {
        double x = places[i];
        abut_world *world = abut_world_create(NULL, NULL);
        add_at(world, abut_box(2, 2), x, x, 0);
        add_at(world, abut_box(2, 2), x - 2, x, 0);
        add_at(world, abut_box(2, 2), x, nextafter(x + 2, x), 0);
        abut_body right = add_at(world, abut_box(2, 2), x + 2 - 0x1p-20, x - 0.5, 0);
        assert_ok(abut_world_step(world, NULL));
        assert_int_equal(contact_count(world), 1);
        assert_true(abut_world_contacts(world, NULL)->b == right);
        assert_vec(abut_world_contacts(world, NULL)->contact.normal, -1, 0);
        abut_world_destroy(world);
    }
}

static uint64_t play(const abut_world_desc *desc) {
    abut_world *world = abut_world_create(desc, NULL);
    add_crowd(world, &(rng){2}, 5000, 0, 120);
    for (int i = 0; i < 4; i++) {
        assert_ok(abut_world_step(world, NULL));
        assert_ok(abut_world_separate(world, NULL));
    }
    assert_true(contact_count(world) > 500);
    uint64_t hash = world_hash(world);
    abut_world_destroy(world);
    return hash;
}

static void run_backwards(void *context, void (*task)(void *data, uint32_t index), void *data,
                          uint32_t count) {
    *(uint32_t *)context += count;
    while (count-- > 0) {
        task(data, count);
    }
}

TEST(the_bits_depend_on_neither_threads_nor_cells_nor_lanes) {
    uint64_t want = play(NULL);
    for (uint32_t threads = 1; threads <= 8; threads++) {
        abut_world_desc desc = {0};
        assert_ok(abut_tasks_create(&desc.tasks, threads, NULL, NULL));
        assert_int_equal(play(&desc), want);
        abut_tasks_destroy(&desc.tasks);
    }
    uint32_t tasks_run = 0;
    assert_int_equal(play(&(abut_world_desc){.tasks = {run_backwards, &tasks_run, 1000}}), want);
    assert_true(tasks_run > 0);
    assert_int_equal(play(&(abut_world_desc){.cell_size = 25}), want);
    for (abut_simd simd = ABUT_SIMD_SCALAR; simd <= ABUT_SIMD_WASM; simd++) {
        if (abut_simd_available(simd)) {
            assert_int_equal(play(&(abut_world_desc){.simd = simd}), want);
        }
    }
}

TEST(a_pile_on_one_spot_meets_the_limit_and_keeps_the_last_contacts) {
    allocation_count count = {0};
    abut_world *world =
        abut_world_create(&(abut_world_desc){.allocator = counting_allocator(&count)}, NULL);
    for (int i = 0; i < 10000; i++) {
        add_at(world, abut_circle(1), 0, 0, 0);
        if (i == 2) {
            assert_ok(abut_world_step(world, NULL));
        }
    }
    abut_error error;
    assert_int_equal(abut_world_step(world, &error), ABUT_OVER_LIMIT);
    assert_non_null(strstr(error.message, "1048576"));
    assert_non_null(strstr(error.message, "max_contacts"));
    assert_int_equal(contact_count(world), 3);
    assert_true(count.live_bytes <= (size_t)10000 * 256);
    abut_world_destroy(world);
}

TEST(a_steady_step_allocates_nothing) {
    enum { BODIES = 2000, WARM_UP_FRAMES = 2 };
    allocation_count count = {0};
    abut_world *world =
        abut_world_create(&(abut_world_desc){.allocator = counting_allocator(&count)}, NULL);
    rng random = {3};
    add_crowd(world, &random, BODIES, 0, 100);
    size_t calls = 0;
    for (int frame = 0; frame < 20; frame++) {
        calls = frame <= WARM_UP_FRAMES ? count.calls : calls;
        for (abut_body body = abut_world_next(world, 0); body;
             body = abut_world_next(world, body)) {
            double x = random_between(&random, 0, 100);
            abut_vec at = {x, random_between(&random, 0, 100)};
            assert_ok(abut_world_set_positions(world, &body, &at, 0, 1, NULL));
        }
        assert_ok(abut_world_step(world, NULL));
        assert_ok(abut_world_separate(world, NULL));
    }
    assert_int_equal(count.calls, calls);
    abut_world_destroy(world);
}

static abut_status perform(abut_world *world, int action) {
    abut_error error = {0};
    if (action % 20 == 18) {
        return abut_world_step(world, NULL);
    }
    if (action % 20 == 19) {
        return abut_world_separate(world, NULL);
    }
    abut_shape shape = abut_circle(1 + action / 64.0);
    abut_world_add(world, &(abut_body_desc){.shape = &shape, .pose.at = {action % 7, action % 5}},
                   &error);
    return error.status;
}

// Each failed call must change nothing, and succeed when it is made again.
static uint64_t play_with(allocation_count *count) {
    abut_world_desc desc = {.allocator = counting_allocator(count)};
    abut_world *world = abut_world_create(&desc, NULL);
    world = world ? world : abut_world_create(&desc, NULL);
    for (int action = 0; action < 60; action++) {
        uint64_t before = world_hash(world);
        abut_status status = perform(world, action);
        if (status != ABUT_OK) {
            assert_int_equal(status, ABUT_OUT_OF_MEMORY);
            assert_int_equal(world_hash(world), before);
            assert_ok(perform(world, action));
        }
    }
    uint64_t hash = world_hash(world);
    abut_world_destroy(world);
    assert_int_equal(count->live_bytes, 0);
    return hash;
}

TEST(each_allocation_may_fail) {
    allocation_count clean = {0};
    uint64_t want = play_with(&clean);
    assert_true(clean.calls > 20);
    for (size_t fail = 1; fail <= clean.calls; fail++) {
        assert_int_equal(play_with(&(allocation_count){.fail_at = fail}), want);
    }
}

// A ball in a compound grid of discs. Its push-out meets more pairs of pieces than fit on the
// stack, and so allocates.
TEST(a_compound_that_runs_out_of_memory_fails_the_call_and_changes_nothing) {
    enum { SIDE = 8, PARTS = SIDE * SIDE };
    allocation_count count = {0};
    abut_shape parts[PARTS];
    abut_pose poses[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = abut_circle(0.5);
        poses[i] = (abut_pose){.at = {i % SIDE, (i - i % SIDE) / (double)SIDE}};
    }
    abut_shape discs = abut_compound(
        parts, poses, PARTS, &(abut_shape_desc){.allocator = counting_allocator(&count)}, NULL);
    abut_world *world = abut_world_create(NULL, NULL);
    add_at(world, abut_circle(1), 100, 0, 0);
    abut_body ball = add_at(world, abut_circle(1), 101, 1, 0);
    assert_ok(abut_world_step(world, NULL));
    add_at(world, discs, 0, 0, 0);
    abut_body upper = add_at(world, abut_circle(0.5), 0, 0, 0);
    assert_ok(abut_world_set_pose(world, ball, abut_at(101, 0.5), NULL));
    abut_status (*const calls[])(abut_world *, abut_error *) = {abut_world_step,
                                                                abut_world_separate};
    for (size_t i = 0; i < COUNT(calls); i++) {
        // Separation measures a pair again only if it has moved since the step.
        assert_ok(abut_world_set_pose(world, upper, abut_at(3.3, i ? 3.25 : 3.2), NULL));
        uint64_t before = world_hash(world);
        count.fail_at = count.calls + 1;
        assert_int_equal(calls[i](world, NULL), ABUT_OUT_OF_MEMORY);
        assert_int_equal(world_hash(world), before);
        assert_ok(calls[i](world, NULL));
        assert_int_equal(contact_count(world), 2);
    }
    abut_world_destroy(world);
    abut_shape_release(&discs);
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_agree_with_brute_force),
        cmocka_unit_test(a_tiny_overlap_is_found_and_a_rounding_is_not_one),
        cmocka_unit_test(the_bits_depend_on_neither_threads_nor_cells_nor_lanes),
        cmocka_unit_test(a_pile_on_one_spot_meets_the_limit_and_keeps_the_last_contacts),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_compound_that_runs_out_of_memory_fails_the_call_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
