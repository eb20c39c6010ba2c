// The contacts of circles and of axis-aligned cores, with one pair to each lane of doubles. Part of
// kernels_body.h. The sums are those of collide_boxes(), so a batch gives the bits of single calls.
#ifndef ABUT_NARROW_KERNELS_ALIGNED_H
#define ABUT_NARROW_KERNELS_ALIGNED_H

#include "base/lanes_wide.h"
#include "narrow/kernels.h"

// One register's contacts. The masks have a bit for each lane.
typedef struct wide_contact {
    wide_vec normal, first, second;
    wide depth, push;
    uint32_t hit, unsure, flat;
} wide_contact;

LANES_INLINE wide wide_rounding(wide_vec at_a, wide_vec at_b, wide sizes) {
    return AB_ROUNDING_ERROR(wide_max(wide_largest(at_a), wide_largest(at_b)), sizes);
}

// Centres in line with an axis are left to single calls, where the push is exact.
LANES_INLINE wide_contact meet_circles(const ab_aligned_pairs *rows, uint32_t row) {
    wide_vec at = wide_load(rows->at_a + row), at_b = wide_load(rows->at_b + row);
    wide_vec radii = wide_load(rows->radii + row), gap = wide_sub(at, at_b);
    wide least = wide_all(DBL_MIN), square = wide_dot(gap, gap), radius = radii.x + radii.y;
    wide distance = wide_sqrt(wide_max(square, least)), rounding = wide_rounding(at, at_b, radius);
    wide_contact met = {.normal = {gap.x / distance, gap.y / distance},
                        .depth = wide_abs(radius - distance) + least};
    met.push = met.depth + rounding;
    met.first = wide_add(at, wide_scale(met.normal, (radii.y - radii.x - distance) / 2));
    met.hit = wide_above(radius * radius, square);
    met.unsure = wide_above(least, wide_abs(gap.x * gap.y)) |
                 ~wide_above(met.depth, AB_TOUCH_BOUND(rounding, radius));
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

LANES_INLINE wide_contact meet_boxes(const ab_aligned_pairs *rows, uint32_t row) {
    wide zero = wide_all(0), one = wide_all(1), least = wide_all(DBL_MIN);
    wide_vec at = wide_load(rows->at_a + row), at_b = wide_load(rows->at_b + row);
    wide_vec min_a = wide_load(rows->min_a + row), max_a = wide_load(rows->max_a + row);
    wide_vec min_b = wide_load(rows->min_b + row), max_b = wide_load(rows->max_b + row);
    wide_vec radii = wide_load(rows->radii + row), extents = wide_load(rows->extents + row);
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
    wide_contact met = {.normal = wide_by_axis((wide_vec){corner, corner}, slanted, normal),
                        .depth = wide_max(radius - distance, least),
                        .hit = wide_above(gaps.limit, gaps.measure)};
    met.push = met.depth + extra;
    met.unsure = met.hit & ~wide_above(radius - distance, AB_TOUCH_BOUND(rounding, sizes));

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
    met.flat = wide_above(stretch, zero);
    return met;
}

// Fills the last register with harmless pairs.
LANES_INLINE void pad_aligned(ab_aligned_pairs *rows, uint32_t count) {
    static const abut_pose here = {.mirror = false};
    for (uint32_t row = count; row % WIDE != 0; row++) {
        set_circles_row(rows, row, &here, &here, vec(0, 0));
        set_cores_row(rows, row, &ab_origin.core, &ab_origin.core, vec(0, 0));
    }
}

// Once a row has been read, its memory holds its results.
LANES_INLINE ab_picks meet_rows(ab_aligned_pairs *rows, ab_picks picks, bool circles,
                                abut_contact *out, ab_picks *unsure, ab_fetch_queue *ahead) {
    abut_vec *normals = rows->at_a, *depth_push = rows->radii;
    abut_vec *firsts = rows->at_b, *seconds = rows->extents;
    uint32_t count = (uint32_t)(count_bits((uint32_t)picks) + count_bits((uint32_t)(picks >> 32)));
    ab_picks hit = 0, doubt = 0, flat = 0;
    pad_aligned(rows, count);
    for (uint32_t row = 0; row < count; row += WIDE) {
        fetch_some(ahead, (size_t)2 * WIDE);
        wide_contact met = circles ? meet_circles(rows, row) : meet_boxes(rows, row);
        wide_store(normals + row, met.normal);
        wide_store(depth_push + row, (wide_vec){met.depth, met.push});
        wide_store(firsts + row, met.first);
        if (!circles) {
            wide_store(seconds + row, met.second);
        }
        hit |= (ab_picks)met.hit << row;
        doubt |= (ab_picks)(met.unsure & ((1U << WIDE) - 1)) << row;
        flat |= (ab_picks)met.flat << row;
    }
    ab_picks hits = 0, doubts = 0;
    hit &= ~doubt;
    for (uint32_t row = 0; picks; picks &= picks - 1, row++) {
        uint32_t i = first_pick(picks);
        set_contact(&out[i], true, normals[row], depth_push[row].x, depth_push[row].y, firsts[row]);
        if (!circles) {
            out[i].point_count = (uint8_t)(1 + (flat >> row & 1));
            out[i].points[1] = seconds[row];
        }
        hits |= (hit >> row & 1) << i;
        doubts |= (doubt >> row & 1) << i;
    }
    *unsure |= doubts;
    return hits;
}

static LANES_FUNCTION ab_picks collide_aligned(ab_aligned_pairs *rows, ab_picks picks, bool circles,
                                               abut_contact *out, ab_picks *unsure,
                                               ab_fetch_queue *ahead) {
    return circles ? meet_rows(rows, picks, true, out, unsure, ahead)
                   : meet_rows(rows, picks, false, out, unsure, ahead);
}

#endif
