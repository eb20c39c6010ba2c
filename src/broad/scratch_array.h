// Arrays that are refilled on each update.
#ifndef ABUT_BROAD_SCRATCH_ARRAY_H
#define ABUT_BROAD_SCRATCH_ARRAY_H

#include "base/memory.h"

// Makes room for `count` items and an eighth more, so that a count which varies a little from
// update to update does not allocate again.
AB_INLINE bool reserve_scratch(const abut_allocator *allocator, ab_array *array, size_t count,
                               size_t item_size) {
    return count <= array->capacity ||
           ab_array_reserve_exactly(allocator, array, count + count / 8 + 64, item_size);
}

AB_INLINE void swap_arrays(ab_array *a, ab_array *b) {
    ab_array held = *a;
    *a = *b;
    *b = held;
}

#endif
