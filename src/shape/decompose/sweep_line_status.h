// The edges that a sweep line meets, from left to right. The line visits points in the order of
// vec_before(). The edges are kept as two splay trees, one on each side of a gap, so that work near
// the last point is quick and any run of n steps takes n log n.
#ifndef ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_STATUS_H
#define ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_STATUS_H

#include "base/exact.h"
#include "shape/convex_hull.h"

#define NO_EDGE UINT32_MAX

typedef struct ab_front_edge {
    abut_vec top, bottom;
    uint32_t child[2];
} ab_front_edge;

typedef struct ab_front {
    ab_front_edge *edges; // The caller's. It sets an edge's ends before it inserts it.
    uint32_t left, right; // The edges next to the gap, or NO_EDGE.
} ab_front;

AB_INLINE ab_front front_empty(ab_front_edge *edges) { return (ab_front){edges, NO_EDGE, NO_EDGE}; }

// +1 if the point is left of the edge's line, -1 if it is right of it, 0 if it is on it.
AB_INLINE int front_side(const ab_front_edge *edge, abut_vec point) {
    bool at_an_end = vec_equal(point, edge->bottom) || vec_equal(point, edge->top);
    return at_an_end ? 0 : ab_orient(edge->top, edge->bottom, point);
}

// Moves the gap to just after the edges that pass to the left of `point`.
void ab_front_seek(ab_front *front, abut_vec point);

// Removes and returns the edge right of the gap if it touches `point`. Otherwise NO_EDGE.
uint32_t ab_front_take(ab_front *front, abut_vec point);

// Makes `edge` the one left of the gap.
AB_INLINE void front_insert(ab_front *front, uint32_t edge) {
    front->edges[edge].child[0] = front->left;
    front->edges[edge].child[1] = NO_EDGE;
    front->left = edge;
}

#endif
