// Keeping positions on whole pixels. The move itself is exact; only its ends are rounded.
#ifndef ABUT_MOTION_WHOLE_PIXELS_H
#define ABUT_MOTION_WHOLE_PIXELS_H

#include "motion/move.h"

// The part of `wanted` that takes a body at `at` to a whole pixel, and no farther than wanted.
abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel);

abut_vec ab_nearest_pixel(abut_vec at, double pixel);

// Moves a free body to the nearest whole pixel that it can reach: of two, the one nearer `home`,
// and if it is on ground, one that is too. False if none is near.
bool ab_round_to_pixel(ab_scene *scene, abut_vec *at, abut_vec home);

typedef struct ab_pixel_move {
    abut_vec start, delta;
    abut_vec whole; // What is moved in place of `delta`.
} ab_pixel_move;

ab_pixel_move ab_begin_on_pixels(const ab_move *move, abut_vec delta);

// Rounds the end of a move, and works out its remainder.
void ab_end_on_pixels(ab_move *move, const ab_pixel_move *rounded);

#endif
