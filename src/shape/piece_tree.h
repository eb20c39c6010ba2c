// A bounding volume hierarchy over the pieces of a shape: a packed binary Hilbert R-tree.
//
// The leaves are the pieces, sorted along a Hilbert curve so that neighbours in the order are near
// each other. Each node gives half of its leaves to each child. The nodes are stored in preorder,
// so the tree needs no links: a node's left child comes right after it, and its right child comes
// after all the nodes of the left subtree.
#ifndef ABUT_SHAPE_PIECE_TREE_H
#define ABUT_SHAPE_PIECE_TREE_H

#include "shape/shape.h"

// A node's index in abut_shape_data::tree, and its range in abut_shape_data::leaves. A node whose
// `count` is 1 is a leaf.
typedef struct ab_piece_node {
    uint32_t node, first, count;
} ab_piece_node;

AB_INLINE size_t piece_tree_node_count(size_t pieces) { return 2 * pieces - 1; }

AB_INLINE ab_piece_node piece_tree_root(const ab_shape_data *data) {
    return (ab_piece_node){0, 0, data->piece_count};
}

AB_INLINE ab_piece_node piece_tree_left(ab_piece_node at) {
    return (ab_piece_node){at.node + 1, at.first, at.count / 2};
}

AB_INLINE ab_piece_node piece_tree_right(ab_piece_node at) {
    uint32_t left = at.count / 2;
    return (ab_piece_node){at.node + 2 * left, at.first + left, at.count - left};
}

// Fills `data->tree` and `data->leaves` from the pieces. Returns false if memory ran out.
bool ab_build_piece_tree(ab_shape_data *data);

#endif
