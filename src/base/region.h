// A box that is swept and grown: where a search looks.
#ifndef ABUT_BASE_REGION_H
#define ABUT_BASE_REGION_H

#include "base/vec.h"

// How far a search looks from a shape. A visitor may shrink it while the search runs.
typedef struct ab_reach {
    abut_vec delta; // The shape is swept by `delta * limit`,
    double limit;
    double margin; // and grown by this.
} ab_reach;

typedef struct ab_region {
    abut_bounds bounds; // Already padded against rounding.
    const ab_reach *reach;
} ab_region;

// Narrows [*first, *last] to the times at which a point moving by `delta` is within [low, high].
AB_INLINE void clip_times(double low, double high, double delta, double *first, double *last) {
    if (delta != 0) {
        *first = greater(*first, (delta > 0 ? low : high) / delta);
        *last = lesser(*last, (delta > 0 ? high : low) / delta);
    } else if (low > 0 || high < 0) {
        *last = -INFINITY;
    }
}

// The time at which `box`, swept as `reach` says along `delta`, first meets `bounds`, or infinity.
AB_INLINE double sweep_meets(abut_bounds box, abut_vec delta, const ab_reach *reach,
                             abut_bounds bounds) {
    abut_bounds rim = {vec_sub(bounds.min, box.max), vec_sub(bounds.max, box.min)};
    rim = bounds_grown(rim, reach->margin);
    double first = 0, last = reach->limit;
    clip_times(rim.min.x, rim.max.x, delta.x, &first, &last);
    clip_times(rim.min.y, rim.max.y, delta.y, &first, &last);
    return first <= last ? first : INFINITY;
}

AB_INLINE bool region_meets(const ab_region *region, abut_bounds bounds) {
    return sweep_meets(region->bounds, region->reach->delta, region->reach, bounds) < INFINITY;
}

#endif
