// Stops a ray that would pass between two solids. A ray that runs along an internal edge, or
// through a point where two solids meet, enters neither solid, so no test of a single solid stops
// it. It is stopped where an unbroken run of solids that touch it first has a solid on each side (*
// below).
//
//      +-----+
//      |     |
//   ---+-----*-----+-->
//            |     |
//            +-----+
#ifndef ABUT_NARROW_UNION_INTERNAL_EDGES_H
#define ABUT_NARROW_UNION_INTERNAL_EDGES_H

#include "narrow/union/solids.h"

// The place where a ray is stopped between two solids.
typedef struct ab_internal_edge_hit {
    abut_status status;
    bool found;
    bool thin;        // The solid that closes the way has no area, as at a joint of a chain.
    bool one_way;     // That solid is one-way.
    double t;         // As a fraction of the ray's `delta`.
    abut_vec open;    // For a one-way solid, the open direction that the ray came from.
    ab_source source; // The solid that closes the way.
} ab_internal_edge_hit;

// Follows the ray from `at + from` along `delta`, up to and including the time `limit`. The start
// is given in two parts to keep accuracy far from the origin. A solid touches the ray if it is
// within rounding error of the ray, or within `slack`. One-way solids count only if `with_one_way`
// is set.
ab_internal_edge_hit ab_find_internal_edge(abut_vec from, abut_vec at, abut_vec delta, double limit,
                                           double slack, const ab_solids *solids,
                                           bool with_one_way);

#endif
