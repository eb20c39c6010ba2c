// Iterates over the boundary of the Minkowski difference of two convex cores, one edge at a time,
// in linear time and with no storage.
//
// Moving `a` by x makes it overlap `b` exactly when x lies inside b - a, grown by both radii. So
// every question about two convex shapes is a question about the origin and this "Minkowski
// boundary". The boundary's edges are those of b and of -a, merged in the order of their
// directions.
//
//   ab_boundary boundary;
//   boundary_begin(&boundary, a, b);
//   while (boundary_next(&boundary)) { ... boundary.current ... }
#ifndef ABUT_SHAPE_MINKOWSKI_BOUNDARY_H
#define ABUT_SHAPE_MINKOWSKI_BOUNDARY_H

#include "shape/convex.h"

// One edge of the boundary. It comes from an edge of a, an edge of b, or two parallel edges.
typedef struct ab_boundary_edge {
    abut_vec from, to; // The ends. Edges run clockwise on screen.
    abut_vec edge;     // `to - from`, computed with less rounding.
    abut_vec on_a;     // The vertex of a's core that produces `from`, relative to a's position.
    abut_vec from_a;   // The part of `edge` that comes from a: the negated edge of a, or zero.
} ab_boundary_edge;

// The iterator. Callers read only `current`.
typedef struct ab_boundary {
    const ab_convex *a, *b;
    abut_vec offset, heading; // From a's position to b's, and the direction of the latest edge.
    uint32_t index_a, index_b, edges_left_a, edges_left_b;
    abut_vec vertex_a, vertex_b, edge_a, edge_b; // The next edge of each core. `edge_a` is negated.
    ab_boundary_edge current;
} ab_boundary;

// The index of the top vertex if `sign` is 1, or of the bottom vertex if `sign` is -1. Of two such
// vertices, the one that comes first going clockwise is chosen.
AB_INLINE uint32_t boundary_first_vertex(const ab_convex *convex, double sign) {
    uint32_t first = 0;
    abut_vec best = vec(INFINITY, INFINITY);
    for (uint32_t i = 0; i < convex->count; i++) {
        abut_vec vertex = vec_scale(convex_vertex(convex, i), sign);
        if (vertex.y < best.y || (vertex.y == best.y && vertex.x < best.x)) {
            best = vertex;
            first = i;
        }
    }
    return first;
}

// The point of b - a that a point of a and a point of b produce. Each point is relative to its own
// shape's position, and `offset` is b's position minus a's.
AB_INLINE abut_vec boundary_corner(abut_vec on_a, abut_vec on_b, abut_vec offset) {
    return vec_add(vec_sub(on_b, on_a), offset);
}

// Starts at the top corner of b - a, which is in `current.from` and `current.to` until the first
// call of boundary_next(). If both cores are points, the boundary has that corner and no edges.
AB_INLINE void boundary_begin(ab_boundary *boundary, const ab_convex *a, const ab_convex *b) {
    boundary->a = a;
    boundary->b = b;
    boundary->offset = vec_sub(b->at, a->at);
    boundary->heading = vec(1, 0);
    boundary->index_a = boundary_first_vertex(a, -1);
    boundary->index_b = boundary_first_vertex(b, 1);
    boundary->edges_left_a = a->count > 1 ? a->count : 0;
    boundary->edges_left_b = b->count > 1 ? b->count : 0;
    boundary->vertex_a = convex_vertex(a, boundary->index_a);
    boundary->vertex_b = convex_vertex(b, boundary->index_b);
    boundary->edge_a = vec_neg(convex_edge(a, boundary->index_a));
    boundary->edge_b = convex_edge(b, boundary->index_b);
    abut_vec corner = boundary_corner(boundary->vertex_a, boundary->vertex_b, boundary->offset);
    boundary->current =
        (ab_boundary_edge){.from = corner, .to = corner, .on_a = boundary->vertex_a};
}

// Which core gives the next edge: above zero for a, below zero for b, and zero if their edges are
// parallel and are taken together.
AB_INLINE double boundary_edge_order(const ab_boundary *boundary) {
    if (boundary->edges_left_a == 0 || boundary->edges_left_b == 0) {
        return boundary->edges_left_a > 0 ? 1 : -1;
    }
    // For nearly opposite edges, the sign of the cross product is only rounding noise. The edge
    // that points more nearly along the previous edge comes first.
    if (vec_dot(boundary->edge_a, boundary->edge_b) < 0) {
        return vec_dot(boundary->edge_a, boundary->heading) >
                       vec_dot(boundary->edge_b, boundary->heading)
                   ? 1
                   : -1;
    }
    double cross = vec_cross(boundary->edge_a, boundary->edge_b);
    double noise = AB_PARALLEL_SINE * vec_largest(boundary->edge_a) * vec_largest(boundary->edge_b);
    return fabs(cross) <= noise ? 0 : cross;
}

// Advances `current` to the next edge. Returns false when every edge has been visited.
AB_INLINE bool boundary_next(ab_boundary *boundary) {
    if (boundary->edges_left_a == 0 && boundary->edges_left_b == 0) {
        return false;
    }
    double order = boundary_edge_order(boundary);
    ab_boundary_edge *current = &boundary->current;
    *current = (ab_boundary_edge){.from = current->to, .on_a = boundary->vertex_a};
    if (order >= 0) {
        current->edge = current->from_a = boundary->edge_a;
        boundary->edges_left_a--;
        boundary->index_a = convex_next(boundary->a, boundary->index_a);
        boundary->vertex_a = convex_vertex(boundary->a, boundary->index_a);
        boundary->edge_a = vec_neg(convex_edge(boundary->a, boundary->index_a));
    }
    if (order <= 0) {
        current->edge = vec_add(current->edge, boundary->edge_b);
        boundary->edges_left_b--;
        boundary->index_b = convex_next(boundary->b, boundary->index_b);
        boundary->vertex_b = convex_vertex(boundary->b, boundary->index_b);
        boundary->edge_b = convex_edge(boundary->b, boundary->index_b);
    }
    current->to = boundary_corner(boundary->vertex_a, boundary->vertex_b, boundary->offset);
    boundary->heading = current->edge;
    return true;
}

// The bounds of b - a, from the bounds of the two cores. `offset` is b's position minus a's.
AB_INLINE abut_bounds boundary_bounds(abut_bounds a, abut_bounds b, abut_vec offset) {
    return (abut_bounds){boundary_corner(a.max, b.min, offset),
                         boundary_corner(a.min, b.max, offset)};
}

// Finds where a's core touches b's after a has moved to the point at distance `along` on `edge`.
// `direction` and `length` are the edge's unit direction and length. Writes the two ends of the
// contact, relative to a's position, and returns whether they differ, as when two faces are flush.
AB_INLINE bool boundary_contact_on_a(const ab_boundary_edge *edge, abut_vec direction,
                                     double length, double along, abut_vec ends[2]) {
    if (vec_is_zero(edge->from_a) || vec_equal(edge->from_a, edge->edge)) {
        ends[0] = ends[1] =
            vec_along(edge->on_a, direction, vec_is_zero(edge->from_a) ? 0 : -along);
        return false;
    }
    double length_a = vec_dot(edge->from_a, direction);
    double first = clamp(along - (length - length_a), 0, length_a);
    double last = clamp(along, 0, length_a);
    ends[0] = vec_along(edge->on_a, direction, -first);
    ends[1] = vec_along(edge->on_a, direction, -last);
    return first < last;
}

#endif
