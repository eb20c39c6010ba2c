// Moves the rider with its point of contact, lifts it out of the tilted platform along a separating
// axis, and then sweeps it down until it stands on the platform again.
#include "actors/platforms/rider_path.h"

#include "actors/platforms/find_riders.h"
#include "motion/whole_pixels.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"

enum { MAX_TILT_CORRECTIONS = 4 };

typedef struct tilt_correction {
    const ab_scene *scene;
    const ab_substep *substep;
    abut_vec start;
    abut_vec lift; // The longest correction that any pair of pieces needs.
} tilt_correction;

// Measures how far one piece of the body must move to leave one piece of the platform. The axis
// that separated the two at the start is turned with the platform, and the overlap is measured
// along it. The shortest way out would not do, since it can lead through a thin platform.
static bool measure_tilt_correction(void *context, const ab_solid *body_piece,
                                    const ab_solid *solid) {
    tilt_correction *search = context;
    const ab_settings *settings = search->scene->settings;
    const ab_convex *body = &body_piece->convex;
    if (measure_penetration_depth(body, &solid->convex) <= 0) {
        return true;
    }
    ab_convex body_before = *body;
    ab_convex before =
        ab_moving_convex_at(&(ab_moving_convex){&solid->convex, search->substep->travel}, -1);
    body_before.at = search->start;
    before.at = search->substep->from.at;
    ab_signed_distance gap;
    ab_measure_signed_distance(&body_before, &before, &gap);
    abut_vec normal = vec_turned(gap.normal, search->substep->turn);
    // Skip pieces that already overlapped at the start, and the open sides of one-way platforms.
    if (penetration_depth(&gap, body, &before) > 2 * search->scene->contact_tolerance ||
        !solid_stops(solid, normal)) {
        return true;
    }
    double depth = convex_farthest(&solid->convex, normal) + convex_farthest(body, vec_neg(normal));
    // Ground lifts the body straight up, so that it does not creep downhill.
    abut_vec direction = is_ground(settings, normal) ? settings->up : normal;
    abut_vec lift = vec_scale(direction, greater(depth, 0) / vec_dot(direction, normal));
    // The cross product breaks ties, so that the order of the pairs does not matter.
    double length_excess = vec_dot(lift, lift) - vec_dot(search->lift, search->lift);
    search->lift = (length_excess != 0 ? length_excess : vec_cross(lift, search->lift)) > 0
                       ? lift
                       : search->lift;
    return true;
}

abut_vec ab_move_clear_of_tilt(ab_actor *pair, const ab_substep *substep, abut_vec start,
                               abut_vec delta) {
    abut_vec at = vec_add(start, delta);
    ab_scene_solids view = ab_solids_of_scene(&pair->scene);
    for (int i = 0; substep->travel.angle != 0 && i < MAX_TILT_CORRECTIONS; i++) {
        tilt_correction search = {&pair->scene, substep, start, {0, 0}};
        ab_posed body = scene_posed(&pair->scene, at);
        ab_search_pairs(&body, &view.solids, &(ab_reach){0}, measure_tilt_correction, &search);
        at = vec_add(at, search.lift);
        if (vec_largest(search.lift) <= pair->scene.contact_tolerance) {
            break;
        }
    }
    return at;
}

// As platform_delta_at(), in whole pixels. A slow turn moves a point by less than a pixel a frame,
// which would round to no movement. So the anchor is snapped to a pixel grid in the platform's
// local space. Every frame then follows the same grid point, and the small movements add up.
static abut_vec whole_pixel_delta_at(const ab_substep *substep, abut_vec anchor, double pixel) {
    abut_vec turn = pose_turn(&substep->from);
    abut_vec local = vec_turned(vec_sub(anchor, substep->from.at), vec(turn.x, -turn.y));
    local = ab_nearest_pixel(local, pixel);
    return vec_sub(ab_nearest_pixel(
                       vec_add(substep->to.at, vec_turned(local, pose_turn(&substep->to))), pixel),
                   ab_nearest_pixel(vec_add(substep->from.at, vec_turned(local, turn)), pixel));
}

static abut_vec compute_ride_delta(const ab_actor *platform, const ab_pending_body *rider) {
    const ab_pending *pending = platform->pending;
    const ab_substep *substep = pending->substep;
    if (substep->travel.angle == 0) {
        return substep->travel.delta;
    }
    const ab_settings *settings = &platform->call->settings;
    double pixel = settings->desc->pixel;
    abut_vec start = vec_sub(pending_start(pending, platform->query.world, rider),
                             other_platform_offset_vector(platform, rider->slot));
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    ab_actor_begin_pair(&pair, platform->call, rider->slot, start, pending->entries->slot,
                        &substep->from);
    // The anchor is the point of the rider that follows the platform. For a round foot that is the
    // centre of the curve, which keeps its distance from the surface as the platform turns.
    const ab_move_contact *ground = ab_find_rider_ground(scene, &pair.at, true);
    abut_vec anchor =
        ground ? vec_along(ground->point, ground->normal, scene->shape->radius) : start;
    abut_vec delta = pixel > 0 ? whole_pixel_delta_at(substep, anchor, pixel)
                               : platform_delta_at(substep, anchor);
    // Rounding to pixels may have put the rider inside the platform, so it starts two pixels
    // higher.
    delta = vec_along(delta, settings->up, 2 * pixel);
    pair.only_pose = &substep->to;
    scene_clear_cache(scene);
    abut_vec placed = ab_move_clear_of_tilt(&pair, substep, start, delta), landed = placed;
    // Sweep the rider down onto the platform. If it finds nothing there, only undo those two
    // pixels.
    double drop =
        2 * (fabs(substep->travel.angle) * scene->size + scene->contact_tolerance) + 5 * pixel;
    placed = advance_body(scene, &landed, vec_side_up(settings, 0, -drop)).contact
                 ? landed
                 : vec_along(placed, settings->up, -2 * pixel);
    delta = vec_sub(placed, start);
    if (pixel > 0) {
        // Round the height upwards, so that the rider is not rounded into the platform.
        double rise = vec_dot(delta, settings->up);
        delta = ab_nearest_pixel(
            vec_along(delta, settings->up,
                      ceil((rise - scene->contact_tolerance) / pixel) * pixel - rise),
            pixel);
    }
    return delta;
}

void ab_cache_ride_deltas(const ab_actor *platform) {
    const ab_pending *pending = platform->pending;
    for (uint32_t i = 1; i < pending->count && i < AB_CACHED_RIDE_DELTAS; i++) {
        if (rides_platform_directly(pending, &pending->entries[i])) {
            pending->substep->ride_deltas[i] = compute_ride_delta(platform, &pending->entries[i]);
        }
    }
}

abut_vec ab_direct_rider_delta(const ab_actor *platform, const ab_pending_body *rider) {
    ptrdiff_t index = rider - platform->pending->entries;
    return index < AB_CACHED_RIDE_DELTAS ? platform->pending->substep->ride_deltas[index]
                                         : compute_ride_delta(platform, rider);
}
