#include "actors/shove.h"

#include "actors/deflect.h"
#include "actors/push.h"
#include "actors/riders.h"
#include "actors/seat.h"
#include "actors/squeeze.h"
#include "motion/depenetrate.h"
#include "motion/pixels.h"

enum { MOST_RETRIES = 4 };

// Bodies that push each other to and fro in a wedge close in on their places, and may never quite
// get there. One that is this share of its size away is put there.
#define SETTLING_SHARE 0x1p-10

static bool overlaps(ab_actor *actor, abut_vec at) {
    ab_posed body = scene_posed(&actor->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    return ab_solids_overlap(&body, &view.solids).hit;
}

// Begins a pair of a body and the platform at the leg's end. Returns whether the platform was in a
// body at `start` when the leg began.
static bool begin_meeting(ab_actor *pair, const ab_actor *platform, uint32_t slot, abut_vec start) {
    const ab_leg *leg = platform->pending->leg;
    ab_actor_begin_pair(pair, platform->stage, slot, start, platform->slot, &leg->from);
    bool inside = overlaps(pair, start);
    pair->only_pose = &leg->to;
    scene_set_magnitude(&pair->scene, greater(vec_largest(start), vec_largest(leg->to.at)));
    return inside;
}

// Where a body at `start` comes from, as the platform sees it at the leg's end.
static abut_vec origin_of(ab_actor *pair, const ab_leg *leg, abut_vec start) {
    abut_vec middle = vec_add(start, bounds_center(pair->scene.bounds));
    return ab_place_beside(pair, leg, start, leg_way_of(leg, middle));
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
    abut_vec origin = origin_of(&pair, platform->pending->leg, at);
    return ab_sweep_scene(&pair.scene, origin, vec_sub(at, origin)) <= 1 || overlaps(&pair, at);
}

void ab_find_bodies_in_the_way(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    ab_leg *leg = pending->leg;
    abut_pose turned = leg->to;
    turned.at = leg->from.at;
    leg->bounds = bounds_join(ab_body_bounds(platform->query.world, platform->slot, &turned),
                              ab_body_bounds(platform->query.world, platform->slot, &leg->from));
    if (leg->bounds.min.x <= leg->bounds.max.x) {
        double lever = lever_of(bounds_moved(leg->bounds, vec_neg(leg->from.at)));
        leg->bounds = bounds_grown(leg->bounds, sagitta_of(lever, leg->travel.angle));
        ab_mark_bodies(platform, &(ab_region){leg->bounds, &(ab_reach){leg->travel.delta, 1, 0}},
                       is_in_the_way, platform);
    }
    FOR_EACH_OTHER(entry, pending) { entry->marked = false; }
}

// Of a body that the platform is in already, only the end counts.
static void measure_way_out(ab_actor *pair, ab_pending *pending, abut_vec at, ab_shove *shove) {
    ab_posed body = scene_posed(&pair->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&pair->scene);
    ab_deepest_overlap deepest = ab_find_deepest(&body, &view.solids);
    pair->at = at;
    abut_verdict stuck = ab_push_out(&pair->scene, &pair->at);
    pending->status = first_failure(pending->status, stuck.status);
    shove->buried = stuck.hit;
    shove->origin = shove->contact = pair->at;
    shove->normal = vec_equal(pair->at, at) ? deepest.normal : vec_unit(vec_sub(pair->at, at));
    shove->hitbox = deepest.found ? (uint32_t)deepest.source.x : 0;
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
static void lift_if_underfoot(ab_actor *pair, const ab_moved_body *entry, const ab_leg *leg,
                              abut_vec start, ab_shove *shove) {
    const ab_settings *settings = pair->scene.settings;
    if (!settings->has_up || entry->carrier < FIRST_BODY_CARRIER || entry->rides ||
        entry->crushed || vec_is_zero(shove->normal) || is_ceiling(settings, shove->normal)) {
        return;
    }
    double band = pair->scene.band, lowest = -(band + settings->desc->pixel);
    double before = top_above_feet(pair, shove->hitbox, &leg->from, start);
    double after = top_above_feet(pair, shove->hitbox, &leg->to, entry->at);
    if ((before >= lowest && before <= band) || (after >= lowest && after <= band)) {
        pair->at = vec_along(entry->at, settings->up, greater(after, 0));
        shove->normal = settings->up;
        if (!advance(&pair->scene, &pair->at, vec_sub(entry->at, pair->at)).touch) {
            pair->at = entry->at;
        }
        shove->origin = shove->contact = pair->at;
    }
}

static ab_shove measure(ab_actor *platform, const ab_moved_body *entry, abut_vec start,
                        bool is_seated) {
    ab_pending *pending = platform->pending;
    const ab_leg *leg = pending->leg;
    abut_vec way = is_seated ? ab_way_on_platform(platform, entry) : leg_way_of(leg, start);
    ab_shove shove = {.travel = vec_length(way)};
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    bool inside = begin_meeting(&pair, platform, entry->slot, start);
    if (!inside) {
        pair.at =
            is_seated ? ab_place_beside(&pair, leg, start, way) : origin_of(&pair, leg, start);
        shove.travel = greater(shove.travel, vec_length(vec_sub(pair.at, start)));
    }
    // A body that just fits a bucket has no place in it once that has tipped.
    if (inside || (leg->travel.angle != 0 && overlaps(&pair, pair.at))) {
        measure_way_out(&pair, pending, entry->at, &shove);
    } else {
        shove.origin = pair.at;
        ab_deflection met = ab_deflect(&pair, vec_sub(entry->at, pair.at));
        shove.contact = met.first_at;
        shove.normal = met.first_normal;
        shove.hitbox = (uint32_t)met.last.x;
        shove.one_way = met.one_way;
        lift_if_underfoot(&pair, entry, leg, start, &shove);
    }
    abut_vec need = vec_sub(pair.at, entry->at);
    // A leg takes an arc for its chord, so a body may seem to be grazed when it is not.
    double chord_error =
        (shove.travel + scene->size * fabs(leg->travel.angle)) * fabs(leg->travel.angle);
    if (vec_largest(need) <= chord_error && chord_error > 0 && !shove.one_way &&
        !overlaps(&pair, entry->at)) {
        need = vec(0, 0);
    }
    double noise = 4 * rounding_error(scene->magnitude + shove.travel, scene->size);
    shove.band = scene->band;
    shove.need = ab_whole_push(
        scene, vec(fabs(need.x) > noise ? need.x : 0, fabs(need.y) > noise ? need.y : 0));
    return shove;
}

static ab_shove measure_from_start(ab_actor *platform, const ab_moved_body *entry) {
    return measure(platform, entry, pending_start(platform->pending, platform->query.world, entry),
                   entry->rides && entry->deck == 0);
}

ab_shove ab_measure_shove(ab_actor *platform, const ab_moved_body *entry) {
    return measure(platform, entry, entry->at, false);
}

// Whether a body's bounds, anywhere between its start and its place now, meet the platform's way.
static bool is_near(const ab_actor *platform, const ab_moved_body *entry) {
    const abut_world *world = platform->query.world;
    const ab_leg *leg = platform->pending->leg;
    abut_vec start = pending_start(platform->pending, world, entry);
    abut_bounds bounds = bounds_join(body_bounds_at(&world->bodies, entry->slot, start),
                                     body_bounds_at(&world->bodies, entry->slot, entry->at));
    return region_meets(&(ab_region){leg->bounds, &(ab_reach){leg->travel.delta, 1, 0}}, bounds);
}

// Whether a body has gone just where its seat on the platform has.
static bool is_in_its_seat(const ab_actor *platform, const ab_moved_body *entry) {
    const ab_pending *pending = platform->pending;
    if (!entry->rides || entry->deck != 0) {
        return false;
    }
    abut_vec slip = vec_sub(pending_made(pending, platform->query.world, entry),
                            ab_way_on_platform(platform, entry));
    return vec_largest(slip) <= rounding_error(vec_largest(entry->at), 0);
}

static AB_NOINLINE bool ends_in(const ab_actor *platform, const ab_moved_body *entry) {
    if (!is_near(platform, entry)) {
        return false;
    }
    ab_actor pair;
    ab_actor_begin_pair(&pair, platform->stage, entry->slot, entry->at, platform->slot,
                        &platform->pending->leg->to);
    return overlaps(&pair, entry->at);
}

static bool asks_for_more(const ab_shove *shove) {
    return shove->buried || vec_largest(shove->need) > shove->band;
}

// Whether the platform ends in the place where a body is, or passes through it.
static AB_NOINLINE bool is_trapped(ab_actor *platform, const ab_moved_body *entry) {
    ab_shove left = ab_measure_shove(platform, entry);
    return asks_for_more(&left) || ends_in(platform, entry);
}

bool ab_try_shove(ab_actor *platform, const ab_moved_body *entry) {
    ab_shove asked = measure_from_start(platform, entry);
    // In a wedge, each push makes only a share of what is left. A little more ends that.
    if (entry->pushed && !vec_on_axis(asked.need) && platform->stage->settings.desc->pixel == 0) {
        asked.need = vec_along(asked.need, vec_unit(asked.need), asked.band / 2);
    }
    abut_vec goal = vec_add(entry->at, asked.need);
    ab_push(platform, entry->slot, asked.need, AB_SHOVE_SCOPE);
    if (asked.buried || asked.one_way || vec_largest(vec_sub(entry->at, goal)) <= asked.band) {
        return !asked.buried;
    }
    // A wall has stopped it, or turned it aside.
    ab_shove left = measure_from_start(platform, entry);
    return !asks_for_more(&left) || !is_trapped(platform, entry);
}

static void shove(ab_actor *platform, ab_moved_body *entry) {
    if (!entry->pinned && !platform->pending->overflowed) {
        entry->crushed = !ab_try_shove(platform, entry);
        entry->crushed = entry->crushed && !ab_squeeze_out(platform, entry);
    }
}

// Those that came later may have made room for a body or pushed it back, and a wall may have turned
// it into the platform's way. Returns whether any of them moved.
static bool shove_again(ab_actor *platform) {
    bool moved = false;
    FOR_EACH_OTHER(entry, platform->pending) {
        abut_vec before = entry->at;
        if (entry->crushed
                ? ab_squeeze_left(platform, entry,
                                  vec_length(leg_way_of(platform->pending->leg, entry->at))) > 0
                : ends_in(platform, entry)) {
            shove(platform, entry);
        }
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// Two bodies in a wedge can push each other back into the platform without end, and others with
// them. So in a last round none pushes another.
static void shove_each_alone(ab_actor *platform) {
    FOR_EACH_OTHER(entry, platform->pending) { entry->pinned = true; }
    FOR_EACH_OTHER(entry, platform->pending) {
        entry->pinned = entry->crushed || !ends_in(platform, entry);
        shove(platform, entry);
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

void ab_shove_all(ab_actor *platform) {
    ab_pending *pending = platform->pending;
    FOR_EACH_OTHER(entry, pending) {
        if (is_near(platform, entry) && !is_in_its_seat(platform, entry)) {
            shove(platform, entry);
        }
    }
    int retries = 0;
    while (retries < MOST_RETRIES && shove_again(platform)) {
        retries++;
    }
    if (retries == MOST_RETRIES) {
        shove_each_alone(platform);
    }
    FOR_EACH_OTHER(entry, pending) {
        bool has_moved = entry->pushed || entry->rides;
        if (!pending->overflowed && !entry->pinned &&
            (has_moved ? platform->stage->settings.desc->pixel > 0 || is_near(platform, entry)
                       : entry->crushed || ends_in(platform, entry))) {
            entry->crushed =
                !settle(platform, entry) &&
                (entry->crushed ? is_trapped(platform, entry) : ends_in(platform, entry));
        }
    }
    FOR_EACH_OTHER(entry, pending) { entry->pinned = entry->crushed; }
}
