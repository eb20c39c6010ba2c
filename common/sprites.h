// Large concave shapes like those that come from tracing a sprite, for the tests and the benchmark.
#ifndef ABUT_COMMON_SPRITES_H
#define ABUT_COMMON_SPRITES_H

#include <abut/shape.h>
#include <math.h>
#include <stddef.h>

// The radii of a gear at the tips and at the roots of its teeth.
enum { GEAR_TIP = 64, GEAR_ROOT = 52 };

// Half the width of one row of a disc that is `rows` pixels across. The top row is 0.
static inline double disc_half_width(size_t rows, size_t row) {
    double radius = (double)rows / 2, y = (double)row + 0.5 - radius;
    return round(sqrt(radius * radius - y * y));
}

// Fills `boxes` with one box for each row of pixels of a disc that is centred on the origin.
static inline void disc_rows(abut_shape *boxes, size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        double half = disc_half_width(rows, row);
        boxes[row] = abut_rect(-half, (double)row - (double)rows / 2, 2 * half, 1);
    }
}

// Fills `points` with the outline of a gear that is centred on the origin, four vertices a tooth.
static inline void gear_outline(abut_vec *points, size_t count) {
    const double whole_turn = 6.283185307179586;
    for (size_t i = 0; i < count; i++) {
        abut_vec turn = abut_turn(whole_turn * (double)i / (double)count);
        double radius = i % 4 < 2 ? GEAR_TIP : GEAR_ROOT;
        points[i] = (abut_vec){radius * turn.x, radius * turn.y};
    }
}

#endif
