// Finds the ends of runs a word at a time, by counting trailing zeros.
#include "shape/trace/bitmap.h"

#include "base/bits.h"
#include "base/mask.h"

#include <string.h>

bool ab_bitmap_create(ab_bitmap *bitmap, int32_t width, int32_t height,
                      const abut_allocator *allocator) {
    *bitmap = (ab_bitmap){.width = width, .height = height, .pitch = (size_t)width / 64 + 1};
    bitmap->words = ab_allocate(allocator, bitmap->pitch * (size_t)height, sizeof(uint64_t));
    if (!bitmap->words) {
        return false;
    }
    memset(bitmap->words, 0, bitmap->pitch * (size_t)height * sizeof(uint64_t));
    return true;
}

bool ab_bitmap_from_mask(ab_bitmap *bitmap, const abut_mask *checked,
                         const abut_allocator *allocator) {
    if (!ab_bitmap_create(bitmap, checked->width, checked->height, allocator)) {
        return false;
    }
    for (int32_t y = 0; y < checked->height; y++) {
        for (int32_t x = 0; x < checked->width; x += 64) {
            uint32_t left = (uint32_t)(checked->width - x);
            *bitmap_word(bitmap, x, y) = mask_bits(checked, x, y, left < 64 ? left : 64);
        }
    }
    return true;
}

void ab_bitmap_free(ab_bitmap *bitmap, const abut_allocator *allocator) {
    ab_release(allocator, bitmap->words, bitmap->pitch * (size_t)bitmap->height, sizeof(uint64_t));
}

// The first pixel of row `y`, from `x` on, that is `filled` or not. The width if there is none.
static int32_t find_bitmap_pixel(const ab_bitmap *bitmap, int32_t x, int32_t y, bool filled) {
    for (; x < bitmap->width; x += 64 - x % 64) {
        uint64_t word = *bitmap_word(bitmap, x, y), found = (filled ? word : ~word) >> x % 64;
        if (found) {
            return x + lowest_bit_64(found);
        }
    }
    return bitmap->width;
}

bool ab_next_pixel_run(const ab_bitmap *bitmap, int32_t y, ab_pixel_run *run) {
    run->start = find_bitmap_pixel(bitmap, run->end, y, true);
    run->end = find_bitmap_pixel(bitmap, run->start, y, false);
    return run->start < run->end;
}

bool ab_has_pixel_run(const ab_bitmap *bitmap, int32_t y, ab_pixel_run run) {
    return bitmap_has(bitmap, run.start, y) && !bitmap_has(bitmap, run.start - 1, y) &&
           find_bitmap_pixel(bitmap, run.start, y, false) == run.end;
}
