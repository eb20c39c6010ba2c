// Tests the thread pool that abut_tasks_create() starts.
#include "common/counting_allocator.h"
#include "support/check.h"

#include <stdatomic.h>

static void count_run(void *data, uint32_t index) { ((uint32_t *)data)[index]++; }

TEST(every_task_runs_once) {
    for (uint32_t threads = 1; threads <= 8; threads++) {
        abut_tasks tasks;
        assert_ok(abut_tasks_create(&tasks, threads, NULL, NULL));
        assert_int_equal(tasks.threads, threads);
        for (uint32_t count = 0; count < 50; count++) {
            uint32_t runs[50] = {0};
            tasks.run(tasks.context, count_run, runs, count);
            for (uint32_t i = 0; i < COUNT(runs); i++) {
                assert_int_equal(runs[i], i < count);
            }
        }
        abut_tasks_destroy(&tasks);
        abut_tasks_destroy(&tasks);
    }
}

// Returns only when two tasks are running at the same time.
static void wait_for_the_other(void *data, uint32_t index) {
    (void)index;
    atomic_int *arrived = data;
    atomic_fetch_add(arrived, 1);
    while (atomic_load(arrived) < 2) {
    }
}

TEST(two_tasks_run_at_once) {
    abut_tasks tasks;
    atomic_int arrived = 0;
    assert_ok(abut_tasks_create(&tasks, 2, NULL, NULL));
    tasks.run(tasks.context, wait_for_the_other, &arrived, 2);
    assert_int_equal(atomic_load(&arrived), 2);
    abut_tasks_destroy(&tasks);
}

typedef struct task_progress {
    atomic_uint done;
    uint32_t count;
} task_progress;

// Task 0 finishes last, so the other tasks in its thread's queue run only if they are stolen.
static void first_waits_for_the_rest(void *data, uint32_t index) {
    task_progress *run = data;
    while (index == 0 && atomic_load(&run->done) < run->count - 1) {
    }
    atomic_fetch_add(&run->done, 1);
}

TEST(a_slow_task_holds_up_no_other) {
    abut_tasks tasks;
    task_progress run = {0, 40};
    assert_ok(abut_tasks_create(&tasks, 2, NULL, NULL));
    tasks.run(tasks.context, first_waits_for_the_rest, &run, run.count);
    assert_int_equal(atomic_load(&run.done), run.count);
    abut_tasks_destroy(&tasks);
}

TEST(bad_requests_are_refused) {
    abut_tasks tasks = {0};
    allocation_count count = {.fail_at = 1};
    abut_allocator allocator = counting_allocator(&count);
    assert_int_equal(abut_tasks_create(NULL, 2, NULL, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_tasks_create(&tasks, 0, NULL, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_tasks_create(&tasks, ABUT_MAX_THREADS + 1, NULL, NULL), ABUT_OVER_LIMIT);
    assert_int_equal(abut_tasks_create(&tasks, 2, &allocator, NULL), ABUT_OUT_OF_MEMORY);
    assert_int_equal(tasks.threads, 0);
    assert_ok(abut_tasks_create(&tasks, 2, &allocator, NULL));
    abut_tasks_destroy(&tasks);
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once),
        cmocka_unit_test(two_tasks_run_at_once),
        cmocka_unit_test(a_slow_task_holds_up_no_other),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
