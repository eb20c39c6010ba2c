// A convex region of short moves that meet no solid, for a solver that tries many moves of one
// body.
//
// Each obstacle is convex, so it lies wholly behind its tangent at the point nearest the body. The
// moves that stay in front of all those lines are free, and so is the straight way to each.
//
//      #####|                 An obstacle that lies behind a nearer one's line needs none of its
//      #####|   o             own. So the seams of a flat wall hold nothing up.
//      -----+--------
//      ##############
#ifndef ABUT_MOTION_FREE_REGION_H
#define ABUT_MOTION_FREE_REGION_H

#include "motion/scene/scene.h"

enum { AB_MOST_PLANES = 3 };

// The moves whose part along `normal` is at least `level`.
typedef struct ab_half_plane {
    abut_vec normal;
    double level;
} ab_half_plane;

typedef struct ab_fence {
    ab_half_plane planes[AB_MOST_PLANES];
    // The planes are enough for moves up to this long on each axis. Below zero if they are only a
    // guide, as they are among one-way solids.
    double reach;
    double slack; // How far a move may be behind a plane.
    uint32_t count;
} ab_fence;

AB_INLINE void fence_begin(ab_fence *fence, double reach) {
    fence->reach = reach;
    fence->slack = INFINITY;
    fence->count = 0;
}

// Adds the planes for the scene's shape at `at`, out to `reach`. False if it is in a solid there.
bool ab_fence_in(ab_fence *fence, ab_scene *scene, abut_vec at, double reach);

// The move in front of all the planes that is nearest `move`. Each plane that the move is behind
// puts it on its own line, as far along that as the earlier ones allow.
AB_INLINE abut_vec fence_clamp(const ab_fence *fence, abut_vec move) {
    abut_vec kept = move;
    for (const ab_half_plane *plane = fence->planes; plane < fence->planes + fence->count;
         plane++) {
        if (vec_dot(plane->normal, kept) >= plane->level) {
            continue;
        }
        abut_vec foot = vec_scale(plane->normal, plane->level), way = vec_tangent(plane->normal);
        double along = vec_dot(move, way);
        for (const ab_half_plane *earlier = fence->planes; earlier < plane; earlier++) {
            double rate = vec_dot(earlier->normal, way);
            double lack = earlier->level - vec_dot(earlier->normal, foot);
            along = along * rate < lack && fabs(rate) > AB_ANGLE_NOISE ? lack / rate : along;
        }
        kept = vec_along(foot, way, along);
    }
    return kept;
}

// Whether a move is sure to meet nothing.
AB_INLINE bool fence_allows(const ab_fence *fence, abut_vec move) {
    bool allowed = vec_largest(move) <= fence->reach;
    for (uint32_t i = 0; i < fence->count; i++) {
        allowed &= vec_dot(fence->planes[i].normal, move) >= fence->planes[i].level - fence->slack;
    }
    return allowed;
}

#endif
