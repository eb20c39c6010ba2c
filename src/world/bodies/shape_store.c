// The world's shapes, interned: equal shapes are stored once, with a count of their users.
//
// A hash table with separate chaining finds equal shapes. Unused indices form a free list.
#include "world/bodies/shape_store.h"

#include "base/bits.h"
#include "base/copy.h"
#include "base/hints.h"
#include "shape/shape.h"
#include "shape/shape_bytes.h"

#include <string.h>

enum { LEAST_SHAPE_BUCKETS = 16, MEAN_SHAPES_PER_BUCKET = 2 };

typedef struct shape_record {
    uint32_t users;
    // The index plus 1 of the next record in the bucket or, without users, in the free list.
    uint32_t next;
} shape_record;

typedef struct shape_page {
    abut_shape shapes[SHAPES_PER_PAGE];
    uint64_t digests[SHAPES_PER_PAGE];
    shape_record records[SHAPES_PER_PAGE];
    void *block; // The allocation that holds this page. The page starts at its first cache line.
} shape_page;

#define SHAPE_PAGE_BLOCK_SIZE (sizeof(shape_page) + AB_CACHE_LINE - 1)

static shape_page *shape_page_of(const ab_shape_store *store, size_t index) {
    return (shape_page *)((abut_shape **)store->pages.items)[index / SHAPES_PER_PAGE];
}

static abut_shape *shape_in_store(const ab_shape_store *store, uint32_t index) {
    return &shape_page_of(store, index)->shapes[index % SHAPES_PER_PAGE];
}

static shape_record *shape_record_at(const ab_shape_store *store, uint32_t index) {
    return &shape_page_of(store, index)->records[index % SHAPES_PER_PAGE];
}

static uint32_t *shape_bucket_of(const ab_shape_store *store, const abut_shape *shape) {
    uint32_t hash = (uint32_t)mix_bits(ab_shape_hash(shape));
    return (uint32_t *)store->buckets.items + (hash & (store->buckets.count - 1));
}

static void insert_in_shape_bucket(ab_shape_store *store, uint32_t index) {
    shape_record *record = shape_record_at(store, index);
    uint32_t *bucket = shape_bucket_of(store, shape_in_store(store, index));
    record->next = *bucket;
    *bucket = index + 1;
}

static bool reserve_shape_pages(ab_shape_store *store, const abut_allocator *allocator,
                                size_t count) {
    ab_array *pages = &store->pages;
    while (pages->count * SHAPES_PER_PAGE < count) {
        char *block = ab_array_reserve(allocator, pages, pages->count + 1, sizeof(abut_shape *))
                          ? ab_allocate(allocator, 1, SHAPE_PAGE_BLOCK_SIZE)
                          : NULL;
        if (!block) {
            return false;
        }
        shape_page *page = (void *)(block + (0 - (uintptr_t)block) % AB_CACHE_LINE);
        page->block = block;
        ((abut_shape **)pages->items)[pages->count++] = page->shapes;
    }
    return true;
}

// Adds a free record, and doubles the hash table if it is full. The free list must be empty, so
// that every existing record is in use and can be rehashed.
static bool add_free_shape_record(ab_shape_store *store, const abut_allocator *allocator) {
    uint32_t count = store->count;
    if (count == store->buckets.count * MEAN_SHAPES_PER_BUCKET) {
        size_t buckets = count ? store->buckets.count * 2 : LEAST_SHAPE_BUCKETS;
        if (!ab_array_reserve_exactly(allocator, &store->buckets, buckets, sizeof(uint32_t))) {
            return false;
        }
        store->buckets.count = buckets;
        memset(store->buckets.items, 0, buckets * sizeof(uint32_t));
        for (uint32_t i = 0; i < count; i++) {
            insert_in_shape_bucket(store, i);
        }
    }
    if (!reserve_shape_pages(store, allocator, (size_t)count + 1)) {
        return false;
    }
    *shape_record_at(store, count) = (shape_record){0};
    store->first_free = ++store->count;
    return true;
}

