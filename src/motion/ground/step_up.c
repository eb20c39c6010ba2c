// Lifts the body past one solid of the wall after another, then sweeps it across and down.
#include "motion/ground/step_up.h"

#include "motion/blockers.h"

// Whether a body at `at` may step up to `ledge`. For a box, the ledge must be within `height` of
// its feet. A round body on stairs can touch a stair that is several above its feet, so it may also
// step up wherever a box could from the stair before.
static bool is_within_step_height(ab_scene *scene, abut_vec at, abut_vec ledge, double heading,
                                  double height) {
    double rise = height_above_feet(scene, at, ledge) - scene->contact_tolerance;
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
    // Where the box has no room, allow the step-up only if the body has slipped into a gap, and so
    // stands on a corner or in a wedge.
    const ab_move_contact *ground = ground_at(scene, at).contact;
    return ab_box_would_step(scene, at, ledge, heading, height,
                             ground && !faces_up(scene->settings, ground->normal));
}

// A round body can get partly under a stair that juts out. This backs the body away until it can
// rise, if half its size is enough for that. Returns how far the body moved.
static double back_out_from_overhang(ab_scene *scene, abut_vec *at, double heading) {
    const ab_settings *settings = scene->settings;
    abut_vec back = vec_side_up(settings, -heading, 0), point, position, from = *at;
    if (!ab_blockers_support(scene, *at, settings->up, back, &point, &position) ||
        vec_dot(vec_sub(position, *at), back) > scene->size / 2) {
        return 0;
    }
    advance_body(scene, at, vec_scale(back, vec_dot(vec_sub(position, *at), back)));
    return vec_dot(vec_sub(*at, from), back);
}

ab_step_up ab_try_step_up(ab_scene *scene, abut_vec at, double height, double across) {
    const ab_settings *settings = scene->settings;
    double heading = across > 0 ? 1 : -1, backed = 0, old_ground_height = scene->ground_height;
    ab_step_up step = {.raised = at};
    abut_vec ledge;
    // Each pass lifts the body's feet to the top of one more solid of the wall.
    while (ab_find_ledge(scene, step.raised, heading, &ledge)) {
        double lift = height_above_feet(scene, step.raised, ledge);
        if (lift <= scene->contact_tolerance) {
            break;
        }
        if (!is_within_step_height(scene, at, ledge, heading, height)) {
            return step;
        }
        backed +=
            scene->shape->radius > 0 ? back_out_from_overhang(scene, &step.raised, heading) : 0;
        if (advance_body(scene, &step.raised, vec_side_up(settings, 0, lift)).contact) {
            break;
        }
    }
    double lift = vec_dot(vec_sub(step.raised, at), settings->up), distance = fabs(across) + backed;
    if (lift <= 0) {
        return step;
    }
    scene->ground_height = vec_dot(step.raised, settings->up) + scene_span(scene, settings->up).min;
    step.crossed = step.raised;
    ab_sweep_hit wall =
        advance_body(scene, &step.crossed, vec_side_up(settings, heading * distance, 0));
    // If the top of the ledge slopes upwards, it stops the body on its very corner, from which the
    // body would drop back. So cross along that slope instead.
    if (wall.contact && is_ground(settings, wall.contact->normal) &&
        wall.t * distance <= scene->contact_tolerance) {
        abut_vec normal = wall.contact->normal;
        double slope = -vec_dot(normal, settings->side) / vec_dot(normal, settings->up);
        wall = advance_body(scene, &step.crossed,
                            vec_side_up(settings, heading * distance, heading * distance * slope));
    }
    step.cramped = wall.contact && !is_ground(settings, wall.contact->normal);
    step.fraction = wall.contact ? (wall.t * distance - backed) / fabs(across) : 1;
    step.landed = step.crossed;
    step.top = ab_land(scene, &step.landed, lift + scene->contact_tolerance);
    // The step-up counts only if the body gained distance or height.
    bool advances = step.fraction == 1 || step.fraction * fabs(across) > scene->contact_tolerance;
    bool climbs = step.fraction >= 0 &&
                  vec_dot(vec_sub(step.landed, at), settings->up) > scene->contact_tolerance;
    step.possible = step.top.contact && (advances || climbs);
    scene->ground_height = step.possible ? scene->ground_height : old_ground_height;
    return step;
}
