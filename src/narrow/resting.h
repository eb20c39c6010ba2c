// Whether shapes rest against each other: touch, or are within the resting band.
#ifndef ABUT_NARROW_RESTING_H
#define ABUT_NARROW_RESTING_H

#include "narrow/convex/signed_distance.h"
#include "narrow/union/solids.h"

AB_INLINE double resting_band(const ab_posed *body) {
    return resting_band_at(shape_size(body->shape),
                           vec_largest(body->pose.at) + bounds_magnitude(body->shape->core));
}

// Where `a`, which does not overlap `b`, is nearest it within `band`: the normal, one point and
// the parts. Its `point_count` is 0 if it is nowhere that near.
abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double band);

#endif
