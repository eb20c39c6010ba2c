// Allocation that ends the program instead of returning null.
#ifndef BENCH_ALLOCATE_H
#define BENCH_ALLOCATE_H

#include <stdio.h>
#include <stdlib.h>

static inline void *or_exit(void *block) {
    if (!block) {
        fputs("abut-bench: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

// Returns zeroed memory for `count` items.
static inline void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count > 0 ? count : 1, size));
}

// Returns `block`, grown if need be to hold `count` items.
static inline void *reserve(void *block, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) {
        return block;
    }
    *capacity = 2 * count;
    return or_exit(realloc(block, *capacity * size));
}

#endif
