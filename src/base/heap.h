// A binary heap, and a sort built on it. Unlike qsort it never allocates, and it orders equal items
// the same way on every machine. Both are inline so that the comparison is too.
#ifndef ABUT_BASE_HEAP_H
#define ABUT_BASE_HEAP_H

#include "base/strict.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { HEAP_LARGEST_ITEM = 128 };

typedef bool (*ab_before)(const void *a, const void *b);

AB_INLINE void heap_swap(char *items, size_t size, size_t i, size_t j) {
    char held[HEAP_LARGEST_ITEM];
    memcpy(held, items + i * size, size);
    memcpy(items + i * size, items + j * size, size);
    memcpy(items + j * size, held, size);
}

// Moves item `at` down to its place. The top of the heap is the item that sorts last.
AB_INLINE void heap_sink(void *heap, size_t count, size_t size, size_t at, ab_before before) {
    char *items = heap;
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && before(items + child * size, items + (child + 1) * size)) {
            child++;
        }
        if (!before(items + at * size, items + child * size)) {
            break;
        }
        heap_swap(items, size, at, child);
    }
}

// Moves item `at` up to its place.
AB_INLINE void heap_rise(void *heap, size_t size, size_t at, ab_before before) {
    char *items = heap;
    for (; at > 0 && before(items + (at - 1) / 2 * size, items + at * size); at = (at - 1) / 2) {
        heap_swap(items, size, at, (at - 1) / 2);
    }
}

// Moves the top to the last place, and makes a heap of the others.
AB_INLINE void heap_pop(void *heap, size_t count, size_t size, ab_before before) {
    if (count > 1) {
        heap_swap(heap, size, 0, count - 1);
        heap_sink(heap, count - 1, size, 0, before);
    }
}

AB_INLINE void heap_sort(void *items, size_t count, size_t size, ab_before before) {
    for (size_t i = count / 2; i-- > 0;) {
        heap_sink(items, count, size, i, before);
    }
    for (; count > 1; count--) {
        heap_pop(items, count, size, before);
    }
}

#endif
