// The sweep-line status: the edges that a sweep line crosses, in order from left to right. The line
// moves down the screen and visits points in the order of vec_before().
//
// All work happens at a "cursor", which lies between two neighbouring edges. The edges on each side
// of the cursor form a splay tree, whose root is the edge next to the cursor. So work near the
// previous point is quick, and any n operations take O(n log n) time.
#ifndef ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_STATUS_H
#define ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_STATUS_H

#include "base/exact.h"
#include "shape/convex_hull.h"

#define NO_EDGE UINT32_MAX

typedef struct ab_line_edge {
    abut_vec top, bottom; // `top` is the end that the sweep line reaches first.
    uint32_t child[2];    // The left and right child in the splay tree, or NO_EDGE.
} ab_line_edge;

typedef struct ab_line_status {
    ab_line_edge *edges; // The caller owns this array, and sets an edge's ends before inserting it.
    uint32_t left, right; // The edges on either side of the cursor, or NO_EDGE.
} ab_line_status;

AB_INLINE ab_line_status line_status_empty(ab_line_edge *edges) {
    return (ab_line_status){edges, NO_EDGE, NO_EDGE};
}

// +1 if `point` is left of the edge's line, -1 if it is right of the line, and 0 if it is on the
// line.
AB_INLINE int side_of_line_edge(const ab_line_edge *edge, abut_vec point) {
    bool at_an_end = vec_equal(point, edge->bottom) || vec_equal(point, edge->top);
    return at_an_end ? 0 : ab_orient(edge->top, edge->bottom, point);
}

// Moves the cursor to just after the last edge that passes to the left of `point`.
void ab_line_status_seek(ab_line_status *active, abut_vec point);

// If the edge right of the cursor touches `point`, removes and returns it. Otherwise returns
// NO_EDGE.
uint32_t ab_line_status_take(ab_line_status *active, abut_vec point);

// Inserts `edge` just left of the cursor.
AB_INLINE void line_status_insert(ab_line_status *active, uint32_t edge) {
    active->edges[edge].child[0] = active->left;
    active->edges[edge].child[1] = NO_EDGE;
    active->left = edge;
}

#endif
