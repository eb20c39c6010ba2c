// Spreading a loop over the user's job system.
#ifndef ABUT_BASE_TASKS_PARALLEL_FOR_H
#define ABUT_BASE_TASKS_PARALLEL_FOR_H

#include "base/strict.h"

#include <abut/broad.h>

enum { AB_MAX_SHARES = 256 };

// One task's part of a loop: the items from `begin` up to `end`.
typedef struct ab_share {
    size_t begin, end;
    uint32_t index; // Shares are numbered in the order of their items.
} ab_share;

// Calls `work` on shares that cover `count` items, and returns how many shares there were.
// A share has at least `grain` items, so that it is worth waking a thread for.
uint32_t ab_share_out(const abut_tasks *tasks, size_t count, size_t grain,
                      void (*work)(void *data, ab_share share), void *data);

abut_status ab_check_tasks(const abut_tasks *tasks, abut_error *error);

#endif
