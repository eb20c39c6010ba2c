// Lifts and lowers each body of the stack with a vertical sweep, in rounds, until none moves any
// more. The lifted bodies are marked `pinned`, which also keeps the walker from pushing them.
#include "actors/stack_on_walker.h"

#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"
#include "motion/ground/find_ground.h"
#include "motion/whole_pixels.h"

uint32_t ab_body_overhead(ab_actor *walker, abut_vec at) {
    ab_scene *scene = &walker->scene;
    const ab_settings *settings = scene->settings;
    if (settings->desc->pixel > 0) {
        advance_body(scene, &at, vec_side_up(settings, 0, settings->desc->pixel));
    }
    const ab_move_contacts *touches = contacts_at(scene, at);
    FOR_EACH_CONTACT(touch, touches) {
        if (vec_dot(touch->normal, settings->up) < -AB_LEAST_NORMAL_UP &&
            contact_resists_pressing(touch) &&
            is_movable_body(walker->query.world, &touch->source)) {
            return body_slot(touch->source.owner);
        }
    }
    return AB_NO_SLOT;
}

// Sweeps a body straight up or down, towards `height` above its start. Returns whether it moved. A
// body goes down along the path that it came up, so on the way down only the pending bodies can
// block it, and nothing else is tested.
static AB_NOINLINE bool lift_or_lower(const ab_actor *walker, ab_pending_body *entry, double height,
                                      bool is_down) {
    const ab_settings *settings = &walker->call->settings;
    abut_vec start = pending_start(walker->pending, walker->query.world, entry);
    abut_vec goal = vec_along(start, settings->up, height), delta = vec_sub(goal, entry->at);
    if (vec_dot(delta, settings->up) * (is_down ? -1 : 1) <= 0) {
        return false;
    }
    ab_actor actor;
    ab_actor_begin_body(&actor, walker->call, entry->slot, walker->pending);
    actor.visible = is_down ? SEES_PENDING_BODIES : SEES_ALL_BODIES;
    actor.scene.map = is_down ? NULL : actor.scene.map;
    ab_sweep_hit hit = advance_body(&actor.scene, &actor.at, delta);
    double pixel = settings->desc->pixel, distance = hit.t * vec_length(delta);
    if (pixel > 0 && vec_on_axis(settings->up) && (hit.contact || !is_down)) {
        distance = floor((distance + actor.scene.contact_tolerance) / pixel) * pixel;
        actor.at = vec_along(entry->at, settings->up, is_down ? -distance : distance);
    } else if (!hit.contact) {
        actor.at = goal;
    }
    entry->at = actor.at;
    return distance > actor.scene.contact_tolerance;
}

// Adds the stack to the pending list, and returns whether there is one. A stack that is too large
// for the list is left out, and so acts as a ceiling.
static bool find_stack(ab_actor *walker, abut_vec delta, uint32_t extra_slot) {
    ab_pending *pending = walker->pending;
    if (extra_slot != AB_NO_SLOT) {
        pending_find_or_add(pending, walker->query.world, extra_slot);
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

static bool rides_walker(const ab_pending *pending, const ab_pending_body *entry) {
    return is_stacked_on(pending, entry, pending->entries);
}

void ab_lift_stack(ab_actor *walker, abut_vec delta, uint32_t extra_slot, bool riders_only) {
    const ab_settings *settings = &walker->call->settings;
    ab_pending *pending = walker->pending;
    // The most that the walker can rise in this move: its own vertical motion, a step-up, a margin,
    // and the climb of the steepest slope.
    double height = fabs(vec_dot(delta, settings->up)) + hang_height(settings) +
                    2 * (settings->desc->pixel + walker->scene.contact_tolerance) +
                    rise_of_slope(settings, fabs(vec_dot(delta, settings->side)));
    bool rose = find_stack(walker, delta, extra_slot);
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        entry->pinned = !riders_only || rides_walker(pending, entry);
    }
    for (uint32_t round = 0; rose && round < pending->count; round++) {
        rose = false;
        for (uint32_t i = pending->count; --i > 0;) {
            rose |= pending->entries[i].pinned &&
                    lift_or_lower(walker, &pending->entries[i], height, false);
        }
    }
    scene_clear_cache(&walker->scene);
}

static AB_NOINLINE void round_lifted_body_to_pixel(const ab_actor *walker, ab_pending_body *entry) {
    ab_actor actor;
    ab_actor_begin_body(&actor, walker->call, entry->slot, walker->pending);
    ab_round_to_pixel(&actor.scene, &entry->at, entry->at);
}

bool ab_set_stack_down(ab_actor *walker) {
    const ab_settings *settings = &walker->call->settings;
    ab_pending *pending = walker->pending;
    bool carries = settings->desc->carry_riders, sank = true;
    double rise =
        vec_dot(pending_displacement(pending, walker->query.world, pending->entries), settings->up);
    for (uint32_t round = 0; sank && round < pending->count; round++) {
        sank = false;
        FOR_EACH_OTHER_ENTRY(entry, pending) {
            double height = carries && rides_walker(pending, entry) ? greater(rise, 0) : 0;
            sank |= entry->pinned && lift_or_lower(walker, entry, height, true);
        }
    }
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        if (entry->pinned && settings->desc->pixel > 0) {
            round_lifted_body_to_pixel(walker, entry);
        }
        double lift =
            vec_dot(pending_displacement(pending, walker->query.world, entry), settings->up);
        if (entry->pinned && !rides_walker(pending, entry) &&
            lift > greater(rise, 0) + walker->scene.contact_tolerance) {
            return false;
        }
        entry->pinned &= !carries;
    }
    if (carries) {
        ab_follow_ground_and_carriers(walker);
    }
    scene_clear_cache(&walker->scene);
    return true;
}
