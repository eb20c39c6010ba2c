// A ray along a seam, or through the point where two solids meet, enters neither of them. It is
// stopped all the same, where a run of solids that touch it comes to have one on each side.
//
//      +-----+
//      |     |
//   ---------*-----+-->
//            |     |
//            +-----+
#ifndef ABUT_NARROW_UNION_INTERNAL_EDGES_H
#define ABUT_NARROW_UNION_INTERNAL_EDGES_H

#include "narrow/union/solids.h"

typedef struct ab_pinch {
    abut_status status;
    bool found;
    bool thin; // Between solids without area, as at the joint of a chain.
    bool one_way;
    double t;
    abut_vec open; // Of a one-way solid: the face that the ray came in by.
    ab_source source;
} ab_pinch;

// The first pinch of the ray from `at + from` along `delta`, up to and including `limit`. A solid
// touches the ray if it is within rounding of it, or within `slack`.
ab_pinch ab_find_pinch(abut_vec from, abut_vec at, abut_vec delta, double limit, double slack,
                       const ab_solids *solids, bool with_one_way);

#endif
