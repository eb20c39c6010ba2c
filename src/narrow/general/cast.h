// The general route for casting one shape at another. It takes any shapes, and works in doubles.
#ifndef ABUT_NARROW_GENERAL_CAST_H
#define ABUT_NARROW_GENERAL_CAST_H

#include "narrow/kernels/kernels.h"

// `kernels` find the contact of shapes that start in overlap, so that it has the bits that
// abut_collide() gives.
abut_hit ab_cast_general(const ab_kernels *kernels, AB_PAIR, double delta_x, double delta_y);

#endif
