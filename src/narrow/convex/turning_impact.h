// Casts in which shapes turn as they move.
#ifndef ABUT_NARROW_CONVEX_TURNING_IMPACT_H
#define ABUT_NARROW_CONVEX_TURNING_IMPACT_H

#include "base/pose_path.h"
#include "narrow/kernels/kernels.h"
#include "narrow/union/solids.h"

// A convex shape where it starts, and the way that it goes.
typedef struct ab_traveler {
    const ab_convex *convex;
    ab_travel travel;
} ab_traveler;

typedef struct ab_turning_impact {
    double t;
    abut_vec normal, point;
    bool corner; // Corner meets corner, so another normal may be as good.
} ab_turning_impact;

// Finds when, from the time `first` to 1, two convex shapes begin to overlap. If they overlap at
// `first`, it is when they begin to go deeper.
bool ab_find_turning_impact(const ab_traveler *a, const ab_traveler *b, double first,
                            ab_turning_impact *impact);

// The shape after the share `t` of its way.
ab_convex ab_traveler_at(const ab_traveler *traveler, double t);

// Whether a shape's turn changes the ground that it covers.
AB_INLINE bool turn_matters(const abut_shape *shape, const ab_travel *travel) {
    return travel->angle != 0 && (shape->count != 1 || shape->off_center);
}

// How far a turn can take any point of a shape's core.
AB_INLINE double shape_swing(const abut_shape *shape, double angle) {
    return swing_of(lever_of(shape->core) * (1 + AB_TURN_SLACK), angle);
}

// As ab_solids_sweep(), for a shape that turns, among solids that stand still. It may start in
// some, and is then only kept from going deeper.
ab_strike ab_solids_sweep_turning(const ab_posed *a, const ab_travel *travel, const ab_solids *b);

// As abut_cast_turning(), for good shapes and poses.
abut_hit ab_cast_turning(const ab_kernels *kernels, AB_PAIR, const ab_travel *travel_a,
                         const ab_travel *travel_b);

// The same for two shapes that start apart, at least one of which has several pieces.
abut_hit ab_cast_turning_pieces(const ab_posed *a, const ab_travel *travel_a, const ab_posed *b,
                                const ab_travel *travel_b);

// Checks the pose at which a way ends. A mirroring has no way from one side to the other.
AB_INLINE abut_status check_destination(const abut_pose *from, const abut_pose *to) {
    return first_failure(check_pose(to), from->mirror == to->mirror ? ABUT_OK : ABUT_BAD_ARGUMENT);
}

#endif
