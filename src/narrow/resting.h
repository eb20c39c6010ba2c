// Whether shapes rest against each other: touch, or are as near as a move leaves them.
#ifndef ABUT_NARROW_RESTING_H
#define ABUT_NARROW_RESTING_H

#include "narrow/slide.h"

// A move stops up to two gaps short, and may be nudged by rounding after that.
AB_INLINE double resting_band(const ab_posed *body) { return 4 * stop_gap(body); }

// Where `a`, which does not overlap `b`, is nearest it within `band`: the normal, one point and
// the parts. Its `point_count` is 0 if it is nowhere that near.
abut_contact ab_resting_contact(const ab_posed *a, const ab_solids *b, double band);

#endif
