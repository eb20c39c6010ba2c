/** @file
 * Many bounds at once: which of them meet. It needs no world and no shapes.
 * The job system that it and the world run on is here too.
 */
#ifndef ABUT_BROAD_H
#define ABUT_BROAD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    /** The most bounds in a broad phase, and the most bodies in a world. */
    ABUT_MAX_BODIES = 1 << 26,
    /** The most threads that abut_tasks_create() starts. */
    ABUT_MAX_THREADS = 256
};

/** A job system. Leave it zero to work on the calling thread. A task allocates only for a deep
 * overlap of shapes that are not convex, and then from those shapes' allocator. */
typedef struct abut_tasks {
    /** Calls `task(data, i)` once for each i below `count`, on any threads, and waits for all. */
    void (*run)(void *context, void (*task)(void *data, uint32_t index), void *data,
                uint32_t count);
    void *context;    /**< Passed to `run`. */
    uint32_t threads; /**< How many tasks can run at once. */
} abut_tasks;

/** Starts the ready-made job system, with `threads` threads counting the caller's.
 * Its `run` serves one caller at a time, and must not be called from a task.
 * More than one thread is #ABUT_UNSUPPORTED on a platform without POSIX or Windows threads.
 */
ABUT_API abut_status abut_tasks_create(abut_tasks *tasks, uint32_t threads,
                                       const abut_allocator *allocator, abut_error *error);

/** Stops a job system that abut_tasks_create() started, and zeroes it. Null and zero are fine. */
ABUT_API void abut_tasks_destroy(abut_tasks *tasks);

/** Finds the pairs among many bounds. */
typedef struct abut_broad abut_broad;

/** How pairs are found. All find the same ones. */
typedef enum abut_broad_kind {
    ABUT_BROAD_AUTO = 0,    /**< Whatever suits the scene. */
    ABUT_BROAD_BRUTE_FORCE, /**< Tries every pair. For reference. */
    ABUT_BROAD_GRID,        /**< Always grids, rebuilt on each update. Queries still use trees. */
    ABUT_BROAD_TREE         /**< Always trees. */
} abut_broad_kind;

/** Options of a broad phase. */
typedef struct abut_broad_desc {
    abut_broad_kind kind; /**< It changes only the speed. */
    /** The least size of a grid cell. It changes only the speed. Zero picks it from the bounds. */
    double cell_size;
    /** More pairs than this are #ABUT_OVER_LIMIT. Zero: 2^20, or 16 for each bounds if more. */
    size_t max_pairs;
    abut_tasks tasks;         /**< Must outlive the broad phase. */
    abut_allocator allocator; /**< Must outlive the broad phase. */
    uint64_t reserved[8];
} abut_broad_desc;

/** The indices of two bounds that overlap or touch. */
typedef struct abut_pair {
    uint32_t a; /**< The lower index. */
    uint32_t b; /**< The higher. */
} abut_pair;

/** An empty broad phase, or null on failure. Free it with abut_broad_destroy(). */
ABUT_API abut_broad *abut_broad_create(const abut_broad_desc *desc, abut_error *error);

/** Frees a broad phase. Null is allowed. */
ABUT_API void abut_broad_destroy(abut_broad *broad);

/** Finds the pairs among `count` bounds, which are copied. Those that are as they were at the same
 * index in the last update cost little.
 * Bounds whose `max` is below their `min` are #ABUT_NEGATIVE_SIZE. On failure the last pairs stay.
 */
ABUT_API abut_status abut_broad_update(abut_broad *broad, const abut_bounds *bounds, size_t count,
                                       abut_error *error);

/** The pairs of the last update, each once, sorted by `a` and then `b`.
 * The array lives until the next update.
 */
ABUT_API const abut_pair *abut_broad_pairs(const abut_broad *broad, size_t *count);

/** Lists the indices of the last update's bounds that overlap or touch `area`, lowest first.
 * If they do not all fit, the lowest are kept. It never allocates, and between updates any number
 * of threads may call it at once. `area` is checked as the bounds of an update are.
 */
ABUT_API abut_listed abut_broad_query(const abut_broad *broad, abut_bounds area, uint32_t *indices,
                                      size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