bool ab_shapes_acquire(ab_shape_store *store, const abut_allocator *allocator,
                       const abut_shape *shape, uint32_t *index) {
    for (uint32_t link = store->buckets.count ? *shape_bucket_of(store, shape) : 0; link != 0;) {
        shape_record *record = shape_record_at(store, link - 1);
        if (ab_shape_equal(stored_shape(store, link - 1), shape)) {
            record->users++;
            *index = link - 1;
            return true;
        }
        link = record->next;
    }
    if (store->first_free == 0 && !add_free_shape_record(store, allocator)) {
        return false;
    }
    *index = store->first_free - 1;
    shape_record *record = shape_record_at(store, *index);
    store->first_free = record->next;
    ab_writer digest = {.hashing = true};
    ab_put_shape(&digest, shape);
    shape_page_of(store, *index)->digests[*index % SHAPES_PER_PAGE] = digest.hash;
    *record = (shape_record){.users = 1};
    *shape_in_store(store, *index) = abut_shape_retain(shape);
    insert_in_shape_bucket(store, *index);
    store->shared_count += !shape_is_inline(shape);
    store->compound_count += !shape_is_convex(shape);
    return true;
}

void ab_shapes_release(ab_shape_store *store, uint32_t index) {
    shape_record *record = shape_record_at(store, index);
    if (--record->users > 0) {
        return;
    }
    uint32_t *link = shape_bucket_of(store, shape_in_store(store, index));
    while (*link != index + 1) {
        link = &shape_record_at(store, *link - 1)->next;
    }
    *link = record->next;
    record->next = store->first_free;
    store->first_free = index + 1;
    store->shared_count -= !shape_is_inline(shape_in_store(store, index));
    store->compound_count -= !shape_is_convex(shape_in_store(store, index));
    abut_shape_release(shape_in_store(store, index));
}

uint64_t ab_shapes_digest(const ab_shape_store *store, uint32_t index) {
    return shape_page_of(store, index)->digests[index % SHAPES_PER_PAGE];
}

static void release_shared_shapes(ab_shape_store *store) {
    for (uint32_t i = 0; store->shared_count > 0; i++) {
        if (!shape_is_inline(shape_in_store(store, i))) {
            abut_shape_release(shape_in_store(store, i));
            store->shared_count--;
        }
    }
}

bool ab_shapes_prepare_copy(ab_shape_store *to, const abut_allocator *allocator,
                            const ab_shape_store *from) {
    return ab_array_reserve_exactly(allocator, &to->buckets, from->buckets.count,
                                    sizeof(uint32_t)) &&
           reserve_shape_pages(to, allocator, from->count);
}

void ab_shapes_copy(ab_shape_store *to, const ab_shape_store *from) {
    release_shared_shapes(to);
    array_copy(&to->buckets, &from->buckets, sizeof(uint32_t));
    to->count = from->count;
    for (size_t first = 0; first < from->count; first += SHAPES_PER_PAGE) {
        size_t count =
            from->count - first < SHAPES_PER_PAGE ? from->count - first : SHAPES_PER_PAGE;
        shape_page *copy = shape_page_of(to, first);
        const shape_page *page = shape_page_of(from, first);
        memcpy(copy->shapes, page->shapes, count * sizeof *page->shapes);
        memcpy(copy->digests, page->digests, count * sizeof *page->digests);
        memcpy(copy->records, page->records, count * sizeof *page->records);
    }
    for (uint32_t i = 0; to->shared_count < from->shared_count; i++) {
        if (!shape_is_inline(shape_in_store(to, i))) {
            abut_shape_retain(shape_in_store(to, i));
            to->shared_count++;
        }
    }
    to->first_free = from->first_free;
    to->compound_count = from->compound_count;
}

void ab_shapes_free(ab_shape_store *store, const abut_allocator *allocator) {
    release_shared_shapes(store);
    for (size_t i = 0; i < store->pages.count; i++) {
        ab_release(allocator, shape_page_of(store, i * SHAPES_PER_PAGE)->block, 1,
                   SHAPE_PAGE_BLOCK_SIZE);
    }
    ab_array_free(allocator, &store->pages, sizeof(abut_shape *));
    ab_array_free(allocator, &store->buckets, sizeof(uint32_t));
}
