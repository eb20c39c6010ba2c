// Lists of what a contender found, and the test of whether two contenders found the same.
#ifndef BENCH_ANSWERS_H
#define BENCH_ANSWERS_H

#include "allocate.h"

#include <stdbool.h>
#include <stdint.h>

// The numbers of two bodies, and a value: their depth of overlap, or whatever else the job asks
// for.
typedef struct answer {
    uint32_t a, b;
    float depth;
} answer;

typedef struct answers {
    answer *items;
    size_t count, capacity;
} answers;

// Returns room for one more answer, which joins the list only when the caller raises `count`.
static inline answer *answers_next(answers *list) {
    list->items = (answer *)reserve(list->items, &list->capacity, list->count + 1, sizeof(answer));
    return &list->items[list->count];
}

// Adds the pair if its depth is above zero. It does so without a branch, so that recording adds
// little to the time.
static inline void answers_add_if_positive(answers *list, size_t a, size_t b, float depth) {
    answer *next = answers_next(list);
    next->a = (uint32_t)a;
    next->b = (uint32_t)b;
    next->depth = depth;
    list->count += depth > 0 ? 1U : 0U;
}

// Puts the lower-numbered body first in each pair, and sorts the pairs.
void answers_sort(answers *list);

// A pair on which two lists differ. A depth of zero means that the list does not have it.
typedef struct difference {
    uint32_t a, b;
    float ours, theirs;
} difference;

// Whether two sorted lists give every pair the same depth, within `slop`.
// If not, `first` receives the first pair that differs. A pair listed twice differs.
bool answers_agree(const answers *ours, const answers *theirs, double slop, difference *first);

#endif
