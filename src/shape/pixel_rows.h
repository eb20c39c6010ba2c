// A second copy of a pixel-exact shape, as one bit for each pixel of its bounds. It only makes
// narrow/pixel_overlap.h possible, and changes no answer. So equality, hashes and the stored
// formats leave it out.
//
// The pixels are cut into upright "strips", 64 wide. A strip is a word for each row, with bit 0 on
// the left, and has an empty word above it and another below it.
#ifndef ABUT_SHAPE_PIXEL_ROWS_H
#define ABUT_SHAPE_PIXEL_ROWS_H

#include "shape/shape.h"

enum { STRIP_WIDTH = 64 };

typedef struct ab_pixel_rows {
    int32_t width, height;
    abut_vec reach;      // The size, plus a pixel that covers any rounding in a test of bounds.
    abut_vec corners[2]; // The grid's top-left corner: as it is, and mirrored.
    // An upper bound on how far rounding has moved any side of a piece off the pixel grid, which
    // also covers the rounding of a difference of two sides. Zero if all of that is exact.
    double slack;
    uint64_t *strips[2]; // The top row of the first strip: as it is, and mirrored.
} ab_pixel_rows;

// The top row of a strip.
AB_INLINE uint64_t *pixel_strip(const ab_pixel_rows *rows, bool mirror, int32_t strip) {
    return rows->strips[mirror] + (size_t)strip * (size_t)(rows->height + 1);
}

// The bytes that the rows of these pieces take, which is a multiple of 16. It is zero unless the
// pieces are boxes of whole pixels on one grid, within the limits of a mask.
size_t ab_pixel_rows_size(const ab_piece *pieces, size_t count);

// Fills a block of that size, which must not be zero.
const ab_pixel_rows *ab_paint_pixel_rows(void *block, const ab_piece *pieces, size_t count);

#endif
