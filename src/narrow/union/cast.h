// The public form of a cast against a union of solids, for a shape that may start inside them.
#ifndef ABUT_NARROW_UNION_CAST_H
#define ABUT_NARROW_UNION_CAST_H

#include "narrow/union/piece_search.h"

// Casts `a` along `travel`, and sets `*source` to the solid that it hits. A shape that starts
// inside hits at time 0, with the normal of the shortest push that frees it. `max_depth` limits the
// search for that push.
abut_hit ab_solids_cast(const ab_posed *a, const ab_travel *travel, const ab_solids *b,
                        double max_depth, ab_source *source);

// The hit at time 0 for a cast whose shape starts with the contact `start`.
AB_INLINE abut_hit hit_from_inside(const abut_contact *start) {
    abut_vec point =
        start->point_count == 2 ? vec_middle(start->points[0], start->points[1]) : start->points[0];
    return (abut_hit){.hit = true,
                      .inside = true,
                      .normal = start->normal,
                      .point = point,
                      .part_a = start->part_a,
                      .part_b = start->part_b};
}

#endif
