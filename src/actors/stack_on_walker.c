#include "actors/stack_on_walker.h"

#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"
#include "motion/ground.h"
#include "motion/whole_pixels.h"

uint32_t ab_body_overhead(ab_actor *walker, abut_vec at) {
    ab_scene *scene = &walker->scene;
    const ab_settings *settings = scene->settings;
    if (settings->desc->pixel > 0) {
        advance(scene, &at, upright(settings, 0, settings->desc->pixel));
    }
    const ab_touches *touches = touches_at(scene, at);
    FOR_EACH_TOUCH(touch, touches) {
        if (vec_dot(touch->normal, settings->up) < -AB_LEAST_LEAN && touch_holds(touch) &&
            is_movable(walker->query.world, &touch->source)) {
            return body_slot(touch->source.owner);
        }
    }
    return AB_NO_SLOT;
}

// Moves a body straight up or down, towards a height above its start. Returns whether it got on.
// The way down is the way that it came, so only what has moved since can be in it.
static AB_NOINLINE bool lift_or_lower(const ab_actor *walker, ab_moved_body *entry, double height,
                                      bool is_down) {
    const ab_settings *settings = &walker->stage->settings;
    abut_vec start = pending_start(walker->pending, walker->query.world, entry);
    abut_vec goal = vec_along(start, settings->up, height), way = vec_sub(goal, entry->at);
    if (vec_dot(way, settings->up) * (is_down ? -1 : 1) <= 0) {
        return false;
    }
    ab_actor actor;
    ab_actor_begin_body(&actor, walker->stage, entry->slot, walker->pending);
    actor.sight = is_down ? SEES_ENTRIES : SEES_ALL;
    actor.scene.map = is_down ? NULL : actor.scene.map;
    ab_sweep_hit hit = advance(&actor.scene, &actor.at, way);
    double pixel = settings->desc->pixel, made = hit.t * vec_length(way);
    if (pixel > 0 && vec_on_axis(settings->up) && (hit.touch || !is_down)) {
        made = floor((made + actor.scene.band) / pixel) * pixel;
        actor.at = vec_along(entry->at, settings->up, is_down ? -made : made);
    } else if (!hit.touch) {
        actor.at = goal;
    }
    entry->at = actor.at;
    return made > actor.scene.band;
}

// A stack that would not fit in the list is left to be a ceiling.
static bool find_load(ab_actor *walker, abut_vec delta, uint32_t also) {
    ab_pending *pending = walker->pending;
    if (also != AB_NO_SLOT) {
        pending_enter(pending, walker->query.world, also);
    }
    for (uint32_t i = 0; i < pending->count && !pending->overflowed; i++) {
        ab_find_riders(walker, &pending->entries[i], delta);
    }
    if (pending->overflowed) {
        pending->count = 1;
        pending->rider_count = 0;
        pending->overflowed = false;
    }
    return pending->count > 1;
}

static bool rides_walker(const ab_pending *pending, const ab_moved_body *entry) {
    return is_stacked_on(pending, entry, pending->entries);
}

void ab_lift_load(ab_actor *walker, abut_vec delta, uint32_t also, bool riders_only) {
    const ab_settings *settings = &walker->stage->settings;
    ab_pending *pending = walker->pending;
    double height = fabs(vec_dot(delta, settings->up)) + hang_height(settings) +
                    2 * (settings->desc->pixel + walker->scene.band) +
                    rise_of_slope(settings, fabs(vec_dot(delta, settings->side)));
    bool rose = find_load(walker, delta, also);
    FOR_EACH_OTHER(entry, pending) { entry->pinned = !riders_only || rides_walker(pending, entry); }
    for (uint32_t round = 0; rose && round < pending->count; round++) {
        rose = false;
        for (uint32_t i = pending->count; --i > 0;) {
            rose |= pending->entries[i].pinned &&
                    lift_or_lower(walker, &pending->entries[i], height, false);
        }
    }
    scene_forget(&walker->scene);
}

static AB_NOINLINE void end_on_pixel(const ab_actor *walker, ab_moved_body *entry) {
    ab_actor actor;
    ab_actor_begin_body(&actor, walker->stage, entry->slot, walker->pending);
    ab_round_to_pixel(&actor.scene, &entry->at, entry->at);
}

bool ab_set_load_down(ab_actor *walker) {
    const ab_settings *settings = &walker->stage->settings;
    ab_pending *pending = walker->pending;
    bool carries = settings->desc->carry_riders, sank = true;
    double rise =
        vec_dot(pending_made(pending, walker->query.world, pending->entries), settings->up);
    for (uint32_t round = 0; sank && round < pending->count; round++) {
        sank = false;
        FOR_EACH_OTHER(entry, pending) {
            double height = carries && rides_walker(pending, entry) ? greater(rise, 0) : 0;
            sank |= entry->pinned && lift_or_lower(walker, entry, height, true);
        }
    }
    FOR_EACH_OTHER(entry, pending) {
        if (entry->pinned && settings->desc->pixel > 0) {
            end_on_pixel(walker, entry);
        }
        double lift = vec_dot(pending_made(pending, walker->query.world, entry), settings->up);
        if (entry->pinned && !rides_walker(pending, entry) &&
            lift > greater(rise, 0) + walker->scene.band) {
            return false;
        }
        entry->pinned &= !carries;
    }
    if (carries) {
        ab_follow(walker);
    }
    scene_forget(&walker->scene);
    return true;
}
