// Tests the sizes first, so that the products below cannot overflow.
#include "base/mask.h"

#include "base/error.h"

abut_status ab_check_mask(const abut_mask *mask, abut_mask *checked, abut_error *error) {
    if (!mask) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "the mask is null");
    }
    if (mask->width <= 0 || mask->height <= 0) {
        return ab_fail(error,
                       mask->width < 0 || mask->height < 0 ? ABUT_NEGATIVE_SIZE : ABUT_NO_AREA,
                       "the mask is %d x %d pixels", (int)mask->width, (int)mask->height);
    }
    if (mask->width > ABUT_MAX_MASK_SIDE || mask->height > ABUT_MAX_MASK_SIDE ||
        (int64_t)mask->width * mask->height > ABUT_MAX_MASK_PIXELS) {
        return ab_fail(error, ABUT_OVER_LIMIT,
                       "a mask of %d x %d pixels is past the limit of %d a side and %d in all",
                       (int)mask->width, (int)mask->height, ABUT_MAX_MASK_SIDE,
                       ABUT_MAX_MASK_PIXELS);
    }
    if (!mask->alpha) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "the mask's alpha is null");
    }
    *checked = *mask;
    checked->step = mask->step ? mask->step : 1;
    checked->stride = mask->stride ? mask->stride : (size_t)mask->width * checked->step;
    if (checked->step > checked->stride / (size_t)mask->width) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "the mask's stride is shorter than a row of its pixels");
    }
    return ABUT_OK;
}
