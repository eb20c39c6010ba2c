// Casting one shape at another, for callers within the library.
#ifndef ABUT_NARROW_CAST_H
#define ABUT_NARROW_CAST_H

#include "base/pose_path.h"
#include "narrow/kernels/kernels.h"

// abut_cast() for a valid pair, with a given width's kernels.
void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out);

// abut_cast_turning() for a valid pair, with a given width's kernels.
abut_hit ab_cast_turning(const ab_kernels *kernels, AB_PAIR, const ab_travel *travel_a,
                         const ab_travel *travel_b);

#endif
