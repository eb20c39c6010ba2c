// The contacts of circles and of axis-aligned cores, with one pair to each lane of doubles. Part of
// kernels_body.h. The sums are those of collide_boxes(), so a batch gives the bits of single calls.
#ifndef ABUT_NARROW_KERNELS_BATCH_BOXES_H
#define ABUT_NARROW_KERNELS_BATCH_BOXES_H

#include "narrow/kernels/batch_rows.h"

// Centres in line with an axis are left to single calls, where the push is exact.
LANES_INLINE wide_contact meet_circles(const wide_sides *a, const wide_sides *b) {
    wide_vec at = read_at(a), at_b = read_at(b), gap = wide_sub(at, at_b);
    wide_vec radii = {read_radius(a), read_radius(b)};
    wide least = wide_all(DBL_MIN), square = wide_dot(gap, gap), radius = radii.x + radii.y;
    wide distance = wide_sqrt(wide_max(square, least)), rounding = wide_rounding(at, at_b, radius);
    wide depth = wide_abs(radius - distance) + least;
    wide_contact met = {.normal = {gap.x / distance, gap.y / distance}, .push = depth + rounding};
    met.first = wide_add(at, wide_scale(met.normal, (radii.y - radii.x - distance) / 2));
    met.depth = wide_if_above(radius * radius, square, depth, wide_all(AB_BATCH_APART));
    met.depth = sure_if_above(depth, AB_TOUCH_BOUND(rounding, radius), met.depth);
    met.depth = sure_if_above(wide_abs(gap.x * gap.y), least, met.depth);
    return met;
}

// How far b's core is beyond a's on each axis, and how far before it.
typedef struct wide_gaps {
    wide_vec beyond, before, apart;
    wide square;
    wide measure, limit; // They overlap if the first is below the second.
} wide_gaps;

// `touching` holds the gaps for no offset.
LANES_INLINE wide_gaps wide_gaps_at(const wide_gaps *touching, wide_vec offset, wide radius) {
    wide_gaps gaps = {.beyond = wide_add(touching->beyond, offset),
                      .before = wide_sub(touching->before, offset)};
    gaps.apart =
        (wide_vec){wide_max(gaps.beyond.x, gaps.before.x), wide_max(gaps.beyond.y, gaps.before.y)};
    gaps.square = wide_dot(gaps.apart, gaps.apart);
    wide least = wide_min(gaps.apart.x, gaps.apart.y), zero = wide_all(0);
    gaps.measure = wide_if_above(least, zero, gaps.square, wide_max(gaps.apart.x, gaps.apart.y));
    gaps.limit = wide_if_above(least, zero, radius * radius, radius);
    return gaps;
}

// Takes from `yes` on each axis on which `test` is above zero.
LANES_INLINE wide_vec wide_by_axis(wide_vec test, wide_vec yes, wide_vec no) {
    wide zero = wide_all(0);
    return (wide_vec){wide_if_above(test.x, zero, yes.x, no.x),
                      wide_if_above(test.y, zero, yes.y, no.y)};
}

