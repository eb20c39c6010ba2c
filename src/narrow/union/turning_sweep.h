// Sweeps a shape that turns as it moves through a union of solids, piece by piece.
#ifndef ABUT_NARROW_UNION_TURNING_SWEEP_H
#define ABUT_NARROW_UNION_TURNING_SWEEP_H

#include "narrow/union/sweep.h"

// Finds the first hit of a shape that turns, among solids that stand still. The shape may start in
// overlap with a solid, and is then only kept from going deeper into it.
ab_solids_hit ab_solids_sweep_turning(const ab_posed *a, const ab_travel *travel,
                                      const ab_solids *b);

// abut_cast_turning() for two shapes that start apart, at least one of which has several pieces.
abut_hit ab_cast_turning_pieces(const ab_posed *a, const ab_travel *travel_a, const ab_posed *b,
                                const ab_travel *travel_b);

#endif
