// An area cut into faces along diagonals between its own corners.
#ifndef ABUT_SHAPE_DECOMPOSE_PARTITION_H
#define ABUT_SHAPE_DECOMPOSE_PARTITION_H

#include "shape/decompose/sweep_line.h"

// One side of one face. The sides of a face run clockwise.
typedef struct ab_side {
    uint32_t from; // A corner.
    uint32_t next, previous;
} ab_side;

// The borders come first. From `first_diagonal` on, sides i and i ^ 1 lie back to back.
typedef struct ab_partition {
    const abut_vec *corners;
    ab_side *sides;
    uint32_t first_diagonal, count, capacity;
} ab_partition;

AB_INLINE abut_vec side_start(const ab_partition *partition, uint32_t side) {
    return partition->corners[partition->sides[side].from];
}

AB_INLINE void join_sides(ab_side *sides, uint32_t first, uint32_t second) {
    sides[first].next = second;
    sides[second].previous = first;
}

// These return whether the memory could be had.

// Cuts a boundary that is not empty into triangles. The caller releases the sides either way.
bool ab_triangulate(ab_partition *partition, const ab_boundary *boundary,
                    const abut_allocator *allocator);

// Turns diagonals to make the triangles fatter.
bool ab_fatten_triangles(ab_partition *partition, const abut_allocator *allocator);

// Joins the triangles into convex pieces of at most ABUT_INLINE_VERTICES corners, and adds those.
// It uses up the partition.
bool ab_add_merged(ab_partition *partition, ab_builder *builder);

#endif
