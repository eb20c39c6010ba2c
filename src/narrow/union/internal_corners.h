// What the solids that meet at one point look like from there: a wedge each.
#ifndef ABUT_NARROW_UNION_INTERNAL_CORNERS_H
#define ABUT_NARROW_UNION_INTERNAL_CORNERS_H

#include "narrow/union/solids.h"

// Whether the solids that touch a point close all round it, so that it is inside their union.
abut_verdict ab_point_enclosed(const ab_convex *point, const ab_solids *solids);

// For a shape that has come along `delta` to a corner, or is there `at_start`: finds the exposed
// face that stops it.
// Returns false, and leaves the results alone, if no face there opposes the move.
bool ab_exposed_face(const ab_posed *a, abut_vec delta, const ab_solids *b, double rounding,
                     bool at_start, abut_vec *normal, ab_source *source, uint32_t *part_a);

#endif
