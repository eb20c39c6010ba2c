// Copying into room that was made before.
#ifndef ABUT_BASE_COPY_H
#define ABUT_BASE_COPY_H

#include "base/memory.h"

#include <string.h>

// Either pointer may be null if there are no items.
AB_INLINE void copy_items(void *to, const void *from, size_t count, size_t item_size) {
    if (count > 0) {
        memcpy(to, from, count * item_size);
    }
}

AB_INLINE void array_copy(ab_array *to, const ab_array *from, size_t item_size) {
    copy_items(to->items, from->items, from->count, item_size);
    to->count = from->count;
}

#endif
