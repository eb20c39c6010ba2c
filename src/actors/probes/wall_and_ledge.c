// The wall probe, which sweeps the body along a reach, and the ledge probe, which then tries a
// step-up onto that wall. Neither changes the world.
#include "actors/actor.h"
#include "motion/depenetrate.h"
#include "motion/ground/step_up.h"

// Depenetrates the actor, and sweeps it along `reach` up to a wall. The sweep is longer by the
// contact tolerance, so that a wall exactly at the end of the reach counts.
static abut_probe_result advance_to_wall(ab_actor *actor, abut_vec reach) {
    ab_scene *scene = &actor->scene;
    abut_vec start = actor->at;
    abut_verdict stuck = ab_depenetrate(scene, &actor->at);
    const ab_move_contact *wall = NULL;
    if (stuck.status == ABUT_OK && !stuck.hit && !is_standstill(reach)) {
        wall = advance_body(scene, &actor->at,
                            vec_along(reach, vec_unit(reach), scene->contact_tolerance))
                   .contact;
    }
    if (!wall || is_ground(scene->settings, wall->normal) ||
        is_ceiling(scene->settings, wall->normal)) {
        return (abut_probe_result){.status = blame(scene->settings, stuck.status, "probe")};
    }
    return (abut_probe_result){.hit = true,
                               .distance = vec_length(vec_sub(actor->at, start)),
                               .point = wall->point,
                               .position = actor->at,
                               .normal = wall->normal,
                               .found = identify_touch(actor, wall)};
}

abut_probe_result abut_probe_wall(const abut_world *world, abut_prober from, abut_vec reach,
                                  const abut_move_desc *desc) {
    ab_call_context call;
    ab_actor actor;
    abut_status status = ab_actor_check_and_begin(&actor, &call, desc, world, &from);
    status = status != ABUT_OK ? status : blame(&call.settings, check_vec(reach), "reach");
    return status == ABUT_OK ? advance_to_wall(&actor, reach)
                             : (abut_probe_result){.status = status};
}

abut_probe_result abut_probe_ledge(const abut_world *world, abut_prober from, abut_vec reach,
                                   double height, const abut_move_desc *desc) {
    ab_call_context call;
    ab_actor actor;
    const ab_settings *settings = &call.settings;
    abut_status status = ab_actor_check_and_begin(&actor, &call, desc, world, &from);
    status = status != ABUT_OK ? status : blame(settings, check_vec(reach), "reach");
    status = status != ABUT_OK ? status : blame(settings, check_size(height), "height");
    status = status != ABUT_OK ? status : require_up(settings);
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    ab_scene *scene = &actor.scene;
    abut_vec start = actor.at;
    abut_probe_result wall = advance_to_wall(&actor, reach);
    if (!wall.hit) {
        return wall;
    }
    // The step-up must take the body's middle over the wall's edge. The distance is measured to the
    // point of contact, since a round body meets a low corner nearer to its middle than its side
    // is.
    double heading = vec_dot(wall.normal, settings->side) < 0 ? 1 : -1;
    abut_interval span = scene_span(scene, settings->side);
    double across =
        vec_dot(vec_sub(wall.point, actor.at), settings->side) - (span.min + span.max) / 2;
    ab_step_up step = ab_try_step_up(
        scene, actor.at, height, heading * greater(heading * across, 4 * scene->contact_tolerance));
    double rise = vec_dot(vec_sub(step.raised, actor.at), settings->up);
    if (!step.possible || step.cramped || rise > height + scene->contact_tolerance) {
        return (abut_probe_result){.status = ABUT_OK};
    }
    double top = vec_dot(step.raised, settings->up) + scene_span(scene, settings->up).min;
    abut_vec corner = vec_side_up(settings, vec_dot(wall.point, settings->side), top);
    return (abut_probe_result){.hit = true,
                               .distance = wall.distance,
                               .height = height_above_feet(scene, start, corner),
                               .point = corner,
                               .position = step.landed,
                               .normal = step.top.normal,
                               .found = identify_touch(&actor, step.top.contact)};
}
