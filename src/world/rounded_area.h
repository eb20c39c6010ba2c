// Telling from a body's bounds alone whether it overlaps a rectangle, a circle or an upright
// capsule.
//
// A shape touches all four sides of its bounds. So if a whole side lies well within the area, the
// shape overlaps it, whatever the shape is; and if the bounds lie outside, it does not. That
// settles most bodies without a read of their shapes, which in a large world are cache misses.
#ifndef ABUT_WORLD_ROUNDED_AREA_H
#define ABUT_WORLD_ROUNDED_AREA_H

#include "base/duo.h"
#include "world/bodies.h"

// Far more than the tolerance of a touch, as a share of the coordinates involved.
#define AREA_MARGIN 0x1p-36

// More than a body's bounds are loose by, as a share of its footprint.
#define FOOTPRINT_MARGIN 0x1p-16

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

// Whether a box that is grown by `radius` surely misses the area, or surely overlaps it.
AB_INLINE bool box_is_outside(const ab_rounded_area *area, duo min, duo max, double radius,
                              duo margin) {
    duo gaps = duo_max(duo_sub(area->min, max), duo_sub(min, area->max));
    radius += area->radius;
    return duo_x(duo_sum(squares_beyond(duo_sub(gaps, margin)))) > radius * radius;
}

AB_INLINE bool box_is_inside(const ab_rounded_area *area, duo min, duo max, double radius,
                             duo margin) {
    duo gaps = duo_max(duo_sub(area->min, max), duo_sub(min, area->max));
    radius += area->radius;
    return duo_x(duo_sum(squares_beyond(duo_add(gaps, margin)))) <= radius * radius;
}

// What a body's bounds may be off by, and what may count as a touch.
AB_INLINE duo margin_for(const ab_rounded_area *area, const ab_footprint *reach) {
    float across = reach->right > -reach->left ? reach->right : -reach->left;
    float down = reach->bottom > -reach->top ? reach->bottom : -reach->top;
    return duo_add(area->margin, duo_all((across + down) * FOOTPRINT_MARGIN));
}

AB_INLINE bool holds_a_side(const ab_rounded_area *area, duo min, duo max, duo margin) {
    duo of_min = duo_max(duo_sub(area->min, min), duo_sub(min, area->max));
    duo of_max = duo_max(duo_sub(area->min, max), duo_sub(max, area->max));
    duo nearer = squares_beyond(duo_add(duo_min(of_min, of_max), margin));
    duo farther = squares_beyond(duo_add(duo_max(of_min, of_max), margin));
    // The far end of the nearer upright side, and of the nearer level one.
    duo ends = duo_add(nearer, duo_swap(farther));
    return duo_at_most(ends, duo_all(area->radius * area->radius)) != 0;
}

#endif
