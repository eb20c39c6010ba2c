// A binary max-heap in a plain array, and heapsort. Unlike qsort(), this sort never allocates, and
// orders equal items the same way on every machine. The functions are inline so that the comparison
// is inlined too. In all of them, `size` is the size of one item in bytes.
#ifndef ABUT_BASE_HEAP_H
#define ABUT_BASE_HEAP_H

#include "base/strict.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { HEAP_LARGEST_ITEM = 128 }; // The largest `size` that is allowed.

// Whether item `a` sorts before item `b`. The top of a heap is the item that sorts last.
typedef bool (*ab_before)(const void *a, const void *b);

AB_INLINE void heap_swap(char *items, size_t size, size_t i, size_t j) {
    char held[HEAP_LARGEST_ITEM];
    memcpy(held, items + i * size, size);
    memcpy(items + i * size, items + j * size, size);
    memcpy(items + j * size, held, size);
}

// Sifts item `at` down until neither of its children sorts after it.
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

// Sifts item `at` up until its parent no longer sorts before it.
AB_INLINE void heap_rise(void *heap, size_t size, size_t at, ab_before before) {
    char *items = heap;
    for (; at > 0 && before(items + (at - 1) / 2 * size, items + at * size); at = (at - 1) / 2) {
        heap_swap(items, size, at, (at - 1) / 2);
    }
}

// Moves the top item to index `count - 1`, and makes a heap of the items before that index.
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
