// The general route for whether two shapes overlap.
//
// Two convex shapes are decided by their signed distance, and any others piece by piece.
#include "narrow/general/overlap.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/union/overlap.h"

abut_verdict ab_overlap_general(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return (abut_verdict){.hit = ab_convex_overlap(&convex_a, &convex_b)};
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    return ab_solids_overlap(&posed_a, &posed_b.solids);
}
