// Allocation through the user's allocator, and dynamic arrays.
#ifndef ABUT_BASE_MEMORY_H
#define ABUT_BASE_MEMORY_H

#include "base/strict.h"

#include <abut/base.h>

// Allocates `count` items without clearing them. Returns null if memory runs out or the size
// overflows. A null or zeroed allocator means malloc().
void *ab_allocate(const abut_allocator *allocator, size_t count, size_t item_size);

// Frees a block, which may be null. `count` and `item_size` must be those given to ab_allocate().
void ab_release(const abut_allocator *allocator, void *block, size_t count, size_t item_size);

// Fails if only one of the allocator's two functions is set.
abut_status ab_check_allocator(const abut_allocator *allocator, abut_error *error);

// A dynamic array. A zeroed one is empty.
typedef struct ab_array {
    void *items;
    size_t count, capacity;
    bool borrowed; // `items` is the caller's buffer, and must not be freed.
} ab_array;

// An empty array that uses `buffer`, usually on the stack, and allocates only when it outgrows
// that.
#define AB_ARRAY_IN(buffer) ((ab_array){(buffer), 0, sizeof(buffer) / sizeof *(buffer), true})

// Grows the array to hold at least `capacity` items in all, with room to spare for later growth. If
// memory runs out, returns false and leaves the array unchanged.
bool ab_array_reserve(const abut_allocator *allocator, ab_array *array, size_t capacity,
                      size_t item_size);

// Like ab_array_reserve(), but allocates no room to spare.
bool ab_array_reserve_exactly(const abut_allocator *allocator, ab_array *array, size_t capacity,
                              size_t item_size);

void ab_array_free(const abut_allocator *allocator, ab_array *array, size_t item_size);

// Appends an uninitialized item and returns its address, or null if memory ran out.
AB_INLINE void *ab_array_push(const abut_allocator *allocator, ab_array *array, size_t item_size) {
    if (array->count == array->capacity &&
        !ab_array_reserve(allocator, array, array->count + 1, item_size)) {
        return NULL;
    }
    return (char *)array->items + item_size * array->count++;
}

#endif
