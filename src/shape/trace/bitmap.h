// A mask's filled pixels as bits, so that tracing reads each alpha value once.
#ifndef ABUT_SHAPE_TRACE_BITMAP_H
#define ABUT_SHAPE_TRACE_BITMAP_H

#include "base/memory.h"

// Each row ends in at least one empty bit.
typedef struct ab_bitmap {
    uint64_t *words;
    int32_t width, height;
    size_t pitch; // The words in a row.
} ab_bitmap;

// The filled pixels of one row from `start` up to `end`, with an empty one on each side.
typedef struct ab_pixel_run {
    int32_t start, end;
} ab_pixel_run;

// Makes a bitmap with no filled pixel. Returns false if memory ran out. Free it either way.
bool ab_bitmap_create(ab_bitmap *bitmap, int32_t width, int32_t height,
                      const abut_allocator *allocator);

// As ab_bitmap_create(), with the pixels of a mask from ab_check_mask().
bool ab_bitmap_from_mask(ab_bitmap *bitmap, const abut_mask *checked,
                         const abut_allocator *allocator);

void ab_bitmap_free(ab_bitmap *bitmap, const abut_allocator *allocator);

AB_INLINE uint64_t *bitmap_word(const ab_bitmap *bitmap, int32_t x, int32_t y) {
    return bitmap->words + (size_t)y * bitmap->pitch + (size_t)x / 64;
}

// Whether a pixel is filled. None outside the bitmap is.
AB_INLINE bool bitmap_has(const ab_bitmap *bitmap, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height &&
           (*bitmap_word(bitmap, x, y) >> x % 64 & 1);
}

// Replaces `run` by the next one in row `y`, or returns false if there is none. Start from zero.
bool ab_next_pixel_run(const ab_bitmap *bitmap, int32_t y, ab_pixel_run *run);

// Whether row `y`, which may be outside the bitmap, has exactly this run.
bool ab_has_pixel_run(const ab_bitmap *bitmap, int32_t y, ab_pixel_run run);

#endif
