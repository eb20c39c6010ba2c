// The ready-made job system: threads that take tasks from one shared counter.
#include "broad/threads.h"

#include "base/error.h"
#include "base/memory.h"

#include <abut/broad.h>

static void run_in_turn(void *context, void (*task)(void *data, uint32_t index), void *data,
                        uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        task(data, i);
    }
}

#if AB_HAS_THREADS
#include <stdatomic.h>

// A step's parallel loops follow each other more quickly than a sleeping thread wakes, so a thread
// first yields this many times, which is some hundreds of microseconds.
enum { YIELDS_BEFORE_SLEEP = 1000 };

typedef struct thread_pool {
    ab_monitor monitor; // Guards every write to the fields below.
    void (*task)(void *data, uint32_t index);
    void *data;
    uint32_t count, taken, finished;
    bool stopping;
    atomic_uint news; // Goes up when a run begins or ends.
    uint32_t started;
    abut_allocator allocator;
    ab_thread threads[ABUT_MAX_THREADS];
} thread_pool;

// These three are called inside the monitor.
static void announce(thread_pool *pool) {
    atomic_fetch_add(&pool->news, 1);
    monitor_wake(&pool->monitor);
}

static void await_news(thread_pool *pool) {
    unsigned heard = atomic_load(&pool->news);
    monitor_leave(&pool->monitor);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && atomic_load(&pool->news) == heard; i++) {
        thread_yield();
    }
    monitor_enter(&pool->monitor);
    while (atomic_load(&pool->news) == heard) {
        monitor_wait(&pool->monitor);
    }
}

static void work_or_wait(thread_pool *pool) {
    if (pool->taken == pool->count) {
        await_news(pool);
        return;
    }
    uint32_t index = pool->taken++;
    monitor_leave(&pool->monitor);
    pool->task(pool->data, index);
    monitor_enter(&pool->monitor);
    if (++pool->finished == pool->count) {
        announce(pool);
    }
}

static AB_THREAD_RESULT serve(void *context) {
    thread_pool *pool = context;
    monitor_enter(&pool->monitor);
    while (!pool->stopping) {
        work_or_wait(pool);
    }
    monitor_leave(&pool->monitor);
    return 0;
}

static void run_in_pool(void *context, void (*task)(void *data, uint32_t index), void *data,
                        uint32_t count) {
    thread_pool *pool = context;
    monitor_enter(&pool->monitor);
    pool->task = task;
    pool->data = data;
    pool->count = count;
    pool->taken = pool->finished = 0;
    announce(pool);
    while (pool->finished < count) {
        work_or_wait(pool);
    }
    monitor_leave(&pool->monitor);
}

static void stop_pool(thread_pool *pool) {
    monitor_enter(&pool->monitor);
    pool->stopping = true;
    announce(pool);
    monitor_leave(&pool->monitor);
    for (uint32_t i = 0; i < pool->started; i++) {
        thread_join(pool->threads[i]);
    }
    monitor_close(&pool->monitor);
    abut_allocator allocator = pool->allocator;
    ab_release(&allocator, pool, 1, sizeof *pool);
}

static abut_status start_pool(abut_tasks *tasks, uint32_t threads, const abut_allocator *allocator,
                              abut_error *error) {
    thread_pool *pool = ab_allocate(allocator, 1, sizeof *pool);
    if (pool) {
        *pool = (thread_pool){.allocator = allocator ? *allocator : (abut_allocator){0}};
    }
    if (!pool || !monitor_open(&pool->monitor)) {
        ab_release(allocator, pool, 1, sizeof *pool);
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "job system");
    }
    for (; pool->started + 1 < threads; pool->started++) {
        if (!thread_start(&pool->threads[pool->started], serve, pool)) {
            unsigned refused = pool->started + 2;
            stop_pool(pool);
            return ab_fail(error, ABUT_UNSUPPORTED, "threads: the system refused thread %u of %u",
                           refused, (unsigned)threads);
        }
    }
    *tasks = (abut_tasks){run_in_pool, pool, threads};
    return ABUT_OK;
}
#endif

abut_status abut_tasks_create(abut_tasks *tasks, uint32_t threads, const abut_allocator *allocator,
                              abut_error *error) {
    if (!tasks) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "tasks");
    }
    if (threads < 1 || threads > ABUT_MAX_THREADS) {
        return ab_fail(error, threads ? ABUT_OVER_LIMIT : ABUT_BAD_ARGUMENT,
                       "threads: %u is not from 1 to %d", (unsigned)threads, ABUT_MAX_THREADS);
    }
    abut_status status = ab_check_allocator(allocator, error);
    if (status != ABUT_OK) {
        return status;
    }
    if (threads == 1) {
        *tasks = (abut_tasks){run_in_turn, NULL, 1};
        return ABUT_OK;
    }
#if AB_HAS_THREADS
    return start_pool(tasks, threads, allocator, error);
#else
    return ab_blame(error, ABUT_UNSUPPORTED, "threads");
#endif
}

void abut_tasks_destroy(abut_tasks *tasks) {
    if (!tasks) {
        return;
    }
#if AB_HAS_THREADS
    if (tasks->run == run_in_pool) {
        stop_pool(tasks->context);
    }
#endif
    *tasks = (abut_tasks){0};
}
