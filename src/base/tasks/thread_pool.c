// The ready-made job system. Each thread is dealt a run of neighbouring tasks, so that loop after
// loop it finds the same part of the data in its cache. Then it takes from the far ends of others'.
#include "base/tasks/threads.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/hints.h"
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
#include <math.h>
#include <stdatomic.h>

// A step's parallel loops follow each other more quickly than a sleeping thread wakes, so a thread
// first spins for this long. It yields only after the shorter time: to yield at once would lose the
// core to any program in the background, and never to yield would hold up threads that lack a core.
#define SPIN_MS 1.0
#define YIELD_AFTER_MS 0.01

// The second ends a spin even if the clock stands still.
enum { PAUSES_PER_LOOK = 16, MOST_LOOKS = 1 << 14 };

// The tasks that are left to a thread: the first in the low half, and the end in the high half.
typedef struct task_hand {
    _Atomic uint64_t left;
    char padding[AB_CACHE_LINE - sizeof(uint64_t)];
} task_hand;

typedef struct thread_pool {
    task_hand hands[ABUT_MAX_THREADS];        // The caller's is the first.
    void (*task)(void *data, uint32_t index); // This and `data` are read only with a task in hand.
    void *data;
    _Atomic uint32_t unfinished;
    atomic_uint news; // Goes up when a run begins, or a worker ends it.
    atomic_uint sleepers, seated;
    atomic_bool stopping;
    ab_monitor monitor;
    uint32_t size, started;
    abut_allocator allocator;
    ab_thread threads[ABUT_MAX_THREADS];
} thread_pool;

static void announce(thread_pool *pool) {
    atomic_fetch_add(&pool->news, 1);
    if (atomic_load(&pool->sleepers) > 0) {
        monitor_enter(&pool->monitor);
        monitor_leave(&pool->monitor);
        monitor_wake(&pool->monitor);
    }
}

static void await_news(thread_pool *pool, unsigned heard) {
    double start = ab_clock_ms();
    for (int look = 0; look < MOST_LOOKS; look++) {
        double waited = fabs(ab_clock_ms() - start);
        if (waited > SPIN_MS) {
            break;
        }
        if (waited > YIELD_AFTER_MS) {
            thread_yield();
        }
        for (int i = 0; i < PAUSES_PER_LOOK; i++) {
            if (atomic_load(&pool->news) != heard) {
                return;
            }
            thread_pause();
        }
    }
    monitor_enter(&pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->news) == heard) {
        monitor_wait(&pool->monitor);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    monitor_leave(&pool->monitor);
}

// False if the hand is empty.
static bool take_task(task_hand *hand, bool own, uint32_t *index) {
    uint64_t left = atomic_load(&hand->left);
    while ((uint32_t)left != left >> 32) {
        *index = own ? (uint32_t)left : (uint32_t)(left >> 32) - 1;
        if (atomic_compare_exchange_weak(&hand->left, &left,
                                         own ? left + 1 : left - ((uint64_t)1 << 32))) {
            return true;
        }
    }
    return false;
}

// Returns whether this thread finished the run.
static bool work(thread_pool *pool, uint32_t seat) {
    uint32_t done = 0, index = 0;
    for (uint32_t i = 0; i < pool->size; i++) {
        task_hand *hand = &pool->hands[(seat + i) % pool->size];
        for (; take_task(hand, i == 0, &index); done++) {
            pool->task(pool->data, index);
        }
    }
    return done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done;
}

static AB_THREAD_RESULT serve(void *context) {
    thread_pool *pool = context;
    uint32_t seat = atomic_fetch_add(&pool->seated, 1) + 1;
    for (;;) {
        unsigned heard = atomic_load(&pool->news);
        if (atomic_load(&pool->stopping)) {
            return 0;
        }
        if (work(pool, seat)) {
            announce(pool);
        }
        await_news(pool, heard);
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
        atomic_store(&pool->hands[i].left, end << 32 | first);
    }
    announce(pool);
    work(pool, 0);
    for (unsigned heard = atomic_load(&pool->news); atomic_load(&pool->unfinished) > 0;
         heard = atomic_load(&pool->news)) {
        await_news(pool, heard);
    }
}

static void stop_pool(thread_pool *pool) {
    atomic_store(&pool->stopping, true);
    announce(pool);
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
