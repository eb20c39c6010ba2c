// The general route for the distance between two shapes, and for whether they touch. It takes any
// shapes, and works in doubles.
#ifndef ABUT_NARROW_GENERAL_DISTANCE_H
#define ABUT_NARROW_GENERAL_DISTANCE_H

#include "narrow/pair.h"
#include "narrow/union/posed_shape.h"

abut_gap ab_distance_general(AB_PAIR);

// Whether any piece of `a` touches or overlaps any piece of `b`.
bool ab_pieces_touch(const ab_posed *a, const ab_posed *b);

#endif
