#include "actors/platforms/rider_path.h"

#include "actors/platforms/find_riders.h"
#include "motion/whole_pixels.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"

enum { MOST_LIFTS = 4 };

// A turn tips the platform into a body that has kept its place. The axis that parted them at the
// start has turned with the platform, and shows the way back out.
typedef struct tipping {
    const ab_scene *scene;
    const ab_substep *substep;
    abut_vec start;
    abut_vec lift; // The longest that any pair of pieces needs.
} tipping;

static bool weigh_tip(void *context, const ab_solid *of_body, const ab_solid *solid) {
    tipping *search = context;
    const ab_settings *settings = search->scene->settings;
    const ab_convex *body = &of_body->convex;
    if (depth_in(body, &solid->convex) <= 0) {
        return true;
    }
    ab_convex body_before = *body;
    ab_convex before = ab_traveler_at(&(ab_traveler){&solid->convex, search->substep->travel}, -1);
    body_before.at = search->start;
    before.at = search->substep->from.at;
    ab_gap gap;
    ab_measure_gap(&body_before, &before, &gap);
    abut_vec normal = vec_turned(gap.normal, search->substep->turn);
    if (gap_depth(&gap, body, &before) > 2 * search->scene->band || !solid_stops(solid, normal)) {
        return true;
    }
    double depth = convex_farthest(&solid->convex, normal) + convex_farthest(body, vec_neg(normal));
    abut_vec way = is_ground(settings, normal) ? settings->up : normal;
    abut_vec lift = vec_scale(way, greater(depth, 0) / vec_dot(way, normal));
    double lead = vec_dot(lift, lift) - vec_dot(search->lift, search->lift);
    search->lift = (lead != 0 ? lead : vec_cross(lift, search->lift)) > 0 ? lift : search->lift;
    return true;
}

abut_vec ab_place_beside(ab_actor *pair, const ab_substep *substep, abut_vec start, abut_vec way) {
    abut_vec at = vec_add(start, way);
    ab_scene_solids view = ab_solids_of_scene(&pair->scene);
    for (int i = 0; substep->travel.angle != 0 && i < MOST_LIFTS; i++) {
        tipping search = {&pair->scene, substep, start, {0, 0}};
        ab_posed body = scene_posed(&pair->scene, at);
        ab_search_pairs(&body, &view.solids, &(ab_reach){0}, weigh_tip, &search);
        at = vec_add(at, search.lift);
        if (vec_largest(search.lift) <= pair->scene.band) {
            break;
        }
    }
    return at;
}

// A slow turn moves a point by less than a pixel in each frame. So the anchor is put on a grid that
// turns with the platform, where the next frame finds it again, and its steps add up.
static abut_vec whole_way_of(const ab_substep *substep, abut_vec anchor, double pixel) {
    abut_vec turn = pose_turn(&substep->from);
    abut_vec local = vec_turned(vec_sub(anchor, substep->from.at), vec(turn.x, -turn.y));
    local = ab_nearest_pixel(local, pixel);
    return vec_sub(ab_nearest_pixel(
                       vec_add(substep->to.at, vec_turned(local, pose_turn(&substep->to))), pixel),
                   ab_nearest_pixel(vec_add(substep->from.at, vec_turned(local, turn)), pixel));
}

static abut_vec find_way(const ab_actor *platform, const ab_moved_body *rider) {
    const ab_pending *pending = platform->pending;
    const ab_substep *substep = pending->substep;
    if (substep->travel.angle == 0) {
        return substep->travel.delta;
    }
    const ab_settings *settings = &platform->stage->settings;
    double pixel = settings->desc->pixel;
    abut_vec start = vec_sub(pending_start(pending, platform->query.world, rider),
                             offset_way(platform, rider->slot));
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    ab_actor_begin_pair(&pair, platform->stage, rider->slot, start, pending->entries->slot,
                        &substep->from);
    // A round foot turns about its centre, which stays as far from the platform as it was.
    const ab_touch *footing = ab_find_footing(scene, &pair.at, true);
    abut_vec anchor =
        footing ? vec_along(footing->point, footing->normal, scene->shape->radius) : start;
    abut_vec way =
        pixel > 0 ? whole_way_of(substep, anchor, pixel) : substep_way_of(substep, anchor);
    way = vec_along(way, settings->up, 2 * pixel);
    pair.only_pose = &substep->to;
    scene_forget(scene);
    abut_vec seat = ab_place_beside(&pair, substep, start, way), landed = seat;
    double drop = 2 * (fabs(substep->travel.angle) * scene->size + scene->band) + 5 * pixel;
    seat = advance(scene, &landed, upright(settings, 0, -drop)).touch
               ? landed
               : vec_along(seat, settings->up, -2 * pixel);
    way = vec_sub(seat, start);
    if (pixel > 0) {
        double rise = vec_dot(way, settings->up);
        way = ab_nearest_pixel(
            vec_along(way, settings->up, ceil((rise - scene->band) / pixel) * pixel - rise), pixel);
    }
    return way;
}

void ab_find_seats(const ab_actor *platform) {
    const ab_pending *pending = platform->pending;
    for (uint32_t i = 1; i < pending->count && i < AB_KEPT_SEATS; i++) {
        if (is_seated(pending, &pending->entries[i])) {
            pending->substep->seat_ways[i] = find_way(platform, &pending->entries[i]);
        }
    }
}

abut_vec ab_way_on_platform(const ab_actor *platform, const ab_moved_body *rider) {
    ptrdiff_t index = rider - platform->pending->entries;
    return index < AB_KEPT_SEATS ? platform->pending->substep->seat_ways[index]
                                 : find_way(platform, rider);
}
