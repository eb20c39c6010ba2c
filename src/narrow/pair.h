// Queries on two good shapes under good poses. Each takes the quickest route that is sure: boxes
// by their bounds, inline shapes through the lanes, and the rest in doubles.
#ifndef ABUT_NARROW_PAIR_H
#define ABUT_NARROW_PAIR_H

#include "narrow/kernels.h"

#include <abut/narrow.h>

// Null if this machine cannot run them.
const ab_kernels *ab_kernels_for(abut_simd simd);

abut_verdict ab_overlap(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
                        const abut_shape *b, const abut_pose *pose_b);

void ab_collide(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
                const abut_shape *b, const abut_pose *pose_b, abut_contact *out);

void ab_cast(const ab_kernels *kernels, const abut_shape *a, const abut_pose *pose_a,
             abut_vec delta, const abut_shape *b, const abut_pose *pose_b, abut_hit *out);

#endif
