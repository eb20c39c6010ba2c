// Arithmetic without rounding, for the yes-or-no questions that rounding could get wrong.
#ifndef ABUT_BASE_EXACT_H
#define ABUT_BASE_EXACT_H

#include "base/vec.h"

// The number `rounded + error`, where `rounded` is the nearest double to it.
typedef struct ab_exact {
    double rounded, error;
} ab_exact;

// Dekker's product: halves of 26 bits multiply without rounding, so no fused operation is needed.
ab_exact ab_exact_product(double a, double b);

ab_exact ab_exact_sum(double a, double b);

// Whether a * b < c * d.
bool ab_product_less(double a, double b, double c, double d);

// +1 if the path a, b, c turns clockwise on screen, -1 if it turns the other way, 0 if it is
// straight or doubles back.
int ab_orient(abut_vec a, abut_vec b, abut_vec c);

#endif
