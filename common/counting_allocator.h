// An allocator that counts what passes through it, and can fail on purpose.
#ifndef COMMON_COUNTING_ALLOCATOR_H
#define COMMON_COUNTING_ALLOCATOR_H

#include <abut/base.h>
#include <stdlib.h>

typedef struct allocation_count {
    _Atomic size_t calls, live_bytes;
    size_t fail_at; // Which allocation fails, counted from 1. With zero, none fails.
} allocation_count;

static inline void *counted_allocate(void *context, size_t size) {
    allocation_count *count = context;
    if (++count->calls == count->fail_at) {
        return NULL;
    }
    count->live_bytes += size;
    return malloc(size);
}

static inline void counted_release(void *context, void *block, size_t size) {
    allocation_count *count = context;
    count->live_bytes -= size;
    free(block);
}

static inline abut_allocator counting_allocator(allocation_count *count) {
    return (abut_allocator){counted_allocate, counted_release, count};
}

#endif
