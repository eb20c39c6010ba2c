#include "motion/free_region.h"

#include "motion/one_way.h"

// An obstacle's slack is shared out: a quarter each for where a body starts, for how far a second
// obstacle stands out from a plane, and for how far a move is behind it.
#define SLACK_SHARE 0.25

typedef struct candidate {
    ab_half_plane plane;
    double distance; // The gap, and a little more at a sharp corner, so that a face goes first.
    const ab_obstacle *obstacle;
} candidate;

// How far an obstacle reaches from `at` along a unit vector.
static double reach_along(const ab_obstacle *obstacle, abut_vec at, abut_vec normal) {
    double farthest = -INFINITY;
    if (!obstacle->faces) {
        duo low = duo_sub(duo_load(&obstacle->core.min), duo_from(at));
        duo high = duo_sub(duo_load(&obstacle->core.max), duo_from(at));
        duo way = duo_from(normal);
        farthest = duo_x(duo_sum(duo_max(duo_mul(low, way), duo_mul(high, way))));
    }
    for (uint32_t i = 0; obstacle->faces && i < obstacle->face_count; i++) {
        farthest = greater(farthest, vec_dot(vec_sub(obstacle->faces[i].from, at), normal));
    }
    return farthest + obstacle->radius;
}

// It does not depend on the order of the search, so neither do the planes.
static bool goes_before(const candidate *a, const candidate *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return a->plane.normal.y != b->plane.normal.y ? a->plane.normal.y < b->plane.normal.y
                                                  : a->plane.normal.x < b->plane.normal.x;
}

// Takes the nearest plane, drops the obstacles behind it, and goes on with the rest.
static void choose_planes(ab_fence *fence, abut_vec at, candidate *left, uint32_t count) {
    while (count > 0) {
        candidate nearest = left[0];
        for (uint32_t i = 1; i < count; i++) {
            nearest = goes_before(&left[i], &nearest) ? left[i] : nearest;
        }
        ab_half_plane plane = nearest.plane;
        if (fence->count == AB_MOST_PLANES) {
            fence->reach = lesser(fence->reach, -plane.level / 2);
            return;
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (left[i].obstacle != nearest.obstacle &&
                reach_along(left[i].obstacle, at, plane.normal) > plane.level + fence->slack) {
                left[kept++] = left[i];
            }
        }
        count = kept;
        // A body that has sunk in by a mere rounding is left where it is.
        plane.level = plane.level <= fence->slack ? lesser(plane.level, 0) : plane.level;
        fence->planes[fence->count++] = plane;
    }
}

bool ab_fence_in(ab_fence *fence, ab_scene *scene, abut_vec at, double reach) {
    duo point = duo_from(at), margin = duo_all(reach);
    if (!ab_scene_gather(scene, duo_sub(point, margin), duo_add(point, margin))) {
        fence->reach = -1;
        return true;
    }
    candidate candidates[AB_CACHED_OBSTACLES];
    uint32_t count = 0;
    FOR_EACH_OBSTACLE(obstacle, scene->cache) {
        ab_touch touches[2];
        // A move of `reach` on each axis is less than twice that long.
        if (touch_obstacle(obstacle, point, 2 * reach + scene->band, touches) == 0) {
            continue;
        }
        const ab_touch *touch = touches;
        if (!touch->one_way && touch->gap < -touch->slack) {
            return false;
        }
        fence->reach = touch->one_way || scene->has_open_seams ? -1 : fence->reach;
        fence->slack = lesser(fence->slack, SLACK_SHARE * touch->slack);
        if (!touch->one_way ||
            (ab_one_way_holds(scene, obstacle, at, touches) && !touch->glancing)) {
            double level = reach_along(obstacle, at, touch->normal);
            candidates[count++] = (candidate){
                {touch->normal, level}, (touch->at_vertex ? scene->band : 0) - level, obstacle};
        }
    }
    choose_planes(fence, at, candidates, count);
    return true;
}
