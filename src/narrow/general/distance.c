// The general route for the distance between two shapes, and for whether they touch.
//
// Convex shapes are measured directly, and concave ones piece by piece.
#include "narrow/general/distance.h"

#include "narrow/convex/closest_points.h"
#include "narrow/union/distance.h"

abut_gap ab_distance_general(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return ab_convex_closest_points(&convex_a, &convex_b);
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    return ab_pieces_distance(&posed_a, &posed_b);
}

static bool pieces_are_apart(void *context, const ab_solid *a, const ab_solid *b) {
    (void)context;
    return ab_convex_closest_points(&a->convex, &b->convex).distance > 0;
}

bool ab_pieces_touch(const ab_posed *a, const ab_posed *b) {
    return !ab_search_pairs(a, &b->solids, &(ab_reach){.limit = 0}, pieces_are_apart, NULL);
}
