// A slow, brute-force reference for geometry, in long doubles. It shares no code with the library.
//
// Moving `a` by x makes it overlap `b` when x is inside the Minkowski difference of some part of b
// and some part of a. Each difference is computed as the convex hull of the differences of all
// pairs of vertices, grown by both radii.
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <abut/base.h>

enum { REF_PARTS = 8, REF_VERTICES = 24 };

typedef long double real;

typedef struct ref_vec {
    real x, y;
} ref_vec;

// A convex part: the hull of some points, grown by a radius.
typedef struct ref_part {
    int count;
    uint32_t name; // The part number that the library should report for this part.
    real radius;
    ref_vec points[REF_VERTICES];
} ref_part;

// A shape, as the union of its parts.
typedef struct ref_figure {
    int count;
    ref_part parts[REF_PARTS];
} ref_figure;

// The Minkowski difference of one part of b and one part of a.
typedef struct ref_hull {
    int count;
    uint32_t name_a, name_b;
    real radius;
    ref_vec corners[4 * REF_VERTICES]; // Rounding can turn collinear points into extra corners.
} ref_hull;

// The Minkowski difference of two figures: a hull for each pair of their parts.
typedef struct ref_difference {
    int count;
    ref_hull hulls[REF_PARTS * REF_PARTS];
} ref_difference;

static inline ref_vec ref_of(abut_vec v) { return (ref_vec){v.x, v.y}; }
static inline ref_vec ref_sub(ref_vec a, ref_vec b) { return (ref_vec){a.x - b.x, a.y - b.y}; }
static inline ref_vec ref_scale(ref_vec v, real by) { return (ref_vec){v.x * by, v.y * by}; }
static inline real ref_dot(ref_vec a, ref_vec b) { return a.x * b.x + a.y * b.y; }
static inline real ref_cross(ref_vec a, ref_vec b) { return a.x * b.y - a.y * b.x; }

// Applies a pose to a part, and makes its points relative to `origin`.
void ref_place(ref_part *part, abut_pose pose, abut_vec origin);

// The longer side of the figure's bounds.
real ref_size(const ref_figure *figure);

// Whether every part has area.
bool ref_has_area(const ref_figure *figure);

// The signed distance from a point to the nearest part, which is negative inside a part.
real ref_distance(const ref_figure *figure, ref_vec point);

// Computes the Minkowski difference b - a.
void ref_subtract(const ref_figure *b, const ref_figure *a, ref_difference *out);

// The signed distance between two parts after `a` has moved by `move`. If the parts overlap, the
// result is minus their penetration depth.
real ref_hull_signed_distance(const ref_hull *hull, ref_vec move);
// The least signed distance of any pair of parts after `a` has moved by `move`.
real ref_signed_distance(const ref_difference *difference, ref_vec move);

// How far the hull extends along a unit vector, including its radius.
real ref_extent_along(const ref_hull *hull, ref_vec direction);

// The length of the shortest move of `a` that leaves it at least `margin` from every part of `b`,
// with a tolerance of `noise`. Returns `limit` if no shorter move does.
real ref_shortest_push(const ref_difference *difference, real margin, real noise, real limit);

// The fraction of the move `delta` at which the signed distance first falls below `margin`, which
// may be negative. The result may be above 1, and is infinite if the distance never falls that low.
real ref_entry_time(const ref_difference *difference, ref_vec delta, real margin);

#endif
