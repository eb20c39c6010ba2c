// Feeling for a wall or a ledge.
#include "actors/actor.h"
#include "motion/depenetrate.h"
#include "motion/step_up.h"

// Frees the body, and moves it up to a wall. One that the reach only just touches counts.
static abut_probe_result reach_wall(ab_actor *actor, abut_vec reach) {
    ab_scene *scene = &actor->scene;
    abut_vec start = actor->at;
    abut_verdict stuck = ab_depenetrate(scene, &actor->at);
    const ab_touch *wall = NULL;
    if (stuck.status == ABUT_OK && !stuck.hit && !is_standstill(reach)) {
        wall = advance(scene, &actor->at, vec_along(reach, vec_unit(reach), scene->band)).touch;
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
                               .found = name_touch(actor, wall)};
}

abut_probe_result abut_probe_wall(const abut_world *world, abut_prober from, abut_vec reach,
                                  const abut_move_desc *desc) {
    ab_stage stage;
    ab_actor actor;
    abut_status status = ab_begin_prober(&actor, &stage, desc, world, &from);
    status = status != ABUT_OK ? status : blame(&stage.settings, check_vec(reach), "reach");
    return status == ABUT_OK ? reach_wall(&actor, reach) : (abut_probe_result){.status = status};
}

abut_probe_result abut_probe_ledge(const abut_world *world, abut_prober from, abut_vec reach,
                                   double height, const abut_move_desc *desc) {
    ab_stage stage;
    ab_actor actor;
    const ab_settings *settings = &stage.settings;
    abut_status status = ab_begin_prober(&actor, &stage, desc, world, &from);
    status = status != ABUT_OK ? status : blame(settings, check_vec(reach), "reach");
    status = status != ABUT_OK ? status : blame(settings, check_size(height), "height");
    status = status != ABUT_OK ? status : require_up(settings);
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    ab_scene *scene = &actor.scene;
    abut_vec start = actor.at;
    abut_probe_result wall = reach_wall(&actor, reach);
    if (!wall.hit) {
        return wall;
    }
    // A round body meets a low corner with its middle already part of the way there.
    double heading = vec_dot(wall.normal, settings->side) < 0 ? 1 : -1;
    abut_interval span = scene_span(scene, settings->side);
    double across =
        vec_dot(vec_sub(wall.point, actor.at), settings->side) - (span.min + span.max) / 2;
    ab_step step =
        ab_try_step(scene, actor.at, height, heading * greater(heading * across, 4 * scene->band));
    double rise = vec_dot(vec_sub(step.raised, actor.at), settings->up);
    if (!step.possible || step.cramped || rise > height + scene->band) {
        return (abut_probe_result){.status = ABUT_OK};
    }
    double top = vec_dot(step.raised, settings->up) + scene_span(scene, settings->up).min;
    abut_vec corner = upright(settings, vec_dot(wall.point, settings->side), top);
    return (abut_probe_result){.hit = true,
                               .distance = wall.distance,
                               .height = height_above_feet(scene, start, corner),
                               .point = corner,
                               .position = step.landed,
                               .normal = step.top.normal,
                               .found = name_touch(&actor, step.top.touch)};
}
