#include "motion/step_up.h"

// A stick that is held a little to one side still finds a doorway on the other.
#define NUDGE_AGAINST_SHARE 0.25

// Whether a body at `at` may put its feet on a ledge. The corners of a round body's bounds are
// empty, so the ledge that it is against may be several stairs up.
static bool is_within_step(ab_scene *scene, abut_vec at, abut_vec ledge, double heading,
                           double height) {
    double rise = height_above_feet(scene, at, ledge) - scene->band;
    if (rise <= height) {
        return true;
    }
    if (scene->is_box && scene->shape->radius == 0 && vec_on_axis(scene->settings->up)) {
        return false;
    }
    abut_interval tall = scene_span(scene, scene->settings->up);
    if (rise > height + (tall.max - tall.min) / 2) {
        return false;
    }
    // Only a body that has slipped into a gap is anywhere that a box has no room to be.
    const ab_touch *ground = ground_at(scene, at).touch;
    return ab_box_would_step(scene, at, ledge, heading, height,
                             ground && !faces_up(scene->settings, ground->normal));
}

// A round body gets partly under a step that juts out. Returns how far it backed away to clear it.
static double back_out(ab_scene *scene, abut_vec *at, double heading) {
    const ab_settings *settings = scene->settings;
    abut_vec back = upright(settings, -heading, 0), point, position, from = *at;
    if (!ab_blockers_support(scene, *at, settings->up, back, &point, &position) ||
        vec_dot(vec_sub(position, *at), back) > scene->size / 2) {
        return 0;
    }
    advance(scene, at, vec_scale(back, vec_dot(vec_sub(position, *at), back)));
    return vec_dot(vec_sub(*at, from), back);
}

ab_step ab_try_step(ab_scene *scene, abut_vec at, double height, double across) {
    const ab_settings *settings = scene->settings;
    double heading = across > 0 ? 1 : -1, backed = 0, support = scene->support;
    ab_step step = {.raised = at};
    abut_vec ledge;
    // Each turn lifts the body's feet to the top of one more solid of the wall.
    while (ab_find_ledge(scene, step.raised, heading, &ledge)) {
        double lift = height_above_feet(scene, step.raised, ledge);
        if (lift <= scene->band) {
            break;
        }
        if (!is_within_step(scene, at, ledge, heading, height)) {
            return step;
        }
        backed += scene->shape->radius > 0 ? back_out(scene, &step.raised, heading) : 0;
        if (advance(scene, &step.raised, upright(settings, 0, lift)).touch) {
            break;
        }
    }
    double lift = vec_dot(vec_sub(step.raised, at), settings->up), way = fabs(across) + backed;
    if (lift <= 0) {
        return step;
    }
    scene->support = vec_dot(step.raised, settings->up) + scene_span(scene, settings->up).min;
    step.crossed = step.raised;
    ab_sweep_hit wall = advance(scene, &step.crossed, upright(settings, heading * way, 0));
    // A top that rises stops the body on its very corner, from which it would drop down the riser.
    if (wall.touch && is_ground(settings, wall.touch->normal) && wall.t * way <= scene->band) {
        abut_vec normal = wall.touch->normal;
        double slope = -vec_dot(normal, settings->side) / vec_dot(normal, settings->up);
        wall =
            advance(scene, &step.crossed, upright(settings, heading * way, heading * way * slope));
    }
    step.cramped = wall.touch && !is_ground(settings, wall.touch->normal);
    step.share = wall.touch ? (wall.t * way - backed) / fabs(across) : 1;
    step.landed = step.crossed;
    step.top = ab_land(scene, &step.landed, lift + scene->band);
    // Landing where it began, or all but there, is no step.
    bool advances = step.share == 1 || step.share * fabs(across) > scene->band;
    bool climbs = step.share >= 0 && vec_dot(vec_sub(step.landed, at), settings->up) > scene->band;
    step.possible = step.top.touch && (advances || climbs);
    scene->support = step.possible ? scene->support : support;
    return step;
}

// Shifts a body past one solid after another, until the way `ahead` is open. Returns how far it
// went, or infinity if that cannot be done within `reach`.
static double shift_past(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec aside,
                         double reach) {
    double total = 0;
    abut_vec point, position;
    while (ab_blockers_support(scene, *at, ahead, aside, &point, &position)) {
        double distance = vec_dot(vec_sub(position, *at), aside);
        total += distance;
        abut_vec from = *at;
        if (total > reach + scene->band || distance <= 0 ||
            advance(scene, at, vec_scale(aside, distance)).touch || vec_equal(from, *at)) {
            return INFINITY;
        }
    }
    return total > 0 ? total : INFINITY;
}

bool ab_nudge_past(ab_scene *scene, abut_vec *at, abut_vec ahead, abut_vec rest, double reach) {
    double onwards = vec_dot(rest, ahead), least = INFINITY;
    abut_vec aside = vec_tangent(ahead), from = *at;
    aside = vec_dot(aside, rest) < 0 ? vec_neg(aside) : aside;
    for (int i = 0; i < 2 && onwards > 4 * scene->band; i++, aside = vec_neg(aside)) {
        if (vec_dot(aside, rest) < -NUDGE_AGAINST_SHARE * onwards) {
            break;
        }
        abut_vec shifted = from;
        double distance = shift_past(scene, &shifted, ahead, aside, reach);
        if (distance < least - scene->band) {
            least = distance;
            *at = shifted;
        }
    }
    return least < INFINITY;
}
