// A free region: up to three half-planes that bound the short moves of one body which meet no
// solid. Separation's solver tries many moves of each body, and tests them against this region
// instead of sweeping.
//
// Each obstacle is convex, so it lies wholly behind its tangent line at the point nearest the body.
// A move that ends in front of all those lines is free, and so is the straight path to its end.
//
//      #####|                 An obstacle that lies behind a nearer one's line needs no line of
//      #####|   o             its own. So a flat wall of many tiles gives one half-plane, and
//      -----+--------         its seams stop nothing.
//      ##############
#ifndef ABUT_MOTION_FREE_REGION_H
#define ABUT_MOTION_FREE_REGION_H

#include "motion/scene/scene.h"

enum { AB_MOST_PLANES = 3 };

// The moves for which dot(move, normal) is at least `offset`.
typedef struct ab_half_plane {
    abut_vec normal;
    double offset;
} ab_half_plane;

typedef struct ab_free_region {
    ab_half_plane planes[AB_MOST_PLANES];
    // The planes are exact for moves up to this long on each axis. It is negative if they are only
    // a guide for any move, as they are among one-way solids.
    double reach;
    double slack; // How far behind a plane a move may end and still count as free.
    uint32_t count;
} ab_free_region;

AB_INLINE void free_region_begin(ab_free_region *region, double reach) {
    region->reach = reach;
    region->slack = INFINITY;
    region->count = 0;
}

// Adds the half-planes for the scene's shape at `at`, for moves up to `reach` on each axis. Returns
// false if the shape is in a solid there.
bool ab_add_to_free_region(ab_free_region *region, ab_scene *scene, abut_vec at, double reach);

// The move in front of all the planes that is nearest to `move`. The planes are taken in turn. If
// the result so far is behind one, `move` is projected onto that plane's line, and then clamped
// along the line by the earlier planes.
AB_INLINE abut_vec free_region_clamp(const ab_free_region *region, abut_vec move) {
    abut_vec clamped = move;
    for (const ab_half_plane *plane = region->planes; plane < region->planes + region->count;
         plane++) {
        if (vec_dot(plane->normal, clamped) >= plane->offset) {
            continue;
        }
        abut_vec foot = vec_scale(plane->normal, plane->offset),
                 tangent = vec_tangent(plane->normal);
        double along = vec_dot(move, tangent);
        for (const ab_half_plane *earlier = region->planes; earlier < plane; earlier++) {
            double rate = vec_dot(earlier->normal, tangent);
            double shortfall = earlier->offset - vec_dot(earlier->normal, foot);
            along =
                along * rate < shortfall && fabs(rate) > AB_ANGLE_NOISE ? shortfall / rate : along;
        }
        clamped = vec_along(foot, tangent, along);
    }
    return clamped;
}

// Whether a move is certain to meet no solid.
AB_INLINE bool free_region_allows(const ab_free_region *region, abut_vec move) {
    bool allowed = vec_largest(move) <= region->reach;
    for (uint32_t i = 0; i < region->count; i++) {
        allowed &=
            vec_dot(region->planes[i].normal, move) >= region->planes[i].offset - region->slack;
    }
    return allowed;
}

#endif
