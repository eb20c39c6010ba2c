// The distance from a shape to a union of solids.
#ifndef ABUT_NARROW_UNION_DISTANCE_H
#define ABUT_NARROW_UNION_DISTANCE_H

#include "narrow/union/piece_search.h"

// The distance from `a` to the nearest solid, ignoring one-way solids. If no solid is within
// `margin`, the distance may be infinite.
abut_gap ab_solids_distance(const ab_posed *a, const ab_solids *b, double margin);

// The distance between two shapes of any number of pieces, however far apart they are.
abut_gap ab_pieces_distance(const ab_posed *a, const ab_posed *b);

#endif
