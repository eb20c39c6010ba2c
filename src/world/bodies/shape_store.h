// The world's shapes. Equal ones are stored once, so a horde of one kind shares a few cache lines.
#ifndef ABUT_WORLD_BODIES_SHAPE_STORE_H
#define ABUT_WORLD_BODIES_SHAPE_STORE_H

#include "base/memory.h"

#include <abut/shape.h>

// Shapes lie in pages, so that growing moves none and leaves less than a page to spare.
enum { SHAPES_PER_PAGE = 64 };

// Zero is empty. A shape keeps its index and its address for as long as it has users.
typedef struct ab_shape_store {
    ab_array pages;      // abut_shape *: the first of each page, at the start of a cache line.
    uint32_t count;      // Indices, in use or free.
    ab_array buckets;    // uint32_t: chains of records. A link is an index plus 1; 0 ends a chain.
    uint32_t first_free; // A link.
    uint32_t shared_count;   // Stored shapes that hold a reference.
    uint32_t compound_count; // Stored shapes that are not convex.
} ab_shape_store;

// Adds a user to the stored shape that equals `shape`, storing it if need be.
// False if memory ran out.
bool ab_shapes_take(ab_shape_store *store, const abut_allocator *allocator, const abut_shape *shape,
                    uint32_t *index);

void ab_shapes_drop(ab_shape_store *store, uint32_t index);

// A hash of all that a stored shape is, and of nothing else.
uint64_t ab_shapes_digest(const ab_shape_store *store, uint32_t index);

// Makes room for ab_shapes_copy(). False if memory ran out.
bool ab_shapes_prepare_copy(ab_shape_store *to, const abut_allocator *allocator,
                            const ab_shape_store *from);

// Every shape keeps its index.
void ab_shapes_copy(ab_shape_store *to, const ab_shape_store *from);

void ab_shapes_free(ab_shape_store *store, const abut_allocator *allocator);

AB_INLINE const abut_shape *stored_shape(const ab_shape_store *store, uint32_t index) {
    return ((abut_shape *const *)store->pages.items)[index / SHAPES_PER_PAGE] +
           index % SHAPES_PER_PAGE;
}

#endif
