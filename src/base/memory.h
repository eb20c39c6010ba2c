// Allocation through the user's allocator, and arrays that grow.
#ifndef ABUT_BASE_MEMORY_H
#define ABUT_BASE_MEMORY_H

#include "base/strict.h"

#include <abut/base.h>

// Room for `count` items, not cleared. Null if it cannot be had or the size overflows.
// A null or zeroed allocator means malloc.
void *ab_allocate(const abut_allocator *allocator, size_t count, size_t item_size);

// Takes the count and size that the block was allocated with. A null block is allowed.
void ab_release(const abut_allocator *allocator, void *block, size_t count, size_t item_size);

// Fails if only one of the allocator's two functions is set.
abut_status ab_check_allocator(const abut_allocator *allocator, abut_error *error);

// An array that grows. Zero is empty; AB_ARRAY_IN starts it in a buffer on the stack.
typedef struct ab_array {
    void *items;
    size_t count, capacity;
    bool borrowed;
} ab_array;

#define AB_ARRAY_IN(buffer) ((ab_array){(buffer), 0, sizeof(buffer) / sizeof *(buffer), true})

// Makes room for `capacity` items in all. On failure the array is as it was.
bool ab_array_reserve(const abut_allocator *allocator, ab_array *array, size_t capacity,
                      size_t item_size);

// The same, but it takes no more than is asked for.
bool ab_array_reserve_exactly(const abut_allocator *allocator, ab_array *array, size_t capacity,
                              size_t item_size);

void ab_array_free(const abut_allocator *allocator, ab_array *array, size_t item_size);

// Appends an item and returns it, not cleared, or null if memory ran out.
AB_INLINE void *ab_array_push(const abut_allocator *allocator, ab_array *array, size_t item_size) {
    if (array->count == array->capacity &&
        !ab_array_reserve(allocator, array, array->count + 1, item_size)) {
        return NULL;
    }
    return (char *)array->items + item_size * array->count++;
}

#endif
