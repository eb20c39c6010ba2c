// Whether two pixel-exact shapes overlap, from their bit rows (shape/pixel_rows.h).
#ifndef ABUT_NARROW_PIXEL_OVERLAP_H
#define ABUT_NARROW_PIXEL_OVERLAP_H

#include "narrow/pair.h"

#include <abut/narrow.h>

AB_INLINE bool has_unturned_pixel_rows(const abut_shape *shape, const abut_pose *pose) {
    return shape->form == FORM_PIECES && shape->shared.data->pixel_rows && pose->turn.y == 0 &&
           (pose->turn.x == 0 || pose->turn.x == 1);
}

// Both shapes must pass has_unturned_pixel_rows(). The answer is that of ab_overlap_general().
abut_verdict ab_overlap_pixels(AB_PAIR);

#endif
