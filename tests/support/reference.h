// A slow, plain judge of geometry in long doubles. It shares no code with the library.
//
// Moving `a` by x makes it overlap `b` when x is inside the difference of some part of b and some
// part of a. Each difference is the hull of all pairs of vertices, grown by both radii.
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <abut/base.h>

enum { REF_PARTS = 8, REF_VERTICES = 24 };

typedef long double real;

typedef struct ref_vec {
    real x, y;
} ref_vec;

// The hull of some points, grown by a radius.
typedef struct ref_part {
    int count;
    uint32_t name; // What the library should call it.
    real radius;
    ref_vec points[REF_VERTICES];
} ref_part;

typedef struct ref_figure {
    int count;
    ref_part parts[REF_PARTS];
} ref_figure;

typedef struct ref_hull {
    int count;
    uint32_t name_a, name_b;
    real radius;
    ref_vec corners[4 * REF_VERTICES]; // Room for corners that rounding makes of straight runs.
} ref_hull;

typedef struct ref_difference {
    int count;
    ref_hull hulls[REF_PARTS * REF_PARTS];
} ref_difference;

static inline ref_vec ref_of(abut_vec v) { return (ref_vec){v.x, v.y}; }
static inline ref_vec ref_sub(ref_vec a, ref_vec b) { return (ref_vec){a.x - b.x, a.y - b.y}; }
static inline ref_vec ref_scale(ref_vec v, real by) { return (ref_vec){v.x * by, v.y * by}; }
static inline real ref_dot(ref_vec a, ref_vec b) { return a.x * b.x + a.y * b.y; }
static inline real ref_cross(ref_vec a, ref_vec b) { return a.x * b.y - a.y * b.x; }

// Poses a part, and measures it from `origin`.
void ref_place(ref_part *part, abut_pose pose, abut_vec origin);

// The longer side of the bounds.
real ref_size(const ref_figure *figure);

// Whether every part has area.
bool ref_has_area(const ref_figure *figure);

// From a point to the nearest part: below zero inside one.
real ref_distance(const ref_figure *figure, ref_vec point);

void ref_subtract(const ref_figure *b, const ref_figure *a, ref_difference *out);

// The distance between the parts after `a` has moved, or minus their depth.
real ref_hull_gap(const ref_hull *hull, ref_vec move);
real ref_gap(const ref_difference *difference, ref_vec move);

// How far the hull reaches along a unit vector.
real ref_reach(const ref_hull *hull, ref_vec direction);

// The length of the shortest move that leaves a gap of `margin` to every part, but for `noise`.
// Gives `limit` if there is none shorter.
real ref_shortest_push(const ref_difference *difference, real margin, real noise, real limit);

// The share of `delta` after which the gap falls below `margin`, which may be negative. Infinite
// if it never does.
real ref_entry(const ref_difference *difference, ref_vec delta, real margin);

#endif
