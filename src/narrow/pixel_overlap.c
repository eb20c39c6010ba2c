// Shifts one shape's rows and ANDs them with the other's.
//
// On each axis, b's pixel grid is a whole number of pixels from a's, plus a remainder. Wherever a
// side of one shape's box passes a side of the other's, it does so by whole pixels plus or minus
// that remainder. So there are three cases:
//
//   - The remainder is below every pair of boxes' touch tolerance. Each pixel of b covers one of a.
//   - It is above every pair's tolerance. Each pixel of b "straddles" two of a.
//   - It is in between, and the general route decides.
#include "narrow/pixel_overlap.h"

#include "narrow/general/overlap.h"
#include "shape/pixel_rows.h"

// On one axis, b's first pixel covers a's pixel `first`, and the next too if `straddles` is 1.
typedef struct pixel_shift {
    int32_t first, straddles;
} pixel_shift;

// The same shift, as that of `a` from `b`.
AB_INLINE pixel_shift reverse_pixel_shift(pixel_shift shift) {
    return (pixel_shift){-shift.first - shift.straddles, shift.straddles};
}

// Whether strip `q`, shifted right by 0 to 63 pixels and down by `y`, meets strip `p`. A straddle
// reads the empty words above and below `q`.
AB_INLINE bool strips_meet(const uint64_t *p, int32_t p_height, const uint64_t *q, int32_t q_height,
                           pixel_shift x, pixel_shift y) {
    int32_t top = y.first > 0 ? y.first : 0, bottom = y.first + q_height + y.straddles;
    ptrdiff_t count = (bottom < p_height ? bottom : p_height) - top;
    p += top;
    q += top - y.first;
    if (!(x.straddles | y.straddles)) {
        for (ptrdiff_t i = 0; i < count; i++) {
            if (p[i] & q[i] << x.first) {
                return true;
            }
        }
        return false;
    }
    const uint64_t *above = q - y.straddles;
    uint64_t spread = x.straddles ? UINT64_MAX : 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint64_t row = (q[i] | above[i]) << x.first;
        if (p[i] & (row | (row << 1 & spread))) {
            return true;
        }
    }
    return false;
}

// Tests each strip of `q` against the strip of `p` in which it starts. Two strips that meet are
// found by this call, or by the one with the shapes swapped.
AB_INLINE bool strips_starting_inside_meet(const ab_pixel_rows *p, bool mirror_p,
                                           const ab_pixel_rows *q, bool mirror_q, pixel_shift x,
                                           pixel_shift y) {
    int32_t strip = x.first < 0 ? (STRIP_WIDTH - 1 - x.first) / STRIP_WIDTH : 0;
    for (; strip * STRIP_WIDTH < q->width && x.first + strip * STRIP_WIDTH < p->width; strip++) {
        uint32_t start = (uint32_t)(x.first + strip * STRIP_WIDTH);
        if (strips_meet(pixel_strip(p, mirror_p, (int32_t)(start / STRIP_WIDTH)), p->height,
                        pixel_strip(q, mirror_q, strip), q->height,
                        (pixel_shift){(int32_t)(start % STRIP_WIDTH), x.straddles}, y)) {
            return true;
        }
    }
    return false;
}

// The top-left corner of a shape's pixel grid, from its position.
AB_INLINE duo pixel_grid_corner(const abut_shape *shape, const abut_pose *pose) {
    return duo_of(pose->mirror ? -shape->core.max.x : shape->core.min.x, shape->core.min.y);
}

// Whether each remainder is surely below, or surely above, the touch tolerance of every pair of
// boxes. `straddles` gets a 1 for each axis on which it is above.
static AB_NOINLINE bool classify_pixel_remainders(AB_PAIR, double slack, abut_vec remainder,
                                                  int32_t straddles[2]) {
    double position = greater(vec_largest(pose_a->at), vec_largest(pose_b->at));
    double reach = greater(bounds_magnitude(a->core), bounds_magnitude(b->core));
    // A box is at least a pixel long. The spare factors cover the rounding of these bounds.
    // The general route gives no tolerance to a depth that is a multiple of 1/256.
    double least = lesser(touch_tolerance(0.99 * position, 0.99, 0.99), 0.99 / 256) - slack;
    double most = 1.01 * touch_tolerance(position + reach, 2 * reach, 2 * reach) + slack;
    straddles[0] = fabs(remainder.x) > most;
    straddles[1] = fabs(remainder.y) > most;
    return most < 0.25 && (straddles[0] || fabs(remainder.x) < least) &&
           (straddles[1] || fabs(remainder.y) < least);
}

