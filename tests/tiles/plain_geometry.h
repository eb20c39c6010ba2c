// Slow, simple geometry that shares no code with the library, for tests to compare the library
// with.
#ifndef ABUT_TESTS_TILES_PLAIN_GEOMETRY_H
#define ABUT_TESTS_TILES_PLAIN_GEOMETRY_H

#include "support/check.h"

enum { MOST_CORNERS = 24, MOST_BODY_PIECES = 4 };

// A "blob" is a convex polygon, a segment or a point, grown by a radius.
typedef struct blob {
    size_t count;
    abut_vec corners[MOST_CORNERS];
    double radius;
} blob;

// Returns `from + by * times`.
static inline abut_vec step(abut_vec from, abut_vec by, double times) {
    return V(from.x + by.x * times, from.y + by.y * times);
}
static inline abut_vec minus(abut_vec a, abut_vec b) { return step(a, b, -1); }
static inline double dot(abut_vec a, abut_vec b) { return a.x * b.x + a.y * b.y; }
static inline double cross(abut_vec a, abut_vec b) { return a.x * b.y - a.y * b.x; }
static inline double norm(abut_vec a) { return sqrt(dot(a, a)); }
static inline abut_vec scaled(abut_vec a, double by) { return V(a.x * by, a.y * by); }
// The vector turned a quarter turn clockwise on screen.
static inline abut_vec across(abut_vec a) { return V(-a.y, a.x); }
static inline bool has_area(const blob *shape) { return shape->count > 2 || shape->radius > 0; }

// The convex hull of the points, clockwise on screen. Sorts `points` in place.
blob hull_of(abut_vec *points, size_t count, double radius);
blob box_blob(double left, double top, double right, double bottom);
abut_bounds blob_bounds(const blob *shape);

// The positions at which `body` meets `solid`: the Minkowski difference of the two.
blob forbidden(const blob *body, const blob *solid);

double segment_distance(abut_vec point, abut_vec from, abut_vec to);

// The distance from a point to a blob's outline, which is negative inside the blob.
double signed_distance(const blob *shape, abut_vec point);

// The least signed distance from a blob to any point of the segment from `from` to `to`.
double least_distance(const blob *shape, abut_vec from, abut_vec to);

#endif
