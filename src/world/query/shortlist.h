// A top-k selection in the caller's buffer: it keeps the `capacity` results that sort first, and
// counts the rest as dropped.
#ifndef ABUT_WORLD_QUERY_SHORTLIST_H
#define ABUT_WORLD_QUERY_SHORTLIST_H

#include "base/error.h"
#include "base/heap.h"

#include <abut/world_query.h>

// Until the buffer overflows, the items are in the order in which they came. From then on they are
// a binary heap, whose top is the item that sorts last.
typedef struct ab_shortlist {
    void *items;
    size_t capacity;
    abut_listed listed;
} ab_shortlist;

// `status` is that of the caller's own checks. A null buffer with a capacity is a bad argument.
AB_INLINE ab_shortlist shortlist_begin(void *items, size_t capacity, abut_status status) {
    return (ab_shortlist){
        items, capacity,
        .listed.status = first_failure(status, items || !capacity ? ABUT_OK : ABUT_BAD_ARGUMENT)};
}

AB_INLINE void shortlist_add(ab_shortlist *list, const void *item, size_t size, ab_before before) {
    if (list->listed.count < list->capacity) {
        memcpy((char *)list->items + list->listed.count++ * size, item, size);
        return;
    }
    for (size_t i = list->listed.dropped++ == 0 ? list->capacity / 2 : 0; i-- > 0;) {
        heap_sink(list->items, list->capacity, size, i, before);
    }
    if (list->capacity > 0 && before(item, list->items)) {
        memcpy(list->items, item, size);
        heap_sink(list->items, list->capacity, size, 0, before);
    }
}

// Sorts the items, and returns the counts or the failure.
AB_INLINE abut_listed shortlist_finish(const ab_shortlist *list, size_t size, ab_before before) {
    if (list->listed.status != ABUT_OK) {
        return (abut_listed){.status = list->listed.status};
    }
    // Results often come in order already, and then need no sort.
    const char *items = list->items;
    size_t sorted = 1;
    while (sorted < list->listed.count &&
           before(items + (sorted - 1) * size, items + sorted * size)) {
        sorted++;
    }
    if (sorted < list->listed.count) {
        heap_sort(list->items, list->listed.count, size, before);
    }
    return list->listed;
}

#endif
