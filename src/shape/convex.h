// ab_convex: one convex piece under a pose, which is what every query works on. A piece is a "core"
// (a point, a segment or a convex polygon) grown by a radius.
#ifndef ABUT_SHAPE_CONVEX_H
#define ABUT_SHAPE_CONVEX_H

#include "base/basis.h"
#include "base/tolerance.h"

// The vertices are rotated as they are read, and the position `at` is not added to them. So a query
// can subtract the positions of two pieces first, and loses no accuracy far from the origin.
typedef struct ab_convex {
    const abut_vec *vertices; // In local space, clockwise on screen. They are not owned.
    uint32_t count;
    bool mirror;
    bool box; // The rotated core is a point, an axis-aligned segment or an axis-aligned box.
    double radius;
    abut_vec at;
    abut_bounds core; // The bounds of the rotated vertices, without `at` or the radius.
    ab_basis basis;   // The pose's rotation and mirroring.
} ab_convex;

AB_INLINE uint32_t convex_next(const ab_convex *convex, uint32_t i) {
    return i + 1 < convex->count ? i + 1 : 0;
}

// Vertex i in local space. Mirroring reverses the winding, so a mirrored piece reads its vertices
// backwards to stay clockwise in the world.
AB_INLINE abut_vec convex_unturned(const ab_convex *convex, uint32_t i) {
    return convex->vertices[convex->mirror ? convex->count - 1 - i : i];
}

// Vertex i, rotated, and relative to `at`.
AB_INLINE abut_vec convex_vertex(const ab_convex *convex, uint32_t i) {
    return basis_apply(&convex->basis, convex_unturned(convex, i));
}

// The vector from vertex i to the next, rotated. Subtracting before rotating keeps the direction
// accurate even for a very short edge.
AB_INLINE abut_vec convex_edge(const ab_convex *convex, uint32_t i) {
    abut_vec edge =
        vec_sub(convex_unturned(convex, convex_next(convex, i)), convex_unturned(convex, i));
    return basis_apply(&convex->basis, edge);
}

// The support point of the core: the vertex that lies farthest along `direction`, rotated, and
// relative to `at`.
AB_INLINE abut_vec convex_support(const ab_convex *convex, abut_vec direction) {
    abut_vec best = convex_vertex(convex, 0);
    for (uint32_t i = 1; i < convex->count; i++) {
        abut_vec vertex = convex_vertex(convex, i);
        best = vec_dot(vec_sub(vertex, best), direction) > 0 ? vertex : best;
    }
    return best;
}

// The largest dot product of the unit vector `direction` with any point of the piece in the world.
AB_INLINE double convex_farthest(const ab_convex *convex, abut_vec direction) {
    return vec_dot(vec_add(convex->at, convex_support(convex, direction)), direction) +
           convex->radius;
}

AB_INLINE bool convex_has_area(const ab_convex *convex) {
    return convex->count > 2 || convex->radius > 0;
}

AB_INLINE abut_bounds convex_bounds(const ab_convex *convex) {
    return bounds_moved(bounds_grown(convex->core, convex->radius), convex->at);
}

// Whether a strictly convex core is a point, an axis-aligned segment or an axis-aligned box. Such a
// core equals its own bounds.
AB_INLINE bool core_is_box(const abut_vec *vertices, uint32_t count) {
    if (count > 4 || count == 3) {
        return false;
    }
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        if (!vec_on_axis(vec_sub(vertices[i], vertices[last]))) {
            return false;
        }
    }
    return true;
}

// Sets `*convex` to a piece whose vertices are already in world coordinates, and whose bounds are
// `core`. The fields are written directly, because copying a struct that was just written field by
// field stalls the processor (store forwarding fails).
AB_INLINE void set_convex_in_place(ab_convex *convex, const abut_vec *vertices, uint32_t count,
                                   double radius, abut_bounds core) {
    convex->vertices = vertices;
    convex->count = count;
    convex->mirror = false;
    convex->box = core_is_box(vertices, count);
    convex->radius = radius;
    convex->at = vec(0, 0);
    convex->core = core;
    convex->basis = basis_identity();
}

// A piece whose vertices are already in world coordinates. The result points to `vertices`.
AB_INLINE ab_convex convex_in_place(const abut_vec *vertices, uint32_t count, double radius) {
    ab_convex convex;
    set_convex_in_place(&convex, vertices, count, radius, bounds_of(vertices, count));
    return convex;
}

// The longer side of the piece's bounds, radius included.
AB_INLINE double convex_size(const ab_convex *convex) {
    return bounds_size(convex->core) + 2 * convex->radius;
}

// An upper bound on the core's coordinates in the world, which sets the size of rounding errors.
AB_INLINE double convex_magnitude(const ab_convex *convex) {
    return vec_largest(convex->at) + bounds_magnitude(convex->core);
}

// How far rounding can shift `a` against `b`.
AB_INLINE double pair_rounding(const ab_convex *a, const ab_convex *b) {
    return rounding_error(greater(convex_magnitude(a), convex_magnitude(b)),
                          bounds_size(a->core) + bounds_size(b->core) + a->radius + b->radius);
}

// How deep `a` may be in `b` and still count as touching. If neither has area the tolerance is
// zero, because any tolerance would let one cross to the far side of the other.
AB_INLINE double pair_tolerance(const ab_convex *a, const ab_convex *b) {
    return convex_has_area(a) || convex_has_area(b)
               ? touch_tolerance(greater(convex_magnitude(a), convex_magnitude(b)), convex_size(a),
                                 convex_size(b))
               : 0;
}

#endif
