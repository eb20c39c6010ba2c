// The region in which a search looks: a box that is swept along a line and grown by a margin. The
// region is tested against other bounds by the slab method.
#ifndef ABUT_BASE_REGION_H
#define ABUT_BASE_REGION_H

#include "base/vec.h"

// How far a search looks from its query shape. A visitor may lower `limit` or `margin` while the
// search runs, to skip whatever is farther than the best result so far.
typedef struct ab_reach {
    abut_vec delta; // The query shape is swept by `delta * limit`.
    double limit;
    double margin; // The swept shape is grown by this distance all round.
} ab_reach;

typedef struct ab_region {
    abut_bounds bounds; // The query shape's bounds at the start, already padded against rounding.
    const ab_reach *reach;
} ab_region;

// One axis of the slab test. Narrows [*first, *last] to the times t at which `delta * t` is within
// [low, high]. If there is no such time, `*last` ends up below `*first`.
AB_INLINE void clip_times(double low, double high, double delta, double *first, double *last) {
    if (delta != 0) {
        *first = greater(*first, (delta > 0 ? low : high) / delta);
        *last = lesser(*last, (delta > 0 ? high : low) / delta);
    } else if (low > 0 || high < 0) {
        *last = -INFINITY;
    }
}

// The first time, from 0 to `reach->limit`, at which `box` moving by `delta` comes within
// `reach->margin` of `bounds` on both axes, or infinity. `delta` is given apart from `reach` so
// that a caller can pass the displacement in a shape's local space.
AB_INLINE double sweep_entry_time(abut_bounds box, abut_vec delta, const ab_reach *reach,
                                  abut_bounds bounds) {
    abut_bounds difference = {vec_sub(bounds.min, box.max), vec_sub(bounds.max, box.min)};
    difference = bounds_grown(difference, reach->margin);
    double first = 0, last = reach->limit;
    clip_times(difference.min.x, difference.max.x, delta.x, &first, &last);
    clip_times(difference.min.y, difference.max.y, delta.y, &first, &last);
    return first <= last ? first : INFINITY;
}

AB_INLINE bool region_meets(const ab_region *region, abut_bounds bounds) {
    return sweep_entry_time(region->bounds, region->reach->delta, region->reach, bounds) < INFINITY;
}

#endif