// `flat` gets a bit for each lane whose contact has two points.
LANES_INLINE wide_contact meet_boxes(const wide_sides *a, const wide_sides *b, uint32_t *flat) {
    wide zero = wide_all(0), one = wide_all(1), least = wide_all(DBL_MIN);
    wide_vec at = read_at(a), at_b = read_at(b);
    wide_vec min_a = read_core_min(a), max_a = read_core_max(a);
    wide_vec min_b = read_core_min(b), max_b = read_core_max(b);
    wide_vec radii = {read_radius(a), read_radius(b)}, extents = {read_extent(a), read_extent(b)};
    wide_vec offset = wide_sub(at_b, at), none = {zero, zero};
    wide radius = radii.x + radii.y, sizes = 2 * (extents.x + extents.y) + radius;
    wide_gaps touching = {.beyond = wide_sub(min_b, max_a), .before = wide_sub(min_a, max_b)};
    wide_gaps gaps = wide_gaps_at(&touching, offset, radius);
    wide_vec apart = gaps.apart;
    wide_vec side = {wide_if_above(gaps.before.x, gaps.beyond.x, one, -one),
                     wide_if_above(gaps.before.y, gaps.beyond.y, one, -one)};
    // Above zero if corner meets corner, far enough apart to give a direction.
    wide corner = wide_if_above(least, gaps.square, zero, wide_min(apart.x, apart.y));

    // Side against side. The push is exact if that frees a.
    wide_vec axis = {wide_if_above(apart.x, apart.y, one, zero),
                     wide_if_above(apart.x, apart.y, zero, one)};
    wide_vec normal = wide_by_axis(axis, side, none);
    wide distance = wide_max(apart.x, apart.y) + zero, rounding = wide_rounding(at, at_b, sizes);
    wide_vec pushed = wide_add(at, wide_scale(normal, radius - distance));
    wide_gaps after = wide_gaps_at(&touching, wide_sub(at_b, pushed), radius);
    wide extra = wide_if_above(corner, zero, rounding,
                               wide_if_above(after.limit, after.measure, rounding, zero));

    wide length = wide_sqrt(wide_max(gaps.square, least));
    wide_vec slanted = {side.x * apart.x / length, side.y * apart.y / length};
    distance = wide_if_above(corner, zero, length, distance);
    wide depth = wide_max(radius - distance, least);
    wide_contact met = {.normal = wide_by_axis((wide_vec){corner, corner}, slanted, normal),
                        .push = depth + extra};
    met.depth =
        wide_if_above(gaps.limit, gaps.measure,
                      sure_if_above(radius - distance, AB_TOUCH_BOUND(rounding, sizes), depth),
                      wide_all(AB_BATCH_APART));

    // The ends of the stretch of a's core that faces b's.
    wide_vec facing = wide_by_axis(side, min_a, max_a);
    wide_vec across = {wide_max(axis.x, corner), wide_max(axis.y, corner)};
    wide_vec low = {wide_max(min_a.x, min_b.x + offset.x), wide_max(min_a.y, min_b.y + offset.y)};
    wide_vec high = {wide_min(max_a.x, max_b.x + offset.x), wide_min(max_a.y, max_b.y + offset.y)};
    low = wide_by_axis(across, facing, low);
    high = wide_by_axis(across, facing, high);
    wide_vec midway = wide_scale(met.normal, (radii.y - radii.x - distance) * 0.5);
    wide stretch = wide_max(high.x - low.x, high.y - low.y);
    met.first = wide_add(at, wide_sub(midway, wide_sub(none, low)));
    met.second =
        wide_by_axis((wide_vec){stretch, stretch}, wide_add(at, wide_add(midway, high)), none);
    *flat = wide_above(stretch, zero);
    return met;
}

// `count` is a multiple of WIDE, here and in the next.
LANES_INLINE void collide_circles(const ab_batch *batch, const uint16_t *rows, size_t count,
                                  ab_batch_results *results) {
    for (size_t row = 0; row < count; row += WIDE) {
        wide_sides a = sides_in(batch, rows + row, 0), b = sides_in(batch, rows + row, 1);
        wide_contact met = meet_circles(&a, &b);
        write_rows(results, rows + row, &met);
    }
}

LANES_INLINE void collide_aligned(const ab_batch *batch, const uint16_t *rows, size_t count,
                                  ab_batch_results *results) {
    for (size_t row = 0; row < count; row += WIDE) {
        wide_sides a = sides_in(batch, rows + row, 0), b = sides_in(batch, rows + row, 1);
        uint32_t flat = 0;
        wide_contact met = meet_boxes(&a, &b, &flat);
        write_rows(results, rows + row, &met);
        for (size_t i = 0; i < WIDE; i++) {
            results->point_counts[rows[row + i] / 2] = (uint8_t)(1 + (flat >> i & 1));
        }
    }
}

#endif
