// Two shapes whose push is more work than the limit allows: a polygon of 65,536 vertices, and 4,096
// nested boxes that each hold all of it. Release both.
#ifndef TESTS_OVERWORK_H
#define TESTS_OVERWORK_H

#include "support/check.h"

static inline abut_shape overwork_polygon(void) {
    enum { VERTICES = 65536 };
    static abut_vec points[VERTICES];
    for (size_t i = 0; i < VERTICES; i++) {
        points[i] = abut_turn(2 * acos(-1) * (double)i / VERTICES);
    }
    return abut_hull(points, VERTICES, NULL, NULL);
}

static inline abut_shape overwork_heap(void) {
    static abut_shape parts[4096];
    for (size_t i = 0; i < COUNT(parts); i++) {
        parts[i] = abut_box(8192 - (double)i, 8192 - (double)i);
    }
    return abut_compound(parts, NULL, COUNT(parts), NULL, NULL);
}

#endif
