// Cache lines that later work will need, asked for a few at a time from the loops of this work.
// A processor keeps few requests in flight: in a burst it stalls on the rest, or drops them.
#ifndef ABUT_BASE_FETCH_QUEUE_H
#define ABUT_BASE_FETCH_QUEUE_H

#include "base/hints.h"

#include <stddef.h>

// Zero is empty.
typedef struct ab_fetch_queue {
    const void *const *next;
    size_t left;
} ab_fetch_queue;

// `count` is a constant, in proportion to the time until the next call.
AB_INLINE void fetch_some(ab_fetch_queue *queue, size_t count) {
    if (queue->left >= count) {
        for (size_t i = 0; i < count; i++) {
            prefetch(queue->next[i]);
        }
        queue->next += count;
        queue->left -= count;
    }
}

#endif
