// Copying arrays into memory that is already allocated, so that the copy cannot fail.
#ifndef ABUT_BASE_COPY_H
#define ABUT_BASE_COPY_H

#include "base/memory.h"

#include <string.h>

// Unlike with memcpy(), either pointer may be null if `count` is zero.
AB_INLINE void copy_items(void *to, const void *from, size_t count, size_t item_size) {
    if (count > 0) {
        memcpy(to, from, count * item_size);
    }
}

// `to` must already have the capacity for all the items of `from`.
AB_INLINE void array_copy(ab_array *to, const ab_array *from, size_t item_size) {
    copy_items(to->items, from->items, from->count, item_size);
    to->count = from->count;
}

#endif
