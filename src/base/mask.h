// Checking an abut_mask, and reading its pixels as bits.
#ifndef ABUT_BASE_MASK_H
#define ABUT_BASE_MASK_H

#include "base/strict.h"

#include <abut/base.h>

// Checks a mask without reading its pixels, and copies it to `checked` with its defaults filled in.
// A mask with a side of zero is ABUT_NO_AREA.
abut_status ab_check_mask(const abut_mask *mask, abut_mask *checked, abut_error *error);

// The `count` pixels from (x, y) to the right, which must be at most 64 and inside the mask. Bit i
// is set if pixel (x + i, y) is filled.
AB_INLINE uint64_t mask_bits(const abut_mask *checked, int32_t x, int32_t y, uint32_t count) {
    const uint8_t *alpha = checked->alpha + (size_t)y * checked->stride + (size_t)x * checked->step;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits |= (uint64_t)(alpha[i * checked->step] > checked->threshold) << i;
    }
    return bits;
}

#endif
