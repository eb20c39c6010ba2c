// Cuts a loop into ranges of nearly equal length, and runs each range as one task.
#include "base/tasks/parallel_for.h"

#include "base/error.h"

// Many ranges for each thread even out the work when some ranges take longer than others.
enum { TASK_RANGES_PER_THREAD = 32 };

typedef struct parallel_loop {
    void (*work)(void *data, ab_task_range range);
    void *data;
    uint64_t count;
    uint32_t ranges;
} parallel_loop;

static void run_task_range(void *data, uint32_t index) {
    const parallel_loop *loop = data;
    loop->work(loop->data,
               (ab_task_range){(size_t)(loop->count * index / loop->ranges),
                               (size_t)(loop->count * (index + 1) / loop->ranges), index});
}

uint32_t ab_parallel_for(const abut_tasks *tasks, size_t count, size_t least_items,
                         void (*work)(void *data, ab_task_range range), void *data) {
    uint64_t ranges = tasks->threads > 1 ? (uint64_t)tasks->threads * TASK_RANGES_PER_THREAD : 1;
    ranges = ranges < AB_MAX_TASK_RANGES ? ranges : AB_MAX_TASK_RANGES;
    ranges = ranges < count / least_items ? ranges : count / least_items;
    if (ranges <= 1) {
        work(data, (ab_task_range){0, count, 0});
        return 1;
    }
    parallel_loop loop = {work, data, count, (uint32_t)ranges};
    tasks->run(tasks->context, run_task_range, &loop, loop.ranges);
    return loop.ranges;
}

abut_status ab_check_tasks(const abut_tasks *tasks, abut_error *error) {
    if (!tasks->run != !tasks->threads && (tasks->run || tasks->threads > 1)) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "tasks: set both run and threads");
    }
    return ABUT_OK;
}
