// A "figure" is a small convex shape. These tests of figures use exact integer arithmetic.
#ifndef ABUT_TESTS_TILES_QUERY_LISTS_FIGURE_H
#define ABUT_TESTS_TILES_QUERY_LISTS_FIGURE_H

#include "support/check.h"

// A point, a segment, or a polygon that runs clockwise on screen.
typedef struct figure {
    int count;
    abut_vec corners[6];
} figure;

typedef enum meeting { APART, TOUCHING, OVERLAPPING } meeting;

figure figure_of_box(abut_bounds box);
abut_bounds figure_bounds(const figure *shape);

// In the functions below, each coordinate times `scale` must be a whole number below 2^61.

// Whether two figures are apart, touching or overlapping. The figure `area` must be a polygon.
meeting figures_meet(const figure *any, const figure *area, double scale);

// Whether a point is strictly inside a polygon after an infinitely small move in `direction`.
bool figure_holds(const figure *area, abut_vec point, abut_vec direction, double scale);

// Whether a box, without its right and bottom edges, holds any point of a segment.
bool box_owns_some(abut_bounds box, abut_vec from, abut_vec to, double scale);

#endif
