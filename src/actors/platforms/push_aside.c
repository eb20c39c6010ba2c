#include "actors/platforms/push_aside.h"

#include "actors/platforms/deflect.h"
#include "actors/platforms/find_riders.h"
#include "actors/platforms/rider_path.h"
#include "actors/platforms/squeeze_or_crush.h"
#include "actors/push_bodies.h"
#include "motion/depenetrate.h"
#include "motion/whole_pixels.h"

enum { MOST_RETRIES = 4 };

// Bodies that push each other to and fro in a wedge close in on their places, and may never quite
// get there. One that is this share of its size away is put there.
#define SETTLING_SHARE 0x1p-10

static bool overlaps(ab_actor *actor, abut_vec at) {
    ab_posed body = scene_posed(&actor->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    return ab_solids_overlap(&body, &view.solids).hit;
}

// Begins a pair of a body and the platform at the substep's end. Returns whether the platform was
// in a body at `start` when the substep began.
static bool begin_meeting(ab_actor *pair, const ab_actor *platform, uint32_t slot, abut_vec start) {
    const ab_substep *substep = platform->pending->substep;
    ab_actor_begin_pair(pair, platform->stage, slot, start, platform->slot, &substep->from);
    bool inside = overlaps(pair, start);
    pair->only_pose = &substep->to;
    scene_set_magnitude(&pair->scene, greater(vec_largest(start), vec_largest(substep->to.at)));
    return inside;
}

// Where a body at `start` comes from, as the platform sees it at the substep's end.
static abut_vec origin_of(ab_actor *pair, const ab_substep *substep, abut_vec start) {
    abut_vec middle = vec_add(start, bounds_center(pair->scene.bounds));
    return ab_place_beside(pair, substep, start, substep_way_of(substep, middle));
}

// Whether the platform passes through the place of a body that has no entry yet.
static bool is_in_the_way(void *context, uint32_t slot, abut_vec at) {
    const ab_actor *platform = context;
    ab_actor pair;
    if (pending_find(platform->pending, slot)) {
        return false;
    }
    if (begin_meeting(&pair, platform, slot, at)) {
        return true;
    }
    abut_vec origin = origin_of(&pair, platform->pending->substep, at);
    return ab_sweep_scene(&pair.scene, origin, vec_sub(at, origin)) <= 1 || overlaps(&pair, at);
}

void ab_find_bodies_in_the_way(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    ab_substep *substep = pending->substep;
    abut_pose turned = substep->to;
    turned.at = substep->from.at;
    substep->bounds =
        bounds_join(ab_body_bounds(platform->query.world, platform->slot, &turned),
                    ab_body_bounds(platform->query.world, platform->slot, &substep->from));
    if (substep->bounds.min.x <= substep->bounds.max.x) {
        double lever = lever_of(bounds_moved(substep->bounds, vec_neg(substep->from.at)));
        substep->bounds = bounds_grown(substep->bounds, sagitta_of(lever, substep->travel.angle));
        ab_mark_bodies(platform,
                       &(ab_region){substep->bounds, &(ab_reach){substep->travel.delta, 1, 0}},
                       is_in_the_way, platform);
    }
    FOR_EACH_OTHER(entry, pending) { entry->marked = false; }
}

// Of a body that the platform is in already, only the end counts.
static void measure_way_out(ab_actor *pair, ab_pending *pending, abut_vec at,
                            ab_intrusion *intrusion) {
    ab_posed body = scene_posed(&pair->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&pair->scene);
    ab_deepest_overlap deepest = ab_find_deepest(&body, &view.solids);
    pair->at = at;
    abut_verdict stuck = ab_push_out(&pair->scene, &pair->at);
    pending->status = first_failure(pending->status, stuck.status);
    intrusion->buried = stuck.hit;
    intrusion->origin = intrusion->contact = pair->at;
    intrusion->normal = vec_equal(pair->at, at) ? deepest.normal : vec_unit(vec_sub(pair->at, at));
    intrusion->hitbox = deepest.found ? (uint32_t)deepest.source.x : 0;
}

// The height of a hitbox's top above a body's feet.
static double top_above_feet(const ab_actor *pair, uint32_t hitbox, const abut_pose *pose,
                             abut_vec at) {
    abut_vec up = pair->scene.settings->up;
    ab_hitbox met = hitbox_in_body(&pair->query.world->bodies, pair->only, hitbox);
    return abut_shape_project(shape_of(pair->query.world, &met), *pose, up).max -
           (vec_dot(at, up) + scene_span(&pair->scene, up).min);
}

// The halves of a raft move in turn, so one may seem to hit the other's rider from the side. If it
// starts or ends level with that rider's feet, it only lifts it, if there is room for that.
static void lift_if_underfoot(ab_actor *pair, const ab_moved_body *entry, const ab_substep *substep,
                              abut_vec start, ab_intrusion *intrusion) {
    const ab_settings *settings = pair->scene.settings;
    if (!settings->has_up || entry->carrier < FIRST_BODY_CARRIER || entry->rides ||
        entry->crushed || vec_is_zero(intrusion->normal) ||
        is_ceiling(settings, intrusion->normal)) {
        return;
    }
    double band = pair->scene.band, lowest = -(band + settings->desc->pixel);
    double before = top_above_feet(pair, intrusion->hitbox, &substep->from, start);
    double after = top_above_feet(pair, intrusion->hitbox, &substep->to, entry->at);
    if ((before >= lowest && before <= band) || (after >= lowest && after <= band)) {
        pair->at = vec_along(entry->at, settings->up, greater(after, 0));
        intrusion->normal = settings->up;
        if (!advance(&pair->scene, &pair->at, vec_sub(entry->at, pair->at)).touch) {
            pair->at = entry->at;
        }
        intrusion->origin = intrusion->contact = pair->at;
    }
}

static ab_intrusion measure(ab_actor *platform, const ab_moved_body *entry, abut_vec start,
                            bool from_seat) {
    ab_pending *pending = platform->pending;
    const ab_substep *substep = pending->substep;
    abut_vec way = from_seat ? ab_way_on_platform(platform, entry) : substep_way_of(substep, start);
    ab_intrusion intrusion = {.travel = vec_length(way)};
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    bool inside = begin_meeting(&pair, platform, entry->slot, start);
    if (!inside) {
        pair.at = from_seat ? ab_place_beside(&pair, substep, start, way)
                            : origin_of(&pair, substep, start);
        intrusion.travel = greater(intrusion.travel, vec_length(vec_sub(pair.at, start)));
    }
    // A body that just fits a bucket has no place in it once that has tipped.
    if (inside || (substep->travel.angle != 0 && overlaps(&pair, pair.at))) {
        measure_way_out(&pair, pending, entry->at, &intrusion);
    } else {
        intrusion.origin = pair.at;
        ab_deflection met = ab_deflect(&pair, vec_sub(entry->at, pair.at));
        intrusion.contact = met.first_at;
        intrusion.normal = met.first_normal;
        intrusion.hitbox = (uint32_t)met.last.x;
        intrusion.one_way = met.one_way;
        lift_if_underfoot(&pair, entry, substep, start, &intrusion);
    }
    abut_vec need = vec_sub(pair.at, entry->at);
    // A substep takes an arc for its chord, so a body may seem to be grazed when it is not.
    double chord_error = (intrusion.travel + scene->size * fabs(substep->travel.angle)) *
                         fabs(substep->travel.angle);
    if (vec_largest(need) <= chord_error && chord_error > 0 && !intrusion.one_way &&
        !overlaps(&pair, entry->at)) {
        need = vec(0, 0);
    }
    double noise = 4 * rounding_error(scene->magnitude + intrusion.travel, scene->size);
    intrusion.band = scene->band;
    intrusion.need = ab_whole_push(
        scene, vec(fabs(need.x) > noise ? need.x : 0, fabs(need.y) > noise ? need.y : 0));
    return intrusion;
}

static ab_intrusion measure_from_start(ab_actor *platform, const ab_moved_body *entry) {
    return measure(platform, entry, pending_start(platform->pending, platform->query.world, entry),
                   is_seated(platform->pending, entry));
}

ab_intrusion ab_measure_intrusion(ab_actor *platform, const ab_moved_body *entry) {
    return measure(platform, entry, entry->at, false);
}

// Whether a body's bounds, anywhere between its start and its place now, meet the platform's way.
static bool is_near(const ab_actor *platform, const ab_moved_body *entry) {
    const abut_world *world = platform->query.world;
    const ab_substep *substep = platform->pending->substep;
    abut_vec start = pending_start(platform->pending, world, entry);
    abut_bounds bounds = bounds_join(body_bounds_at(&world->bodies, entry->slot, start),
                                     body_bounds_at(&world->bodies, entry->slot, entry->at));
    return region_meets(&(ab_region){substep->bounds, &(ab_reach){substep->travel.delta, 1, 0}},
                        bounds);
}

// Whether a body has gone just where its seat on the platform has.
static bool is_in_its_seat(const ab_actor *platform, const ab_moved_body *entry) {
    const ab_pending *pending = platform->pending;
    if (!is_seated(pending, entry)) {
        return false;
    }
    abut_vec slip = vec_sub(pending_made(pending, platform->query.world, entry),
                            ab_way_on_platform(platform, entry));
    return vec_largest(slip) <= rounding_error(vec_largest(entry->at), 0);
}

bool ab_ends_in(const ab_actor *platform, const ab_moved_body *entry) {
    if (!is_near(platform, entry)) {
        return false;
    }
    ab_actor pair;
    begin_pair_at_end(&pair, platform, entry);
    return overlaps(&pair, entry->at);
}

static bool asks_for_more(const ab_intrusion *intrusion) {
    return intrusion->buried || vec_largest(intrusion->need) > intrusion->band;
}

// Whether the platform ends in the place where a body is, or passes through it.
static AB_NOINLINE bool is_trapped(ab_actor *platform, const ab_moved_body *entry) {
    ab_intrusion left = ab_measure_intrusion(platform, entry);
    return asks_for_more(&left) || ab_ends_in(platform, entry);
}

bool ab_push_aside(ab_actor *platform, const ab_moved_body *entry) {
    ab_intrusion asked = measure_from_start(platform, entry);
    // In a wedge, each push makes only a share of what is left. A little more ends that.
    bool closes_in = !vec_on_axis(asked.need) ||
                     (!is_standstill(asked.need) && vec_largest(asked.need) < asked.band);
    if (entry->pushed && closes_in && platform->stage->settings.desc->pixel == 0) {
        asked.need = vec_along(asked.need, vec_unit(asked.need), asked.band / 2);
    }
    abut_vec goal = vec_add(entry->at, asked.need);
    ab_push(platform, entry->slot, asked.need, AB_PLATFORM_SCOPE);
    if (asked.buried || asked.one_way || vec_largest(vec_sub(entry->at, goal)) <= asked.band) {
        return !asked.buried;
    }
    // A wall has stopped it, or turned it aside.
    ab_intrusion left = measure_from_start(platform, entry);
    return !asks_for_more(&left) || !is_trapped(platform, entry);
}

static void clear_away(ab_actor *platform, ab_moved_body *entry) {
    if (!entry->pinned && !platform->pending->overflowed) {
        entry->crushed = !ab_push_aside(platform, entry);
        entry->crushed = entry->crushed && !ab_squeeze_out(platform, entry);
    }
}

// Those that came later may have made room for a body or pushed it back, and a wall may have turned
// it into the platform's way. Returns whether any of them moved.
static bool push_again(ab_actor *platform) {
    bool moved = false;
    FOR_EACH_OTHER(entry, platform->pending) {
        abut_vec before = entry->at;
        double travel = vec_length(substep_way_of(platform->pending->substep, entry->at));
        if (entry->crushed ? ab_squeeze_left(platform, entry, travel) > 0
                           : ab_ends_in(platform, entry)) {
            clear_away(platform, entry);
        }
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// Two bodies in a wedge can push each other back into the platform without end, and others with
// them. So in a last round none pushes another. One that has been squeezed as far as it may go gets
// a plain push, in case that is all it still needs.
static void push_each_alone(ab_actor *platform) {
    FOR_EACH_OTHER(entry, platform->pending) { entry->pinned = true; }
    FOR_EACH_OTHER(entry, platform->pending) {
        entry->pinned = entry->earlier_crush > 0;
        if (!entry->pinned && entry->crushed) {
            entry->crushed = !ab_push_aside(platform, entry);
        } else if (ab_ends_in(platform, entry)) {
            clear_away(platform, entry);
        }
        entry->pinned = true;
    }
    FOR_EACH_OTHER(entry, platform->pending) { entry->pinned = entry->earlier_crush > 0; }
}

// With the platform at its end, a body may be in it by a rounding. One that has no whole pixel
// left to go to is crushed.
static AB_NOINLINE bool settle(const ab_actor *platform, ab_moved_body *entry) {
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    ab_actor_begin_body(&actor, platform->stage, entry->slot, platform->pending);
    abut_vec nudge = {0};
    double pixel = scene->settings->desc->pixel;
    ab_posed body = scene_posed(scene, actor.at);
    ab_scene_solids view = ab_solids_of_scene(scene);
    double leeway = greater(SETTLING_SHARE * scene->size + 4 * scene->band, pixel / 2);
    bool fits = !entry->crushed && (!touches_at(scene, actor.at)->overlaps ||
                                    ab_settle(&body, &view.solids, leeway, &nudge));
    if (fits) {
        // Nothing else lifts a body out of a one-way face, so roundings would add up until it fell
        // through.
        actor.at = vec_add(actor.at, nudge);
        const ab_touches *touches = touches_at(scene, actor.at);
        if (touches->count > 0 && touches->items->one_way) {
            advance(scene, &actor.at, vec_sub(touch_start(touches->items, actor.at), actor.at));
        }
        fits = pixel == 0 || ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    if (!fits && pixel > 0) {
        actor.skip = platform->slot;
        scene_forget(scene);
        ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    entry->at = actor.at;
    return fits;
}

void ab_push_all_aside(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    FOR_EACH_OTHER(entry, pending) {
        if (is_near(platform, entry) && !is_in_its_seat(platform, entry)) {
            clear_away(platform, entry);
        }
    }
    int retries = 0;
    while (retries < MOST_RETRIES && push_again(platform)) {
        retries++;
    }
    bool has_crushed = false;
    FOR_EACH_OTHER(entry, pending) { has_crushed |= entry->crushed; }
    if (retries == MOST_RETRIES || has_crushed) {
        push_each_alone(platform);
    }
    FOR_EACH_OTHER(entry, pending) {
        bool has_moved = entry->pushed || entry->rides;
        if (!pending->overflowed && !entry->pinned &&
            (has_moved ? platform->stage->settings.desc->pixel > 0 || is_near(platform, entry)
                       : entry->crushed || ab_ends_in(platform, entry))) {
            entry->crushed =
                !settle(platform, entry) &&
                (entry->crushed ? is_trapped(platform, entry) : ab_ends_in(platform, entry));
        }
    }
    FOR_EACH_OTHER(entry, pending) { entry->pinned = entry->crushed; }
}
