// A visible region as a fan of triangles from the eye, one for each edge.
#ifndef ABUT_SIGHT_TRIANGLE_FAN_H
#define ABUT_SIGHT_TRIANGLE_FAN_H

#include "base/exact.h"
#include "sight/sight.h"

// Sets the corners of an edge's triangle. Returns false if the triangle has no area.
AB_INLINE bool sight_triangle(const abut_sight *sight, const abut_sight_edge *edge,
                              abut_vec corners[3]) {
    corners[0] = sight->eye;
    corners[1] = edge->from;
    corners[2] = edge->to;
    return edge->kind != ABUT_EDGE_SHADOW && edge->kind != ABUT_EDGE_CONE &&
           ab_orient(corners[0], corners[1], corners[2]) > 0;
}

AB_INLINE abut_bounds bounds_of_sight(const abut_sight *sight) {
    const abut_sight_edge *edges = sight->edges.items;
    abut_bounds bounds = bounds_at(sight->eye);
    for (size_t i = 0; i < sight->edges.count; i++) {
        bounds = bounds_join(bounds, bounds_at(edges[i].from));
    }
    return bounds;
}

// Whether an edge runs from the eye along the surface of a solid that the eye touches.
AB_INLINE bool skims_from_eye(const abut_sight *sight, const abut_sight_edge *edge) {
    return edge->kind == ABUT_EDGE_SHADOW &&
           (vec_equal(edge->from, sight->eye) || vec_equal(edge->to, sight->eye));
}

#endif
