// Exact arithmetic (error-free transformations and robust predicates), for the yes-or-no questions
// that rounding could get wrong.
#ifndef ABUT_BASE_EXACT_H
#define ABUT_BASE_EXACT_H

#include "base/vec.h"

// The exact number `rounded + error`, where `rounded` is the nearest double to that number.
typedef struct ab_exact {
    double rounded, error;
} ab_exact;

// Dekker's exact product. The factors are split into halves of 26 bits, which multiply without
// rounding, so no fused multiply-add is needed.
ab_exact ab_exact_product(double a, double b);

// Knuth's exact sum (TwoSum).
ab_exact ab_exact_sum(double a, double b);

// Whether a * b < c * d, exactly.
bool ab_product_less(double a, double b, double c, double d);

// The exact orientation of the path a, b, c: +1 if the path turns clockwise on screen, -1 if it
// turns anticlockwise, and 0 if the three points are collinear.
int ab_orient(abut_vec a, abut_vec b, abut_vec c);

#endif
