// Whether a shape overlaps a union of solids, and which solid it is deepest in.
#ifndef ABUT_NARROW_UNION_OVERLAP_H
#define ABUT_NARROW_UNION_OVERLAP_H

#include "narrow/union/piece_search.h"

// Whether `a` overlaps the union, ignoring one-way solids. A thin piece that lies along an internal
// edge overlaps the union, although it overlaps neither solid.
abut_verdict ab_solids_overlap(const ab_posed *a, const ab_solids *b);

// The deepest overlap between any one piece of a shape and any one solid.
typedef struct ab_deepest_overlap {
    bool found;
    double depth;
    abut_vec normal; // Points from the solid towards the shape.
    ab_source source;
} ab_deepest_overlap;

// Measures each pair by itself, so a push by the result may end in another solid. One-way solids
// are ignored.
ab_deepest_overlap ab_find_deepest_overlap(const ab_posed *a, const ab_solids *b);

#endif
