// A bounding volume hierarchy over the welder's edges, for finding the edges near a vertex. An edge
// is identified by the index of its first vertex.
#ifndef ABUT_LOAD_WELD_NEAR_EDGES_H
#define ABUT_LOAD_WELD_NEAR_EDGES_H

#include "load/weld/snap_coordinates.h"

// A complete binary tree in an array. Node 1 is the root, and node i has children 2i and 2i + 1.
typedef struct edge_tree {
    struct sorted_edge *edges; // The edge at each leaf.
    abut_bounds *nodes;
    size_t first_leaf;
} edge_tree;

// A search stops after finding this many edges, so that many shapes piled on one spot cannot make
// the weld take quadratic time.
enum { WELD_MAX_NEAR_EDGES = 48 };

// Builds the tree for the vertices from `first` up to, but not including, `end`. Returns false if
// memory runs out.
bool ab_build_edge_tree(edge_tree *tree, const welder *weld, uint32_t first, uint32_t end);

// Lists the edges whose bounds meet `region`, and returns their number.
size_t ab_find_near_edges(const edge_tree *tree, abut_bounds region,
                          uint32_t found[WELD_MAX_NEAR_EDGES]);

#endif
