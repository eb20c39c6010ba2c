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
    if (count <= 0) {
        return false;
    }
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

// The rows of one shape, mirrored as its pose says.
typedef struct posed_pixels {
    const uint64_t *strips;
    int32_t width, height;
} posed_pixels;

AB_INLINE posed_pixels pose_pixel_rows(const ab_pixel_rows *rows, const abut_pose *pose) {
    return (posed_pixels){rows->strips[pose->mirror], rows->width, rows->height};
}

// Tests each strip of `q`, which starts no farther left than `p`, against the strip of `p` in which
// it starts and the next one.
static AB_NOINLINE bool wide_pixels_meet(posed_pixels p, posed_pixels q, pixel_shift x,
                                         pixel_shift y) {
    p.strips += (ptrdiff_t)(x.first / STRIP_WIDTH) * (p.height + 1);
    p.width -= x.first / STRIP_WIDTH * STRIP_WIDTH;
    x.first %= STRIP_WIDTH;
    pixel_shift spill = reverse_pixel_shift((pixel_shift){x.first - STRIP_WIDTH, x.straddles});
    for (; q.width > 0 && p.width > x.first; q.width -= STRIP_WIDTH, p.width -= STRIP_WIDTH) {
        if (strips_meet(p.strips, p.height, q.strips, q.height, x, y)) {
            return true;
        }
        p.strips += p.height + 1;
        if (p.width > STRIP_WIDTH && spill.first < STRIP_WIDTH &&
            strips_meet(q.strips, q.height, p.strips, p.height, spill, reverse_pixel_shift(y))) {
            return true;
        }
        q.strips += q.height + 1;
    }
    return false;
}

// `x` and `y` are the shifts of `b` from `a`.
AB_INLINE bool pixels_meet(posed_pixels a, posed_pixels b, pixel_shift x, pixel_shift y) {
    // Puts the left shape first. The processor could not predict a branch on that.
    const posed_pixels both[] = {a, b};
    int32_t swap = x.first < 0;
    const posed_pixels *p = &both[swap], *q = &both[1 - swap];
    x.first -= swap * (2 * x.first + x.straddles);
    y.first -= swap * (2 * y.first + y.straddles);
    if (p->width > STRIP_WIDTH) {
        return x.first < p->width && wide_pixels_meet(*p, *q, x, y);
    }
    return x.first < p->width && strips_meet(p->strips, p->height, q->strips, q->height, x, y);
}

// The top-left corner of a shape's pixel grid, from its position.
AB_INLINE duo pixel_grid_corner(const abut_shape *shape, const abut_pose *pose) {
    return duo_load(&shape->shared.data->pixel_rows->corners[pose->mirror]);
}

typedef struct pixel_offset {
    int32_t x, y;
} pixel_offset;

// `whole` and `remainder` add up to the shift of b's grid from a's.
AB_INLINE abut_verdict overlap_shifted_pixels(AB_PAIR, pixel_offset whole, abut_vec remainder,
                                              double straddle_above) {
    int32_t across = fabs(remainder.x) > straddle_above, down = fabs(remainder.y) > straddle_above;
    pixel_shift x = {whole.x - (remainder.x < -straddle_above), across};
    pixel_shift y = {whole.y - (remainder.y < -straddle_above), down};
    return (abut_verdict){.hit = pixels_meet(pose_pixel_rows(a->shared.data->pixel_rows, pose_a),
                                             pose_pixel_rows(b->shared.data->pixel_rows, pose_b), x,
                                             y)};
}

// Works out bounds on the touch tolerances, for a remainder that may be near them.
static AB_NOINLINE abut_verdict overlap_pixels_closely(AB_PAIR, pixel_offset whole,
                                                       double remainder_x, double remainder_y) {
    double position = greater(vec_largest(pose_a->at), vec_largest(pose_b->at));
    double reach = greater(bounds_magnitude(a->core), bounds_magnitude(b->core));
    // If either shape is inexact, a difference of two sides is rounded at the larger one's size.
    double slack = a->shared.data->pixel_rows->slack + b->shared.data->pixel_rows->slack;
    slack += slack > 0 ? 4 * DBL_EPSILON * reach : 0;
    // A box is at least a pixel long, and the general route gives no tolerance to a depth that is a
    // multiple of 1/256. The spare factors cover the rounding of these bounds.
    double least = 0.99 * lesser(touch_tolerance(position, 1, 1), 1.0 / 256) - slack;
    double most = 1.01 * touch_tolerance(position + reach, 2 * reach, 2 * reach) + slack;
    double x = fabs(remainder_x), y = fabs(remainder_y);
    if (most < 0.25 && (x < least || x > most) && (y < least || y > most)) {
        return overlap_shifted_pixels(a, pose_a, b, pose_b, whole, vec(remainder_x, remainder_y),
                                      most);
    }
    return ab_overlap_general(a, pose_a, b, pose_b);
}

// Up to this magnitude, no touch tolerance or slack comes near PLAIN_REMAINDER. So a remainder that
// is above that, or is exactly zero, needs no closer look.
#define PLAIN_PIXEL_MAGNITUDE 0x1p26
#define PLAIN_REMAINDER 0x1p-12

abut_verdict ab_overlap_pixels(AB_PAIR) {
    duo corner_a = pixel_grid_corner(a, pose_a), corner_b = pixel_grid_corner(b, pose_b);
    duo corners = duo_sub(corner_b, corner_a), offset = offset_between(pose_a, pose_b);
    duo shift = duo_add(corners, offset);
    const ab_pixel_rows *rows_a = a->shared.data->pixel_rows, *rows_b = b->shared.data->pixel_rows;
    if ((duo_at_most(shift, duo_load(&rows_a->reach)) &
         duo_at_most(duo_neg(shift), duo_load(&rows_b->reach))) != DUO_BOTH) {
        return (abut_verdict){.hit = false};
    }
    // A sum as large as this keeps no fraction, so it rounds the shift to a whole number.
    duo rounder = duo_all(0x1.8p52), rounded = duo_sub(duo_add(shift, rounder), rounder);
    pixel_offset whole = {(int32_t)duo_vec(rounded).x, (int32_t)duo_vec(rounded).y};
    // As in the general route, the offset is added last, so that a small remainder is exact.
    duo remainder = duo_add(duo_sub(corners, rounded), offset), size = duo_abs(remainder);
    duo magnitude =
        duo_add(duo_abs(duo_load(&pose_a->at)), duo_add(duo_abs(corner_a), duo_abs(corner_b)));
    duo slack = duo_all(rows_a->slack + rows_b->slack);
    bool plain = (duo_at_most(magnitude, duo_all(PLAIN_PIXEL_MAGNITUDE)) == DUO_BOTH) &&
                 ((duo_at_most(duo_all(2 * PLAIN_REMAINDER), size) |
                   duo_at_most(duo_add(size, slack), duo_all(0))) == DUO_BOTH);
    abut_vec part = duo_vec(remainder);
    return AB_RARELY(!plain)
               ? overlap_pixels_closely(a, pose_a, b, pose_b, whole, part.x, part.y)
               : overlap_shifted_pixels(a, pose_a, b, pose_b, whole, part, PLAIN_REMAINDER);
}
