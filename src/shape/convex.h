// A convex core and a radius, under a pose: what every query works on.
#ifndef ABUT_SHAPE_CONVEX_H
#define ABUT_SHAPE_CONVEX_H

#include "base/basis.h"
#include "base/tolerance.h"

// Vertices are turned as they are read and `at` is kept apart, so that queries subtract two
// positions before anything else and lose no accuracy far from the origin.
typedef struct ab_convex {
    const abut_vec *vertices; // Clockwise on screen before mirroring.
    uint32_t count;
    bool mirror;
    bool box; // The turned core is its own bounds.
    double radius;
    abut_vec at;
    abut_bounds core; // Of the turned vertices, without `at`.
    ab_frame frame;
} ab_convex;

AB_INLINE uint32_t convex_next(const ab_convex *convex, uint32_t i) {
    return i + 1 < convex->count ? i + 1 : 0;
}

// Mirroring reverses the winding, so it reverses the order too.
AB_INLINE abut_vec convex_unturned(const ab_convex *convex, uint32_t i) {
    return convex->vertices[convex->mirror ? convex->count - 1 - i : i];
}

// Turned, without `at`.
AB_INLINE abut_vec convex_vertex(const ab_convex *convex, uint32_t i) {
    return frame_apply(&convex->frame, convex_unturned(convex, i));
}

// Subtracting before turning keeps the direction of even the shortest edge true.
AB_INLINE abut_vec convex_edge(const ab_convex *convex, uint32_t i) {
    abut_vec edge =
        vec_sub(convex_unturned(convex, convex_next(convex, i)), convex_unturned(convex, i));
    return frame_apply(&convex->frame, edge);
}

// The vertex that lies farthest along a direction. Turned, without `at`.
AB_INLINE abut_vec convex_support(const ab_convex *convex, abut_vec direction) {
    abut_vec best = convex_vertex(convex, 0);
    for (uint32_t i = 1; i < convex->count; i++) {
        abut_vec vertex = convex_vertex(convex, i);
        best = vec_dot(vec_sub(vertex, best), direction) > 0 ? vertex : best;
    }
    return best;
}

// How far the surface reaches along a unit vector, in the world.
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

// Whether a strictly convex core is its own bounds.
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

// Field by field: a copy of what was just written piecemeal stalls the processor.
AB_INLINE void set_in_place(ab_convex *convex, const abut_vec *vertices, uint32_t count,
                            double radius, abut_bounds core) {
    convex->vertices = vertices;
    convex->count = count;
    convex->mirror = false;
    convex->box = core_is_box(vertices, count);
    convex->radius = radius;
    convex->at = vec(0, 0);
    convex->core = core;
    convex->frame = frame_plain();
}

// A core that is already where it belongs. It borrows `vertices`.
AB_INLINE ab_convex convex_in_place(const abut_vec *vertices, uint32_t count, double radius) {
    ab_convex convex;
    set_in_place(&convex, vertices, count, radius, bounds_of(vertices, count));
    return convex;
}

// The longer side of its bounds.
AB_INLINE double convex_size(const ab_convex *convex) {
    return bounds_size(convex->core) + 2 * convex->radius;
}

AB_INLINE double convex_magnitude(const ab_convex *convex) {
    return vec_largest(convex->at) + bounds_magnitude(convex->core);
}

// How far rounding can shift one of these two against the other.
AB_INLINE double pair_rounding(const ab_convex *a, const ab_convex *b) {
    return rounding_error(greater(convex_magnitude(a), convex_magnitude(b)),
                          bounds_size(a->core) + bounds_size(b->core) + a->radius + b->radius);
}

// How deep these two may be in each other, and only touch. Two with no area get none: nothing else
// keeps one on its own side of the other.
AB_INLINE double pair_tolerance(const ab_convex *a, const ab_convex *b) {
    return convex_has_area(a) || convex_has_area(b)
               ? touch_tolerance(greater(convex_magnitude(a), convex_magnitude(b)), convex_size(a),
                                 convex_size(b))
               : 0;
}

#endif
