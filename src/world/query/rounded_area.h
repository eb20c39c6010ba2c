// Telling from a body's bounds alone whether it overlaps a rectangle, a circle or an upright
// capsule.
//
// A box, a circle or a capsule is known by its bounds. Any other shape touches all four sides of
// them, so it overlaps an area that holds a whole side. That settles most bodies without a read of
// their shapes, which in a large world are cache misses.
#ifndef ABUT_WORLD_QUERY_ROUNDED_AREA_H
#define ABUT_WORLD_QUERY_ROUNDED_AREA_H

#include "base/simd/duo.h"
#include "world/bodies/bodies.h"

// Far more than the tolerance of a touch, as a share of the coordinates involved.
#define AREA_MARGIN 0x1p-36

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
    area->margin = duo_add(duo_scale(duo_largest(magnitude), AREA_MARGIN), duo_all(4 * FLT_MIN));
    area->radius = radius;
}

// The squares of distances beyond the area's box, which are zero within it.
AB_INLINE duo squares_beyond(duo distances) {
    distances = duo_max(distances, duo_all(0));
    return duo_mul(distances, distances);
}

// How much nearer or farther than its bounds say a body may be, or seem within the tolerance.
AB_INLINE duo margin_for(const ab_rounded_area *area, duo size) {
    return duo_add(area->margin, duo_scale(duo_sum(size), 4 * AB_FIT_SLACK));
}

// At most one of these holds.
typedef struct ab_sure {
    bool overlaps, misses;
} ab_sure;

// Whether a body is met is as good as random, so this does not branch.
AB_INLINE ab_sure judge_by_fit(const ab_rounded_area *area, const abut_bounds *bounds, ab_fit fit) {
    static const double roundness[] = {[FIT_PILL] = 0.5};
    duo min = duo_load(&bounds->min), max = duo_load(&bounds->max), size = duo_sub(max, min);
    duo radius = duo_scale(duo_smallest(size), roundness[fit]), margin = margin_for(area, size);
    duo gaps = duo_add(duo_max(duo_sub(area->min, max), duo_sub(min, area->max)), radius);
    duo most = squares_beyond(duo_add(gaps, margin)), least = squares_beyond(duo_sub(gaps, margin));
    radius = duo_add(radius, duo_all(area->radius));
    uint32_t within =
        duo_at_most(duo_add(duo_xs(most, least), duo_ys(most, least)), duo_mul(radius, radius));
    return (ab_sure){within & (fit >= FIT_BOX), within == 0};
}

AB_INLINE bool holds_a_side(const ab_rounded_area *area, const abut_bounds *bounds) {
    duo min = duo_load(&bounds->min), max = duo_load(&bounds->max);
    duo margin = margin_for(area, duo_sub(max, min));
    duo of_min = duo_max(duo_sub(area->min, min), duo_sub(min, area->max));
    duo of_max = duo_max(duo_sub(area->min, max), duo_sub(max, area->max));
    duo nearer = squares_beyond(duo_add(duo_min(of_min, of_max), margin));
    duo farther = squares_beyond(duo_add(duo_max(of_min, of_max), margin));
    // The far end of the nearer upright side, and of the nearer level one.
    duo ends = duo_add(nearer, duo_swap(farther));
    return duo_at_most(ends, duo_all(area->radius * area->radius)) != 0;
}

#endif
