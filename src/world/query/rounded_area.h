// Deciding from a body's bounds alone whether it overlaps an area: a rectangle, a circle or an
// axis-aligned capsule.
//
// If the body is a box, a circle or a capsule, its bounds give its whole shape. Any other shape
// that fits its bounds tightly reaches all four sides, so it overlaps an area that contains one
// whole side. That decides most bodies without reading their shapes, which in a large world are
// cache misses. See ab_bounds_fit.
#ifndef ABUT_WORLD_QUERY_ROUNDED_AREA_H
#define ABUT_WORLD_QUERY_ROUNDED_AREA_H

#include "base/simd/duo.h"
#include "world/bodies/bodies.h"

// A safety margin, as a fraction of the area's largest coordinate. It is far more than the touch
// tolerance, so a body that may only touch the area gets an exact test.
#define ROUNDED_AREA_MARGIN 0x1p-36

// An axis-aligned box in the world, grown by a radius.
typedef struct ab_rounded_area {
    duo min, max, margin;
    double radius;
} ab_rounded_area;

AB_INLINE void set_rounded_area(ab_rounded_area *area, const abut_bounds *core, const abut_vec *at,
                                double radius) {
    duo min = duo_load(&core->min), max = duo_load(&core->max), place = duo_load(at);
    duo magnitude = duo_add(duo_add(duo_max(duo_neg(min), max), duo_abs(place)), duo_all(radius));
    area->min = duo_add(min, place);
    area->max = duo_add(max, place);
    area->margin =
        duo_add(duo_scale(duo_largest(magnitude), ROUNDED_AREA_MARGIN), duo_all(4 * FLT_MIN));
    area->radius = radius;
}

// The squares of distances outside the area's box. A negative distance is inside, and gives 0.
AB_INLINE duo squares_beyond(duo distances) {
    distances = duo_max(distances, duo_all(0));
    return duo_mul(distances, distances);
}

// The error in a distance that is taken from a body's bounds of this size. It covers their padding
// and the touch tolerance.
AB_INLINE duo rounded_area_margin(const ab_rounded_area *area, duo size) {
    return duo_add(area->margin, duo_scale(duo_sum(size), 4 * AB_FIT_SLACK));
}

// What a body's bounds prove. If neither field is set, the body needs an exact test.
typedef struct ab_bounds_verdict {
    bool overlaps, misses;
} ab_bounds_verdict;

// Takes the body as a rounded box that fills its bounds, and compares its distance from the area
// with the sum of their radii. Any fit can prove a miss, but only FIT_BOX and FIT_CAPSULE can prove
// an overlap. There are no branches, because the outcome is unpredictable.
AB_INLINE ab_bounds_verdict test_area_by_fit(const ab_rounded_area *area, const abut_bounds *bounds,
                                             ab_bounds_fit fit) {
    static const double roundness[] = {[FIT_CAPSULE] = 0.5};
    duo min = duo_load(&bounds->min), max = duo_load(&bounds->max), size = duo_sub(max, min);
    duo radius = duo_scale(duo_smallest(size), roundness[fit]),
        margin = rounded_area_margin(area, size);
    duo gaps = duo_add(duo_max(duo_sub(area->min, max), duo_sub(min, area->max)), radius);
    duo most = squares_beyond(duo_add(gaps, margin)), least = squares_beyond(duo_sub(gaps, margin));
    radius = duo_add(radius, duo_all(area->radius));
    uint32_t within =
        duo_at_most(duo_add(duo_xs(most, least), duo_ys(most, least)), duo_mul(radius, radius));
    return (ab_bounds_verdict){within & (fit >= FIT_BOX), within == 0};
}

// Whether one whole side of the bounds is inside the area, by more than the margin.
AB_INLINE bool area_contains_a_side(const ab_rounded_area *area, const abut_bounds *bounds) {
    duo min = duo_load(&bounds->min), max = duo_load(&bounds->max);
    duo margin = rounded_area_margin(area, duo_sub(max, min));
    duo of_min = duo_max(duo_sub(area->min, min), duo_sub(min, area->max));
    duo of_max = duo_max(duo_sub(area->min, max), duo_sub(max, area->max));
    duo nearer = squares_beyond(duo_add(duo_min(of_min, of_max), margin));
    duo farther = squares_beyond(duo_add(duo_max(of_min, of_max), margin));
    // The squared distances to the far end of the nearer vertical side, and to the far end of the
    // nearer horizontal side.
    duo ends = duo_add(nearer, duo_swap(farther));
    return duo_at_most(ends, duo_all(area->radius * area->radius)) != 0;
}

#endif
