// Convex decomposition of an outline with holes. shape/polygon.c runs these stages in order:
//
// 1. check_rings.c validates the rings and finds the borders of the filled area, with sweep_line.c.
// 2. triangulate.c cuts that area into triangles.
// 3. delaunay_flips.c makes the triangles less thin.
// 4. merge_triangles.c joins the triangles into convex pieces.
//
// Rings that fail stage 1 are refused, or else filled by even_odd.c.
//
// Stages 2 to 4 share a "partition": the area cut into faces by diagonals between its own corners,
// stored as half-edges (a doubly connected edge list).
#ifndef ABUT_SHAPE_DECOMPOSE_PARTITION_H
#define ABUT_SHAPE_DECOMPOSE_PARTITION_H

#include "shape/decompose/sweep_line.h"

// One edge of one face. The half-edges of a face are linked in a clockwise loop.
typedef struct ab_half_edge {
    uint32_t from; // The index of the corner at which the half-edge starts.
    uint32_t next, previous;
} ab_half_edge;

// The half-edges on the area's borders come first. From `first_diagonal` on they come in pairs: i
// and i ^ 1 are the same diagonal, in opposite directions.
typedef struct ab_partition {
    const abut_vec *corners;
    ab_half_edge *half_edges;
    uint32_t first_diagonal, count, capacity;
} ab_partition;

AB_INLINE abut_vec half_edge_start(const ab_partition *partition, uint32_t half_edge) {
    return partition->corners[partition->half_edges[half_edge].from];
}

AB_INLINE void link_half_edges(ab_half_edge *half_edges, uint32_t first, uint32_t second) {
    half_edges[first].next = second;
    half_edges[second].previous = first;
}

// Cuts an area that is not empty into triangles. Returns false if memory ran out. The caller must
// release `partition->half_edges` either way.
bool ab_triangulate(ab_partition *partition, const ab_filled_area *area,
                    const abut_allocator *allocator);

// Flips diagonals to make the triangles less thin. Returns false if memory ran out.
bool ab_flip_towards_delaunay(ab_partition *partition, const abut_allocator *allocator);

// Joins the triangles into convex pieces of at most ABUT_INLINE_VERTICES corners, and adds the
// pieces to the builder. This destroys the partition's links. Returns false if memory ran out.
bool ab_merge_into_pieces(ab_partition *partition, ab_builder *builder);

#endif
