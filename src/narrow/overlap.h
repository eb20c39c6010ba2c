// Whether two shapes overlap, for callers within the library.
#ifndef ABUT_NARROW_OVERLAP_H
#define ABUT_NARROW_OVERLAP_H

#include "narrow/kernels/kernels.h"

// abut_overlap() for a valid pair, with a given width's kernels.
abut_verdict ab_overlap(const ab_kernels *kernels, AB_PAIR);

#endif
