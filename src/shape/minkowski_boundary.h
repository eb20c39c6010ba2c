// The rim of a Minkowski difference, one edge at a time and with no storage.
//
// Moving `a` by x makes it overlap `b` exactly when x lies inside b - a, grown by both radii. So
// every question about two convex shapes is one about the origin and that rim. Its edges are those
// of b and of -a, merged in the order of their directions.
#ifndef ABUT_SHAPE_MINKOWSKI_BOUNDARY_H
#define ABUT_SHAPE_MINKOWSKI_BOUNDARY_H

#include "shape/convex.h"

typedef struct ab_rim_edge {
    abut_vec from, to; // Clockwise on screen.
    abut_vec edge;     // to - from, with less rounding.
    abut_vec on_a;     // The vertex of a's core that makes `from`, without a's position.
    abut_vec from_a;   // The share of `edge` that a gives: none, all, or some if both are flat.
} ab_rim_edge;

typedef struct ab_rim {
    const ab_convex *a, *b;
    abut_vec offset, heading;
    uint32_t at_a, at_b, left_a, left_b;
    abut_vec vertex_a, vertex_b, edge_a, edge_b;
    ab_rim_edge current;
} ab_rim;

// The top vertex for a sign of 1 and the bottom one for -1, and of two the first clockwise.
AB_INLINE uint32_t rim_first_vertex(const ab_convex *convex, double sign) {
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

AB_INLINE abut_vec rim_corner(abut_vec on_a, abut_vec on_b, abut_vec offset) {
    return vec_add(vec_sub(on_b, on_a), offset);
}

// Until the first rim_next(), `current.to` is the first corner: the only one, for two points.
AB_INLINE void rim_begin(ab_rim *rim, const ab_convex *a, const ab_convex *b) {
    rim->a = a;
    rim->b = b;
    rim->offset = vec_sub(b->at, a->at);
    rim->heading = vec(1, 0);
    rim->at_a = rim_first_vertex(a, -1);
    rim->at_b = rim_first_vertex(b, 1);
    rim->left_a = a->count > 1 ? a->count : 0;
    rim->left_b = b->count > 1 ? b->count : 0;
    rim->vertex_a = convex_vertex(a, rim->at_a);
    rim->vertex_b = convex_vertex(b, rim->at_b);
    rim->edge_a = vec_neg(convex_edge(a, rim->at_a));
    rim->edge_b = convex_edge(b, rim->at_b);
    abut_vec corner = rim_corner(rim->vertex_a, rim->vertex_b, rim->offset);
    rim->current = (ab_rim_edge){.from = corner, .to = corner, .on_a = rim->vertex_a};
}

// Above zero if a's edge comes first, below if b's does, and zero if they are parallel.
AB_INLINE double rim_order(const ab_rim *rim) {
    if (rim->left_a == 0 || rim->left_b == 0) {
        return rim->left_a > 0 ? 1 : -1;
    }
    // Near half a turn apart the cross product's sign is noise, but one edge goes on and the
    // other turns back.
    if (vec_dot(rim->edge_a, rim->edge_b) < 0) {
        return vec_dot(rim->edge_a, rim->heading) > vec_dot(rim->edge_b, rim->heading) ? 1 : -1;
    }
    double cross = vec_cross(rim->edge_a, rim->edge_b);
    double noise = AB_PARALLEL_SINE * vec_largest(rim->edge_a) * vec_largest(rim->edge_b);
    return fabs(cross) <= noise ? 0 : cross;
}

// Steps `current` to the next edge. Returns false when the rim is closed.
AB_INLINE bool rim_next(ab_rim *rim) {
    if (rim->left_a == 0 && rim->left_b == 0) {
        return false;
    }
    double order = rim_order(rim);
    ab_rim_edge *current = &rim->current;
    *current = (ab_rim_edge){.from = current->to, .on_a = rim->vertex_a};
    if (order >= 0) {
        current->edge = current->from_a = rim->edge_a;
        rim->left_a--;
        rim->at_a = convex_next(rim->a, rim->at_a);
        rim->vertex_a = convex_vertex(rim->a, rim->at_a);
        rim->edge_a = vec_neg(convex_edge(rim->a, rim->at_a));
    }
    if (order <= 0) {
        current->edge = vec_add(current->edge, rim->edge_b);
        rim->left_b--;
        rim->at_b = convex_next(rim->b, rim->at_b);
        rim->vertex_b = convex_vertex(rim->b, rim->at_b);
        rim->edge_b = convex_edge(rim->b, rim->at_b);
    }
    current->to = rim_corner(rim->vertex_a, rim->vertex_b, rim->offset);
    rim->heading = current->edge;
    return true;
}

// The bounds of the difference of the cores.
AB_INLINE abut_bounds rim_bounds(abut_bounds a, abut_bounds b, abut_vec offset) {
    return (abut_bounds){rim_corner(a.max, b.min, offset), rim_corner(a.min, b.max, offset)};
}

// The stretch of a's core that meets b's when a has moved to the point `along` a rim edge, whose
// unit direction and length are given. Returns whether it is more than a point.
AB_INLINE bool rim_touch_on_a(const ab_rim_edge *edge, abut_vec direction, double length,
                              double along, abut_vec ends[2]) {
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
