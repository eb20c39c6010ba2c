// Whether shapes rest against each other: touch, or are as near as a move leaves them.
#ifndef ABUT_NARROW_RESTING_H
#define ABUT_NARROW_RESTING_H

#include "narrow/gap.h"
#include "narrow/slide.h"

// A move stops up to two gaps short, and may be nudged by rounding after that.
enum { BAND_IN_GAPS = 4 };

AB_INLINE double band_at(double size, double magnitude) {
    return BAND_IN_GAPS * stop_gap_at(size, magnitude);
}

AB_INLINE double resting_band(const ab_posed *body) { return BAND_IN_GAPS * stop_gap(body); }

// Whether a piece of a free body is within `band` of a solid, and is not partway through it, as it
// can be through a one-way one. It gives their gap, and how far `apart` their surfaces are.
bool ab_rests_on(const ab_solid *a, const ab_solid *b, double band, ab_gap *gap, double *apart);

// Where `a`, which does not overlap `b`, is nearest it within `band`: the normal, one point and
// the parts. Its `point_count` is 0 if it is nowhere that near.
abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double band);

#endif
