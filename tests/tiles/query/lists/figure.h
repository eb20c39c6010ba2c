// Convex figures, compared in exact integers.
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

// In all of these, multiplying by `scale` must make each coordinate a whole number below 2^61.

// `area` must have some.
meeting figures_meet(const figure *any, const figure *area, double scale);

// Whether a point that has just set off in a direction is strictly inside.
bool figure_holds(const figure *area, abut_vec point, abut_vec direction, double scale);

// Whether a box without its right and bottom edges has a point of a segment.
bool box_owns_some(abut_bounds box, abut_vec from, abut_vec to, double scale);

#endif
