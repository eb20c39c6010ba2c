// The time of impact of two convex shapes that turn as they move, by conservative advancement.
//
// Take a separating axis, and let it turn with one of the shapes, its "owner". The height of each
// vertex of the other shape above the owner then has a known rate, and a bound on how fast that
// rate can change. So the height stays above a parabola, and time can safely advance to the first
// root of those parabolas. There the axis is chosen again. No overlap, however brief, can lie
// between two iterations, and near a hit they converge as Newton's method does.
//
//      height |`.
//             |  `.`-.__      the vertex
//             |    \    `-.
//             +-----\------`---- time
//                    the parabola, whose root is the safe advance
#ifndef ABUT_NARROW_CONVEX_TURNING_IMPACT_H
#define ABUT_NARROW_CONVEX_TURNING_IMPACT_H

#include "base/pose_path.h"
#include "narrow/pair.h"

// A convex shape at its starting pose, and how it moves and turns between the times 0 and 1.
typedef struct ab_moving_convex {
    const ab_convex *convex;
    ab_travel travel;
} ab_moving_convex;

typedef struct ab_turning_impact {
    double t;
    abut_vec normal, point;
    bool corner; // Corner meets corner, so another normal may be as good.
} ab_turning_impact;

// Finds when, between the times `first` and 1, two convex shapes begin to overlap, and returns
// whether they do. If they already overlap at `first`, it finds when they begin to go deeper.
bool ab_find_turning_impact(const ab_moving_convex *a, const ab_moving_convex *b, double first,
                            ab_turning_impact *impact);

// The shape at the time `t`.
ab_convex ab_moving_convex_at(const ab_moving_convex *moving, double t);

// Whether turning changes the area that a shape covers.
AB_INLINE bool turn_matters(const abut_shape *shape, const ab_travel *travel) {
    return travel->angle != 0 && !is_centered_circle(shape);
}

// An upper bound on how far a turn by `angle` moves any point of a shape's core.
AB_INLINE double shape_swing(const abut_shape *shape, double angle) {
    return swing_of(lever_of(shape->core) * (1 + AB_TURN_SLACK), angle);
}

// Checks the pose at which a turning cast ends. No motion leads from a pose to its mirror image, so
// the two must agree in `mirror`.
AB_INLINE abut_status check_destination(const abut_pose *from, const abut_pose *to) {
    return first_failure(check_pose(to), from->mirror == to->mirror ? ABUT_OK : ABUT_BAD_ARGUMENT);
}

#endif
