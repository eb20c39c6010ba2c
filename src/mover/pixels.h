// Keeping positions on whole pixels. The move itself is exact; only its ends are rounded.
#ifndef ABUT_MOVER_PIXELS_H
#define ABUT_MOVER_PIXELS_H

#include "mover/mover.h"

// The part of `wanted` that takes a body at `at` to a whole pixel, and no farther than wanted.
abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel);

// Moves a free body to the nearest whole pixel that it can reach. False if none is near.
bool ab_round_to_pixel(ab_mover *mover, double pixel);

// What is still owed of `fraction`: none on an axis where the move was stopped, and the opposite on
// one where it bounced.
abut_vec ab_owed_fraction(abut_vec fraction, abut_vec whole, abut_vec deflected);

// `part` after the slides and bounces that turned `whole` into `deflected`.
abut_vec ab_deflected_alike(abut_vec part, abut_vec whole, abut_vec deflected);

#endif