// While positions and slack are within these limits, no touch tolerance comes near
// PLAIN_REMAINDER, and a remainder of zero or above that needs no closer look.
#define PLAIN_PIXEL_MAGNITUDE 0x1p26
#define PLAIN_REMAINDER 0x1p-12

abut_verdict ab_overlap_pixels(AB_PAIR) {
    const ab_pixel_rows *rows_a = a->shared.data->pixel_rows, *rows_b = b->shared.data->pixel_rows;
    duo corner_a = pixel_grid_corner(a, pose_a), corner_b = pixel_grid_corner(b, pose_b);
    duo corners = duo_sub(corner_b, corner_a), offset = offset_between(pose_a, pose_b);
    duo shift = duo_add(corners, offset);
    // Rounding is far below a pixel here, and so cannot hide more than a touch.
    if ((duo_at_most(shift, duo_of(rows_a->width + 1, rows_a->height + 1)) &
         duo_at_most(duo_of(-rows_b->width - 1, -rows_b->height - 1), shift)) != DUO_BOTH) {
        return (abut_verdict){.hit = false};
    }
    // The bias makes the conversions, which round towards zero, round to nearest.
    enum { BIAS = 2 * ABUT_MAX_MASK_SIDE };
    abut_vec biased = duo_vec(duo_add(shift, duo_all(BIAS + 0.5)));
    int32_t whole_x = (int32_t)biased.x - BIAS, whole_y = (int32_t)biased.y - BIAS;
    // As in the general route, the offset is added last, so that a small remainder is exact.
    abut_vec remainder = duo_vec(duo_add(duo_sub(corners, duo_of(whole_x, whole_y)), offset));
    int32_t straddles[2] = {fabs(remainder.x) > PLAIN_REMAINDER,
                            fabs(remainder.y) > PLAIN_REMAINDER};
    double slack = rows_a->slack + rows_b->slack;
    double magnitude = duo_x(duo_largest(
        duo_add(duo_abs(duo_load(&pose_a->at)), duo_add(duo_abs(corner_a), duo_abs(corner_b)))));
    bool plain = (magnitude < PLAIN_PIXEL_MAGNITUDE) &
                 (straddles[0] | (fabs(remainder.x) + slack == 0)) &
                 (straddles[1] | (fabs(remainder.y) + slack == 0));
    if (AB_RARELY(!plain)) {
        // If only one shape is exact, a difference of two sides is still rounded at the larger's
        // size.
        slack += slack > 0
                     ? 2 * DBL_EPSILON * (bounds_magnitude(a->core) + bounds_magnitude(b->core))
                     : 0;
        if (!classify_pixel_remainders(a, pose_a, b, pose_b, slack, remainder, straddles)) {
            return ab_overlap_general(a, pose_a, b, pose_b);
        }
    }
    pixel_shift x = {whole_x - (straddles[0] & (remainder.x < 0)), straddles[0]};
    pixel_shift y = {whole_y - (straddles[1] & (remainder.y < 0)), straddles[1]};
    // Strips that line up exactly start inside each other, and need only one of the two calls.
    bool aligned = x.first % STRIP_WIDTH == 0 && !x.straddles;
    return (abut_verdict){
        .hit = strips_starting_inside_meet(rows_a, pose_a->mirror, rows_b, pose_b->mirror, x, y) ||
               (!aligned &&
                strips_starting_inside_meet(rows_b, pose_b->mirror, rows_a, pose_a->mirror,
                                            reverse_pixel_shift(x), reverse_pixel_shift(y)))};
}
