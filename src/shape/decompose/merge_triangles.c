// The Hertel-Mehlhorn algorithm: merges triangles into convex pieces by removing each diagonal
// whose two faces together are convex. The longest diagonals are tried first, which avoids thin
// pieces.
//
// A diagonal stays if removing it would make a corner exactly straight. The piece would lose that
// corner, and no longer share whole edges with its neighbours.
#include "shape/decompose/partition.h"

#include "base/heap.h"

typedef struct ranked_diagonal {
    float length;
    uint32_t half_edge;
} ranked_diagonal;

static bool diagonal_is_longer(const void *a, const void *b) {
    return ((const ranked_diagonal *)a)->length > ((const ranked_diagonal *)b)->length;
}

static uint32_t count_face_corners(const ab_half_edge *half_edges, uint32_t first) {
    uint32_t count = 1;
    for (uint32_t half_edge = half_edges[first].next; half_edge != first;
         half_edge = half_edges[half_edge].next) {
        count++;
    }
    return count;
}

// Whether the corner at the start of a diagonal would be strictly convex if the diagonal were
// removed.
static bool is_convex_without_diagonal(const ab_partition *partition, uint32_t half_edge) {
    const ab_half_edge *half_edges = partition->half_edges;
    return ab_orient(half_edge_start(partition, half_edges[half_edge].previous),
                     half_edge_start(partition, half_edge),
                     half_edge_start(partition, half_edges[half_edges[half_edge ^ 1].next].next)) >
           0;
}

static void remove_diagonal_if_convex(ab_partition *partition, uint32_t half_edge) {
    ab_half_edge *half_edges = partition->half_edges;
    uint32_t twin = half_edge ^ 1;
    if (is_convex_without_diagonal(partition, half_edge) &&
        is_convex_without_diagonal(partition, twin) &&
        count_face_corners(half_edges, half_edge) + count_face_corners(half_edges, twin) - 2 <=
            ABUT_INLINE_VERTICES) {
        link_half_edges(half_edges, half_edges[half_edge].previous, half_edges[twin].next);
        link_half_edges(half_edges, half_edges[twin].previous, half_edges[half_edge].next);
        half_edges[half_edge].next = half_edges[twin].next = NO_EDGE;
    }
}

// Adds each face as a piece. A half-edge whose `next` is NO_EDGE was removed or has been visited.
static void add_faces_as_pieces(ab_partition *partition, ab_builder *builder) {
    ab_half_edge *half_edges = partition->half_edges;
    for (uint32_t first = 0; first < partition->count; first++) {
        abut_vec face[ABUT_INLINE_VERTICES];
        size_t count = 0;
        for (uint32_t half_edge = first, next; (next = half_edges[half_edge].next) != NO_EDGE;
             half_edge = next) {
            face[count++] = half_edge_start(partition, half_edge);
            half_edges[half_edge].next = NO_EDGE;
        }
        if (count > 0) {
            ab_builder_add(builder, face, count, NULL, 0, 0);
        }
    }
}

bool ab_merge_into_pieces(ab_partition *partition, ab_builder *builder) {
    uint32_t count = (partition->count - partition->first_diagonal) / 2;
    ranked_diagonal *order = ab_allocate(&builder->allocator, count, sizeof *order);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t half_edge = partition->first_diagonal + 2 * i;
        abut_vec span = vec_sub(half_edge_start(partition, half_edge),
                                half_edge_start(partition, half_edge ^ 1));
        order[i] = (ranked_diagonal){(float)vec_length(span), half_edge};
    }
    heap_sort(order, count, sizeof *order, diagonal_is_longer);
    for (uint32_t i = 0; i < count; i++) {
        remove_diagonal_if_convex(partition, order[i].half_edge);
    }
    ab_release(&builder->allocator, order, count, sizeof *order);
    add_faces_as_pieces(partition, builder);
    return true;
}
