// The ready-made job system: a work-stealing thread pool. A "run" is one call of abut_tasks::run.
// Each thread gets the same consecutive part of the tasks in every run, so it tends to find its
// data still in its own cache. A thread that has finished its own tasks steals from the far ends of
// the other threads' queues.
#include "base/tasks/threads.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/hints.h"
#include "base/memory.h"

#include <abut/broad.h>

static void run_tasks_serially(void *context, void (*task)(void *data, uint32_t index), void *data,
                               uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        task(data, i);
    }
}

#if AB_HAS_THREADS
#include <math.h>
#include <stdatomic.h>

// The parallel loops of a world's step follow each other more quickly than a sleeping thread can
// wake, so an idle thread spins for this long before it sleeps.
#define POOL_SPIN_MS 1.0
// A spinning thread starts to yield its core after this long. Yielding at once would lose the core
// to any background program. Never yielding would hold up pool threads that are waiting for a core.
#define POOL_YIELD_AFTER_MS 0.01

// MOST_CLOCK_READS ends a spin even if the clock stands still.
enum { PAUSES_PER_CLOCK_READ = 16, MOST_CLOCK_READS = 1 << 14 };

// The indices of the tasks that one thread has yet to run. The first index is in the low 32 bits
// and the end index in the high 32 bits, so that one compare-and-swap can take a task from either
// end.
typedef struct task_queue {
    _Atomic uint64_t remaining;
    char padding[AB_CACHE_LINE - sizeof(uint64_t)]; // Keeps each queue on a cache line of its own.
} task_queue;

typedef struct thread_pool {
    task_queue queues[ABUT_MAX_THREADS]; // Queue 0 belongs to the thread that calls `run`.
    // `task` and `data` need no lock. A thread reads them only after it has taken a task, and they
    // do not change until every task has finished.
    void (*task)(void *data, uint32_t index);
    void *data;
    _Atomic uint32_t unfinished; // The tasks of the current run that are not yet counted as done.
    atomic_uint epoch; // Goes up when a run begins, a worker finishes a run, or the pool stops.
    atomic_uint sleepers, numbered_workers;
    atomic_bool stopping;
    ab_monitor monitor;
    uint32_t size, started; // The threads including the caller's, and the workers started.
    abut_allocator allocator;
    ab_thread threads[ABUT_MAX_THREADS];
} thread_pool;

// Starts a new epoch, which ends every wait in wait_for_new_epoch().
static void notify_threads(thread_pool *pool) {
    atomic_fetch_add(&pool->epoch, 1);
    if (atomic_load(&pool->sleepers) > 0) {
        // Taking the lock waits for any thread that has checked the epoch but is not yet asleep.
        // That thread would otherwise miss the wake-up.
        monitor_enter(&pool->monitor);
        monitor_leave(&pool->monitor);
        monitor_wake(&pool->monitor);
    }
}

// Spins, and then sleeps, until the pool's epoch differs from `seen_epoch`.
static void wait_for_new_epoch(thread_pool *pool, unsigned seen_epoch) {
    double start = ab_clock_ms();
    for (int reads = 0; reads < MOST_CLOCK_READS; reads++) {
        double waited = fabs(ab_clock_ms() - start);
        if (waited > POOL_SPIN_MS) {
            break;
        }
        if (waited > POOL_YIELD_AFTER_MS) {
            thread_yield();
        }
        for (int i = 0; i < PAUSES_PER_CLOCK_READ; i++) {
            if (atomic_load(&pool->epoch) != seen_epoch) {
                return;
            }
            thread_pause();
        }
    }
    monitor_enter(&pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->epoch) == seen_epoch) {
        monitor_wait(&pool->monitor);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    monitor_leave(&pool->monitor);
}

// Takes the first task of a thread's `own` queue, or steals the last task of another thread's.
// Returns false if the queue is empty.
static bool take_task(task_queue *queue, bool own, uint32_t *index) {
    uint64_t remaining = atomic_load(&queue->remaining);
    while ((uint32_t)remaining != remaining >> 32) {
        *index = own ? (uint32_t)remaining : (uint32_t)(remaining >> 32) - 1;
        if (atomic_compare_exchange_weak(&queue->remaining, &remaining,
                                         own ? remaining + 1 : remaining - ((uint64_t)1 << 32))) {
            return true;
        }
    }
    return false;
}

// Runs the tasks of the thread's own queue, then those it can steal. Returns whether this thread
// finished the last task of the run.
static bool run_queued_tasks(thread_pool *pool, uint32_t thread_index) {
    uint32_t done = 0, index = 0;
    for (uint32_t i = 0; i < pool->size; i++) {
        task_queue *queue = &pool->queues[(thread_index + i) % pool->size];
        for (; take_task(queue, i == 0, &index); done++) {
            pool->task(pool->data, index);
        }
    }
    return done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done;
}

static AB_THREAD_RESULT pool_worker_main(void *context) {
    thread_pool *pool = context;
    uint32_t thread_index = atomic_fetch_add(&pool->numbered_workers, 1) + 1;
    for (;;) {
        unsigned seen_epoch = atomic_load(&pool->epoch);
        if (atomic_load(&pool->stopping)) {
            return 0;
        }
        if (run_queued_tasks(pool, thread_index)) {
            notify_threads(pool);
        }
        wait_for_new_epoch(pool, seen_epoch);
    }
}

static void run_in_pool(void *context, void (*task)(void *data, uint32_t index), void *data,
                        uint32_t count) {
    thread_pool *pool = context;
    pool->task = task;
    pool->data = data;
    atomic_store(&pool->unfinished, count);
    for (uint64_t i = 0; i < pool->size; i++) {
        uint64_t first = count * i / pool->size, end = count * (i + 1) / pool->size;
        atomic_store(&pool->queues[i].remaining, end << 32 | first);
    }
    notify_threads(pool);
    run_queued_tasks(pool, 0);
    for (unsigned seen_epoch = atomic_load(&pool->epoch); atomic_load(&pool->unfinished) > 0;
         seen_epoch = atomic_load(&pool->epoch)) {
        wait_for_new_epoch(pool, seen_epoch);
    }
}

static void stop_pool(thread_pool *pool) {
    atomic_store(&pool->stopping, true);
    notify_threads(pool);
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
        *pool = (thread_pool){.size = threads,
                              .allocator = allocator ? *allocator : (abut_allocator){0}};
    }
    if (!pool || !monitor_open(&pool->monitor)) {
        ab_release(allocator, pool, 1, sizeof *pool);
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "job system");
    }
    for (; pool->started + 1 < threads; pool->started++) {
        if (!thread_start(&pool->threads[pool->started], pool_worker_main, pool)) {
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
        *tasks = (abut_tasks){run_tasks_serially, NULL, 1};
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
