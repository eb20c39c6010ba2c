// The world's shapes, interned: equal shapes are stored once, with a count of their users. So a
// horde of one kind of body shares a few cache lines.
#ifndef ABUT_WORLD_BODIES_SHAPE_STORE_H
#define ABUT_WORLD_BODIES_SHAPE_STORE_H

#include "base/memory.h"

#include <abut/shape.h>

// Shapes are allocated in pages, so that growing moves no shape and wastes less than a page.
enum { SHAPES_PER_PAGE = 64 };

// A zeroed struct is an empty store. A shape keeps its index and its address while it has users.
typedef struct ab_shape_store {
    ab_array pages;          // abut_shape *: each page's first shape, at the start of a cache line.
    uint32_t count;          // How many indices there are, in use or free.
    ab_array buckets;        // uint32_t: the hash table. Each chain's first index plus 1, or 0.
    uint32_t first_free;     // The first free index plus 1, or 0.
    uint32_t shared_count;   // How many shapes are too large to be inline, and hold a reference.
    uint32_t compound_count; // How many shapes are not convex.
} ab_shape_store;

// Adds a user to the stored shape that equals `shape`, storing a copy if there is none, and writes
// its index. Returns false if memory ran out.
bool ab_shapes_acquire(ab_shape_store *store, const abut_allocator *allocator,
                       const abut_shape *shape, uint32_t *index);

// Removes a user from a stored shape. The index is freed with the last user.
void ab_shapes_release(ab_shape_store *store, uint32_t index);

// A hash of a stored shape's geometry, for abut_world_hash(). It does not depend on the index.
uint64_t ab_shapes_digest(const ab_shape_store *store, uint32_t index);

// Allocates what ab_shapes_copy() needs, so that the copy cannot fail. Returns false if memory ran
// out.
bool ab_shapes_prepare_copy(ab_shape_store *to, const abut_allocator *allocator,
                            const ab_shape_store *from);

// Replaces the shapes of `to` with those of `from`. Every shape keeps its index.
void ab_shapes_copy(ab_shape_store *to, const ab_shape_store *from);

void ab_shapes_free(ab_shape_store *store, const abut_allocator *allocator);

AB_INLINE const abut_shape *stored_shape(const ab_shape_store *store, uint32_t index) {
    return ((abut_shape *const *)store->pages.items)[index / SHAPES_PER_PAGE] +
           index % SHAPES_PER_PAGE;
}

#endif
