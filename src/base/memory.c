// Calls the user's allocator or malloc(). An array grows by half of its capacity at a time.
#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// At least one byte, because an allocator may return null for zero bytes, and null means failure.
static size_t block_size(size_t count, size_t item_size) {
    return count > 0 && item_size > 0 ? count * item_size : 1;
}

void *ab_allocate(const abut_allocator *allocator, size_t count, size_t item_size) {
    if (item_size > 0 && count > PTRDIFF_MAX / item_size) {
        return NULL;
    }
    size_t size = block_size(count, item_size);
    return allocator && allocator->allocate ? allocator->allocate(allocator->context, size)
                                            : malloc(size);
}

void ab_release(const abut_allocator *allocator, void *block, size_t count, size_t item_size) {
    if (!allocator || !allocator->release) {
        free(block);
    } else if (block) {
        allocator->release(allocator->context, block, block_size(count, item_size));
    }
}

abut_status ab_check_allocator(const abut_allocator *allocator, abut_error *error) {
    if (allocator && !allocator->allocate != !allocator->release) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "allocator: set both allocate and release");
    }
    return ABUT_OK;
}

bool ab_array_reserve(const abut_allocator *allocator, ab_array *array, size_t capacity,
                      size_t item_size) {
    size_t grown = array->capacity + array->capacity / 2 + 4;
    return capacity <= array->capacity ||
           ab_array_reserve_exactly(allocator, array, capacity > grown ? capacity : grown,
                                    item_size);
}

bool ab_array_reserve_exactly(const abut_allocator *allocator, ab_array *array, size_t capacity,
                              size_t item_size) {
    if (capacity <= array->capacity) {
        return true;
    }
    ab_array larger = {.count = array->count, .capacity = capacity};
    larger.items = ab_allocate(allocator, larger.capacity, item_size);
    if (!larger.items) {
        return false;
    }
    if (array->count > 0) {
        memcpy(larger.items, array->items, array->count * item_size);
    }
    ab_array_free(allocator, array, item_size);
    *array = larger;
    return true;
}

void ab_array_free(const abut_allocator *allocator, ab_array *array, size_t item_size) {
    if (!array->borrowed) {
        ab_release(allocator, array->items, array->capacity, item_size);
    }
    *array = (ab_array){0};
}
