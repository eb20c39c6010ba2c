// Makes a candidate half-plane from the body's nearest contact with each obstacle, and then chooses
// among them greedily, the nearest first.
#include "motion/free_region.h"

#include "motion/contacts/one_way.h"
#include "motion/scene/gather.h"

// A free region's slack is this fraction of its obstacles' slack. Three errors of that size can add
// up: how deep the body starts, how far a dropped obstacle stands out from a plane, and how far a
// move ends behind the plane.
#define FREE_REGION_SLACK_FRACTION 0.25

typedef struct plane_candidate {
    ab_half_plane plane;
    // The sort key: the distance to the plane, plus a little at a vertex so that a face goes first.
    double distance;
    const ab_obstacle *obstacle;
} plane_candidate;

// How far an obstacle reaches from `at` along the unit vector `normal`.
static double obstacle_reach_along(const ab_obstacle *obstacle, abut_vec at, abut_vec normal) {
    double farthest = -INFINITY;
    if (!obstacle->faces) {
        duo low = duo_sub(duo_load(&obstacle->core.min), duo_from(at));
        duo high = duo_sub(duo_load(&obstacle->core.max), duo_from(at));
        duo direction = duo_from(normal);
        farthest = duo_x(duo_sum(duo_max(duo_mul(low, direction), duo_mul(high, direction))));
    }
    for (uint32_t i = 0; obstacle->faces && i < obstacle->face_count; i++) {
        farthest = greater(farthest, vec_dot(vec_sub(obstacle->faces[i].from, at), normal));
    }
    return farthest + obstacle->radius;
}

// Orders candidates by distance and then by normal, so that the chosen planes do not depend on the
// order in which obstacles are found.
static bool plane_goes_before(const plane_candidate *a, const plane_candidate *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return a->plane.normal.y != b->plane.normal.y ? a->plane.normal.y < b->plane.normal.y
                                                  : a->plane.normal.x < b->plane.normal.x;
}

// Takes the nearest plane, drops the obstacles that lie behind it, and repeats with the rest. If
// the region is full, its reach is cut to stop short of the nearest obstacle that is left.
static void choose_planes(ab_free_region *region, abut_vec at, plane_candidate *candidates,
                          uint32_t count) {
    while (count > 0) {
        plane_candidate nearest = candidates[0];
        for (uint32_t i = 1; i < count; i++) {
            nearest = plane_goes_before(&candidates[i], &nearest) ? candidates[i] : nearest;
        }
        ab_half_plane plane = nearest.plane;
        if (region->count == AB_MOST_PLANES) {
            region->reach = lesser(region->reach, -plane.offset / 2);
            return;
        }
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (candidates[i].obstacle != nearest.obstacle &&
                obstacle_reach_along(candidates[i].obstacle, at, plane.normal) >
                    plane.offset + region->slack) {
                candidates[kept++] = candidates[i];
            }
        }
        count = kept;
        // A body that is behind the plane only by rounding is not pushed out.
        plane.offset = plane.offset <= region->slack ? lesser(plane.offset, 0) : plane.offset;
        region->planes[region->count++] = plane;
    }
}

bool ab_add_to_free_region(ab_free_region *region, ab_scene *scene, abut_vec at, double reach) {
    duo point = duo_from(at), margin = duo_all(reach);
    if (!ab_scene_gather(scene, duo_sub(point, margin), duo_add(point, margin))) {
        region->reach = -1;
        return true;
    }
    plane_candidate candidates[AB_CACHED_OBSTACLES];
    uint32_t count = 0;
    FOR_EACH_OBSTACLE(obstacle, scene->cache) {
        ab_move_contact contacts[2];
        // A move of `reach` on each axis is less than twice `reach` long.
        if (obstacle_contacts(obstacle, point, 2 * reach + scene->contact_tolerance, contacts) ==
            0) {
            continue;
        }
        const ab_move_contact *contact = contacts;
        if (!contact->one_way && contact->distance < -contact->slack) {
            return false;
        }
        region->reach = contact->one_way || scene->guards_body_seams ? -1 : region->reach;
        region->slack = lesser(region->slack, FREE_REGION_SLACK_FRACTION * contact->slack);
        if (!contact->one_way ||
            (ab_one_way_holds(scene, obstacle, at, contacts) && !contact->glancing)) {
            double offset = obstacle_reach_along(obstacle, at, contact->normal);
            candidates[count++] =
                (plane_candidate){{contact->normal, offset},
                                  (contact->at_vertex ? scene->contact_tolerance : 0) - offset,
                                  obstacle};
        }
    }
    choose_planes(region, at, candidates, count);
    return true;
}
