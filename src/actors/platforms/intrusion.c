// Sweeps a body against the platform alone with ab_deflect(). A body that already overlaps the
// platform is depenetrated instead.
#include "actors/platforms/intrusion.h"

#include "actors/platforms/deflect.h"
#include "actors/platforms/mark_bodies.h"
#include "actors/platforms/rider_path.h"
#include "actors/push_bodies.h"
#include "motion/depenetrate.h"
#include "narrow/union/overlap.h"

static bool overlaps_scene_at(ab_actor *actor, abut_vec at) {
    ab_posed body = scene_posed(&actor->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    return ab_solids_overlap(&body, &view.solids).hit;
}

// Makes an actor for a body at `start` that sees only the platform at its end pose. Returns whether
// the body overlapped the platform at its start pose.
static bool begin_relative_sweep(ab_actor *pair, const ab_actor *platform, uint32_t slot,
                                 abut_vec start) {
    const ab_substep *substep = platform->pending->substep;
    ab_actor_begin_pair(pair, platform->call, slot, start, platform->slot, &substep->from);
    bool inside = overlaps_scene_at(pair, start);
    pair->only_pose = &substep->to;
    scene_set_magnitude(&pair->scene, greater(vec_largest(start), vec_largest(substep->to.at)));
    return inside;
}

// Where a body that began at `start` would be if it had moved with the platform.
static abut_vec relative_sweep_origin(ab_actor *pair, const ab_substep *substep, abut_vec start) {
    abut_vec middle = vec_add(start, bounds_center(pair->scene.bounds));
    return ab_move_clear_of_tilt(pair, substep, start, platform_delta_at(substep, middle));
}

// Whether the platform overlaps a body, or passes through it, during the substep. It is false for
// bodies that are in the pending list already.
static bool is_in_the_way(void *context, uint32_t slot, abut_vec at) {
    const ab_actor *platform = context;
    ab_actor pair;
    if (pending_find(platform->pending, slot)) {
        return false;
    }
    if (begin_relative_sweep(&pair, platform, slot, at)) {
        return true;
    }
    abut_vec origin = relative_sweep_origin(&pair, platform->pending->substep, at);
    return ab_sweep_scene(&pair.scene, origin, vec_sub(at, origin)) <= 1 ||
           overlaps_scene_at(&pair, at);
}

void ab_find_bodies_in_the_way(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    ab_substep *substep = pending->substep;
    abut_pose turned = substep->to;
    turned.at = substep->from.at;
    substep->bounds =
        bounds_join(ab_body_bounds_at(platform->query.world, platform->slot, &turned),
                    ab_body_bounds_at(platform->query.world, platform->slot, &substep->from));
    if (substep->bounds.min.x <= substep->bounds.max.x) {
        double lever = lever_of(bounds_moved(substep->bounds, vec_neg(substep->from.at)));
        substep->bounds = bounds_grown(substep->bounds, sagitta_of(lever, substep->travel.angle));
        ab_mark_bodies(platform,
                       &(ab_region){substep->bounds, &(ab_reach){substep->travel.delta, 1, 0}},
                       is_in_the_way, platform);
    }
    // Only the entries were wanted, not the marks.
    FOR_EACH_OTHER_ENTRY(entry, pending) { entry->marked = false; }
}

// Fills the intrusion for a body that cannot be swept, by pushing it out of the platform's end
// pose. The freed position is left in `pair->at`.
static void measure_depenetration(ab_actor *pair, ab_pending *pending, abut_vec at,
                                  ab_intrusion *intrusion) {
    ab_posed body = scene_posed(&pair->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&pair->scene);
    ab_deepest_overlap deepest = ab_find_deepest_overlap(&body, &view.solids);
    pair->at = at;
    abut_verdict stuck = ab_push_out(&pair->scene, &pair->at);
    pending->status = first_failure(pending->status, stuck.status);
    intrusion->buried = stuck.hit;
    intrusion->origin = intrusion->contact = pair->at;
    intrusion->normal = vec_equal(pair->at, at) ? deepest.normal : vec_unit(vec_sub(pair->at, at));
    intrusion->hitbox = deepest.found ? (uint32_t)deepest.source.x : 0;
}

// The height of the top of a platform's hitbox, under `pose`, above the lowest point of a body at
// `at`.
static double top_above_feet(const ab_actor *pair, uint32_t index, const abut_pose *pose,
                             abut_vec at) {
    abut_vec up = pair->scene.settings->up;
    ab_hitbox hitbox = hitbox_in_body(&pair->query.world->bodies, pair->only_slot, index);
    return abut_shape_project(shape_of(pair->query.world, &hitbox), *pose, up).max -
           (vec_dot(at, up) + scene_span(&pair->scene, up).min);
}

// Two platforms that form one floor move one after the other. In between they are at different
// heights, so B can seem to hit A's rider from the side:
//
//      [rider]<=== B ===
//     === A ===
//
// If the hitbox's top is level with that rider's feet at the start or the end of the substep, the
// push is replaced by a lift onto the hitbox. A crushed body had no room to be lifted, so it keeps
// the ordinary push.
static void lift_if_level_with_feet(ab_actor *pair, const ab_pending_body *entry,
                                    const ab_substep *substep, abut_vec start,
                                    ab_intrusion *intrusion) {
    const ab_settings *settings = pair->scene.settings;
    if (!settings->has_up || entry->carrier < FIRST_BODY_CARRIER || entry->rides ||
        entry->crushed || vec_is_zero(intrusion->normal) ||
        is_ceiling(settings, intrusion->normal)) {
        return;
    }
    double tolerance = pair->scene.contact_tolerance, lowest = -(tolerance + settings->desc->pixel);
    double before = top_above_feet(pair, intrusion->hitbox, &substep->from, start);
    double after = top_above_feet(pair, intrusion->hitbox, &substep->to, entry->at);
    if ((before >= lowest && before <= tolerance) || (after >= lowest && after <= tolerance)) {
        pair->at = vec_along(entry->at, settings->up, greater(after, 0));
        intrusion->normal = settings->up;
        if (!advance_body(&pair->scene, &pair->at, vec_sub(entry->at, pair->at)).contact) {
            pair->at = entry->at;
        }
        intrusion->origin = intrusion->contact = pair->at;
    }
}

static ab_intrusion measure_intrusion(ab_actor *platform, const ab_pending_body *entry,
                                      abut_vec start, bool is_direct_rider) {
    ab_pending *pending = platform->pending;
    const ab_substep *substep = pending->substep;
    abut_vec delta = is_direct_rider ? ab_direct_rider_delta(platform, entry)
                                     : platform_delta_at(substep, start);
    ab_intrusion intrusion = {.platform_distance = vec_length(delta)};
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    bool inside = begin_relative_sweep(&pair, platform, entry->slot, start);
    if (!inside) {
        pair.at = is_direct_rider ? ab_move_clear_of_tilt(&pair, substep, start, delta)
                                  : relative_sweep_origin(&pair, substep, start);
        intrusion.platform_distance =
            greater(intrusion.platform_distance, vec_length(vec_sub(pair.at, start)));
    }
    // The sweep needs a free origin. A body that just fits into a bucket has none once the bucket
    // tilts.
    if (inside || (substep->travel.angle != 0 && overlaps_scene_at(&pair, pair.at))) {
        measure_depenetration(&pair, pending, entry->at, &intrusion);
    } else {
        intrusion.origin = pair.at;
        ab_deflection deflection = ab_deflect(&pair, vec_sub(entry->at, pair.at));
        intrusion.contact = deflection.first_position;
        intrusion.normal = deflection.first_normal;
        intrusion.hitbox = (uint32_t)deflection.last.x;
        intrusion.one_way = deflection.one_way;
        lift_if_level_with_feet(&pair, entry, substep, start, &intrusion);
    }
    abut_vec push = vec_sub(pair.at, entry->at);
    // A substep replaces each arc by its chord, so a turning platform may seem to graze a body that
    // it misses. A push within that error is dropped, if the body is clear of the end pose.
    double chord_error = (intrusion.platform_distance + scene->size * fabs(substep->travel.angle)) *
                         fabs(substep->travel.angle);
    if (vec_largest(push) <= chord_error && chord_error > 0 && !intrusion.one_way &&
        !overlaps_scene_at(&pair, entry->at)) {
        push = vec(0, 0);
    }
    // Drop the components of the push that are only rounding error.
    double noise = 4 * rounding_error(scene->magnitude + intrusion.platform_distance, scene->size);
    intrusion.tolerance = scene->contact_tolerance;
    intrusion.push = ab_round_push_to_pixels(
        scene, vec(fabs(push.x) > noise ? push.x : 0, fabs(push.y) > noise ? push.y : 0));
    return intrusion;
}

ab_intrusion ab_measure_intrusion_from_start(ab_actor *platform, const ab_pending_body *entry) {
    return measure_intrusion(platform, entry,
                             pending_start(platform->pending, platform->query.world, entry),
                             rides_platform_directly(platform->pending, entry));
}

ab_intrusion ab_measure_intrusion_in_place(ab_actor *platform, const ab_pending_body *entry) {
    return measure_intrusion(platform, entry, entry->at, false);
}

// Whether a body's bounds, anywhere between its start and its place now, meet the platform's way.
bool ab_is_near_platform_path(const ab_actor *platform, const ab_pending_body *entry) {
    const abut_world *world = platform->query.world;
    const ab_substep *substep = platform->pending->substep;
    abut_vec start = pending_start(platform->pending, world, entry);
    abut_bounds bounds = bounds_join(body_bounds_at(&world->bodies, entry->slot, start),
                                     body_bounds_at(&world->bodies, entry->slot, entry->at));
    return region_meets(&(ab_region){substep->bounds, &(ab_reach){substep->travel.delta, 1, 0}},
                        bounds);
}

bool ab_overlaps_platform_at_end(const ab_actor *platform, const ab_pending_body *entry) {
    if (!ab_is_near_platform_path(platform, entry)) {
        return false;
    }
    ab_actor pair;
    begin_pair_at_substep_end(&pair, platform, entry);
    return overlaps_scene_at(&pair, entry->at);
}
