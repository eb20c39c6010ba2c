// A parallel for loop that runs on the user's job system (abut_tasks).
#ifndef ABUT_BASE_TASKS_PARALLEL_FOR_H
#define ABUT_BASE_TASKS_PARALLEL_FOR_H

#include "base/strict.h"

#include <abut/broad.h>

enum { AB_MAX_TASK_RANGES = 256 };

// The items that one task works on: from `begin` up to, but not including, `end`.
typedef struct ab_task_range {
    size_t begin, end;
    uint32_t index; // Ranges are numbered from 0, in the order of their items.
} ab_task_range;

// Splits `count` items into ranges, calls `work` on each range, and waits for all the calls.
// Returns the number of ranges. Each range has at least `least_items` items, so that it is worth
// waking a thread for. A loop that is too short to split runs as one range on the calling thread.
uint32_t ab_parallel_for(const abut_tasks *tasks, size_t count, size_t least_items,
                         void (*work)(void *data, ab_task_range range), void *data);

// Fails if `run` is set without `threads`, or if `threads` is above 1 without `run`.
abut_status ab_check_tasks(const abut_tasks *tasks, abut_error *error);

#endif
