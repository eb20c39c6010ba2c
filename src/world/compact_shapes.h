// What a step needs of the circles and axis-aligned boxes in the shape store, packed closely. A
// horde's radii then stay in the cache, where its whole shapes would not.
#ifndef ABUT_WORLD_COMPACT_SHAPES_H
#define ABUT_WORLD_COMPACT_SHAPES_H

#include "world/shapes.h"

// The kinds of two shapes, or-ed together, are the kind of their pair.
enum { KIND_CIRCLE = 0, KIND_BOX = 1, KIND_OTHER = 3 };

typedef struct ab_compact_core {
    abut_bounds core;
    double extent;
} ab_compact_core;

// Zero is empty. Each array follows the store's indices.
typedef struct ab_compact_shapes {
    ab_array kinds; // uint8_t.
    ab_array radii; // double.
    ab_array cores; // ab_compact_core, only if there is a box.
    uint64_t version;
} ab_compact_shapes;

AB_INLINE bool compact_shapes_match(const ab_compact_shapes *compact, const ab_shape_store *store) {
    return compact->version == store->version;
}

// Brings them up to date. False if memory ran out.
bool ab_compact_shapes_fill(ab_compact_shapes *compact, const abut_allocator *allocator,
                            const ab_shape_store *store);

void ab_compact_shapes_free(ab_compact_shapes *compact, const abut_allocator *allocator);

#endif
