// Arithmetic on vectors and bounds. The command has its own, because it sees only the library's
// public headers.
#ifndef CLI_VECTOR_MATH_H
#define CLI_VECTOR_MATH_H

#include <abut/base.h>
#include <math.h>

static inline double min_of(double a, double b) { return a < b ? a : b; }
static inline double max_of(double a, double b) { return a > b ? a : b; }

static inline double dot(abut_vec a, abut_vec b) { return a.x * b.x + a.y * b.y; }
static inline abut_vec scaled(abut_vec v, double by) { return (abut_vec){v.x * by, v.y * by}; }

// Turns a vector a quarter turn clockwise on screen, which takes a face's normal to its direction.
static inline abut_vec quarter_turn(abut_vec v) { return (abut_vec){-v.y, v.x}; }

static inline abut_vec moved(abut_vec from, abut_vec direction, double by) {
    return (abut_vec){from.x + direction.x * by, from.y + direction.y * by};
}

static inline abut_vec size_of(abut_bounds box) { return moved(box.max, box.min, -1); }
static inline abut_vec middle_of(abut_bounds box) { return moved(box.min, size_of(box), 0.5); }

static inline abut_bounds bounds_union(abut_bounds a, abut_bounds b) {
    return (abut_bounds){{min_of(a.min.x, b.min.x), min_of(a.min.y, b.min.y)},
                         {max_of(a.max.x, b.max.x), max_of(a.max.y, b.max.y)}};
}

static inline abut_bounds bounds_spanning(abut_vec a, abut_vec b) {
    return bounds_union((abut_bounds){a, a}, (abut_bounds){b, b});
}

static inline abut_bounds grown(abut_bounds box, double by) {
    return (abut_bounds){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

// Whether two bounds overlap or touch.
static inline bool bounds_meet(abut_bounds a, abut_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool bounds_contain(abut_bounds box, abut_vec point) {
    return bounds_meet(box, (abut_bounds){point, point});
}

#endif
