// A tree of bounds over the pieces of a shape.
//
// The leaves are the pieces in the order of a Hilbert curve, and each node halves its run of them.
// So the tree needs no links: a node's left child follows it, and its right child follows all of
// the left one's nodes.
#ifndef ABUT_SHAPE_PIECE_TREE_H
#define ABUT_SHAPE_PIECE_TREE_H

#include "shape/shape.h"

typedef struct ab_index_node {
    uint32_t node, first, count;
} ab_index_node;

AB_INLINE size_t index_node_count(size_t pieces) { return 2 * pieces - 1; }

AB_INLINE ab_index_node index_root(const ab_shape_data *data) {
    return (ab_index_node){0, 0, data->piece_count};
}

AB_INLINE ab_index_node index_left(ab_index_node at) {
    return (ab_index_node){at.node + 1, at.first, at.count / 2};
}

AB_INLINE ab_index_node index_right(ab_index_node at) {
    uint32_t left = at.count / 2;
    return (ab_index_node){at.node + 2 * left, at.first + left, at.count - left};
}

// Fills the tree and its leaves. Returns false if memory ran out.
bool ab_index_build(ab_shape_data *data);

#endif
