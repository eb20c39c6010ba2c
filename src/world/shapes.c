#include "world/shapes.h"

#include "base/bits.h"
#include "base/copy.h"
#include "base/hints.h"
#include "shape/shape.h"
#include "shape/shape_bytes.h"

#include <string.h>

enum { LEAST_BUCKETS = 16 };

typedef struct shape_record {
    uint64_t digest;
    uint32_t hash, users;
    uint32_t next; // A link to the next in its bucket or, without users, to the next free one.
} shape_record;

static uint32_t *bucket_of(const ab_shape_store *store, uint32_t hash) {
    return (uint32_t *)store->buckets.items + (hash & (store->buckets.count - 1));
}

static void link_record(ab_shape_store *store, uint32_t index) {
    shape_record *record = (shape_record *)store->records.items + index;
    uint32_t *bucket = bucket_of(store, record->hash);
    record->next = *bucket;
    *bucket = index + 1;
}

static bool reserve_shapes(ab_shape_store *store, const abut_allocator *allocator, size_t count) {
    if (count * sizeof(abut_shape) + AB_CACHE_LINE <= store->block.capacity) {
        return true;
    }
    ab_array block = {0};
    if (!ab_array_reserve(allocator, &block,
                          (count + count / 8 + 4) * sizeof(abut_shape) + AB_CACHE_LINE, 1)) {
        return false;
    }
    void *shapes = (char *)block.items + (0 - (uintptr_t)block.items) % AB_CACHE_LINE;
    if (store->records.count > 0) {
        memcpy(shapes, store->shapes, store->records.count * sizeof(abut_shape));
    }
    ab_array_free(allocator, &store->block, 1);
    store->block = block;
    store->shapes = shapes;
    return true;
}

// Adds a free record. It is only called when there is none, so every record belongs in a bucket.
static bool grow(ab_shape_store *store, const abut_allocator *allocator) {
    uint32_t count = (uint32_t)store->records.count;
    if (count == store->buckets.count) {
        size_t buckets = count ? (size_t)count * 2 : LEAST_BUCKETS;
        if (!ab_array_reserve(allocator, &store->buckets, buckets, sizeof(uint32_t))) {
            return false;
        }
        store->buckets.count = buckets;
        memset(store->buckets.items, 0, buckets * sizeof(uint32_t));
        for (uint32_t i = 0; i < count; i++) {
            link_record(store, i);
        }
    }
    // The shapes come last, so that a failure leaves pointers to them good.
    if (!ab_array_reserve(allocator, &store->records, count + 1, sizeof(shape_record)) ||
        !reserve_shapes(store, allocator, count + 1)) {
        return false;
    }
    ((shape_record *)store->records.items)[store->records.count++] = (shape_record){0};
    store->first_free = count + 1;
    return true;
}

bool ab_shapes_take(ab_shape_store *store, const abut_allocator *allocator, const abut_shape *shape,
                    uint32_t *index) {
    uint32_t hash = (uint32_t)mix_bits(ab_shape_hash(shape));
    for (uint32_t link = store->buckets.count ? *bucket_of(store, hash) : 0; link != 0;) {
        shape_record *record = (shape_record *)store->records.items + (link - 1);
        if (record->hash == hash && ab_shape_equal(stored_shape(store, link - 1), shape)) {
            record->users++;
            *index = link - 1;
            return true;
        }
        link = record->next;
    }
    if (store->first_free == 0 && !grow(store, allocator)) {
        return false;
    }
    *index = store->first_free - 1;
    shape_record *record = (shape_record *)store->records.items + *index;
    store->first_free = record->next;
    ab_writer digest = {.hashing = true};
    ab_put_shape(&digest, shape);
    *record = (shape_record){.digest = digest.hash, .hash = hash, .users = 1};
    link_record(store, *index);
    store->shapes[*index] = abut_shape_retain(shape);
    store->shared_count += !shape_is_inline(shape);
    store->compound_count += !shape_is_convex(shape);
    return true;
}

void ab_shapes_drop(ab_shape_store *store, uint32_t index) {
    shape_record *records = store->records.items;
    if (--records[index].users > 0) {
        return;
    }
    uint32_t *link = bucket_of(store, records[index].hash);
    while (*link != index + 1) {
        link = &records[*link - 1].next;
    }
    *link = records[index].next;
    records[index].next = store->first_free;
    store->first_free = index + 1;
    store->shared_count -= !shape_is_inline(store->shapes + index);
    store->compound_count -= !shape_is_convex(store->shapes + index);
    abut_shape_release(store->shapes + index);
}

uint64_t ab_shapes_digest(const ab_shape_store *store, uint32_t index) {
    return ((const shape_record *)store->records.items)[index].digest;
}

static void release_shared(ab_shape_store *store) {
    for (size_t i = 0; store->shared_count > 0; i++) {
        if (!shape_is_inline(store->shapes + i)) {
            abut_shape_release(store->shapes + i);
            store->shared_count--;
        }
    }
}

bool ab_shapes_prepare_copy(ab_shape_store *to, const abut_allocator *allocator,
                            const ab_shape_store *from) {
    size_t count = from->records.count;
    return count == 0 ||
           (ab_array_reserve(allocator, &to->buckets, from->buckets.count, sizeof(uint32_t)) &&
            ab_array_reserve(allocator, &to->records, count, sizeof(shape_record)) &&
            reserve_shapes(to, allocator, count));
}

void ab_shapes_copy(ab_shape_store *to, const ab_shape_store *from) {
    release_shared(to);
    array_copy(&to->records, &from->records, sizeof(shape_record));
    to->buckets.count = 0;
    if (from->records.count > 0) {
        array_copy(&to->buckets, &from->buckets, sizeof(uint32_t));
        memcpy(to->shapes, from->shapes, from->records.count * sizeof(abut_shape));
    }
    for (size_t i = 0; to->shared_count < from->shared_count; i++) {
        if (!shape_is_inline(to->shapes + i)) {
            abut_shape_retain(to->shapes + i);
            to->shared_count++;
        }
    }
    to->first_free = from->first_free;
    to->compound_count = from->compound_count;
}

void ab_shapes_free(ab_shape_store *store, const abut_allocator *allocator) {
    release_shared(store);
    ab_array_free(allocator, &store->block, 1);
    ab_array_free(allocator, &store->records, sizeof(shape_record));
    ab_array_free(allocator, &store->buckets, sizeof(uint32_t));
}
