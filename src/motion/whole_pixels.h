// Keeps positions on whole pixels, for the `pixel` option. The displacement is cut to whole pixels,
// the move itself is exact, and its end is rounded to a pixel where the body is free. The fraction
// that is left over is the "remainder", which the game passes to the next move.
#ifndef ABUT_MOTION_WHOLE_PIXELS_H
#define ABUT_MOTION_WHOLE_PIXELS_H

#include "motion/move_state.h"

// The longest part of the displacement `wanted`, on each axis, that takes a body at `at` to a whole
// pixel.
abut_vec ab_whole_pixels(abut_vec at, abut_vec wanted, double pixel);

abut_vec ab_nearest_pixel(abut_vec at, double pixel);

// Moves a body that is outside all solids to the nearest whole pixel that it can reach. A body on
// ground prefers a pixel on ground, and a tie goes to the pixel nearer `home`. Returns false if no
// such pixel is near.
bool ab_round_to_pixel(ab_scene *scene, abut_vec *at, abut_vec home);

// What ab_end_on_pixels() needs to know about the start of a move.
typedef struct ab_pixel_move {
    abut_vec start, delta;
    abut_vec whole; // The displacement in whole pixels, which is made in place of `delta`.
} ab_pixel_move;

// Adds the last move's remainder to `delta`, and cuts the sum to whole pixels.
ab_pixel_move ab_begin_on_pixels(const ab_move *move, abut_vec delta);

// Rounds the end of a move to a pixel, and works out its `deflected` and `remainder`. If no pixel
// can be reached, the body goes back to its start.
void ab_end_on_pixels(ab_move *move, const ab_pixel_move *rounded);

#endif
