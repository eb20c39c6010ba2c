// Resting contact: shapes that do not overlap, but touch or are within the contact tolerance of
// each other.
#ifndef ABUT_NARROW_RESTING_H
#define ABUT_NARROW_RESTING_H

#include "narrow/convex/signed_distance.h"
#include "narrow/union/posed_shape.h"

// The distance within which a posed shape counts as resting against something.
AB_INLINE double contact_tolerance_of(const ab_posed *body) {
    return contact_tolerance_at(shape_size(body->shape),
                                vec_largest(body->pose.at) + bounds_magnitude(body->shape->core));
}

// Finds where `a`, which must not overlap `b`, is nearest to `b`. The result has a normal, one
// point and the two parts. Its `point_count` is 0 if no solid of `b` is within `tolerance`.
abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double tolerance);

#endif
