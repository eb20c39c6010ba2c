// Changing a body's shape about an anchor.
#include "actors/actor.h"
#include "motion/depenetrate.h"

static abut_vec anchor_point(const abut_shape *shape, abut_pose pose, abut_vec anchor) {
    pose.at = vec(0, 0);
    abut_bounds bounds = ab_shape_bounds(shape, &pose);
    return vec((bounds.min.x * (1 - anchor.x) + bounds.max.x * (1 + anchor.x)) / 2,
               (bounds.min.y * (1 - anchor.y) + bounds.max.y * (1 + anchor.y)) / 2);
}

static abut_status check_new_shape(const ab_settings *settings, const abut_shape *to,
                                   abut_vec anchor) {
    abut_status status = ab_check_mover(settings, to, &(abut_pose){0});
    status = status != ABUT_OK ? status : blame(settings, check_vec(anchor), "anchor");
    if (status == ABUT_OK && vec_largest(anchor) > 1) {
        return ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT, "anchor: must be from -1 to 1");
    }
    return status;
}

static abut_reshape_result fit(ab_actor *actor, const abut_shape *to, abut_vec anchor) {
    ab_scene *scene = &actor->scene;
    abut_pose pose = scene->pose;
    pose.at = vec_add(actor->at, vec_sub(anchor_point(scene->shape, pose, anchor),
                                         anchor_point(to, pose, anchor)));
    scene_begin(scene, to, &pose, pose.at);
    abut_vec freed = pose.at;
    abut_verdict stuck = ab_push_out(scene, &freed);
    abut_status status = first_failure(stuck.status, check_vec(freed));
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = blame(scene->settings, status, "to")};
    }
    if (!stuck.hit &&
        vec_length(vec_sub(freed, pose.at)) <= scene->settings->desc->nudge + scene->band) {
        return (abut_reshape_result){.position = freed};
    }
    ab_posed wanted = ab_pose_shape(to, &pose);
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_deepest_overlap deepest = ab_find_deepest(&wanted, &view.solids);
    return (abut_reshape_result){.blocked = true,
                                 .position = pose.at,
                                 .blocker = deepest.found ? actor_name(actor, &deepest.source)
                                                          : (abut_found){0}};
}

abut_reshape_result abut_reshape(const abut_world *world, const abut_shape *from,
                                 const abut_shape *to, abut_pose pose, abut_vec anchor,
                                 const abut_move_desc *desc) {
    ab_stage stage;
    ab_actor actor;
    abut_status status =
        ab_begin_prober(&actor, &stage, desc, world, &(abut_prober){.shape = from, .pose = pose});
    status = from ? status : blame(&stage.settings, ABUT_BAD_ARGUMENT, "from");
    status = status != ABUT_OK ? status : check_new_shape(&stage.settings, to, anchor);
    return status == ABUT_OK ? fit(&actor, to, anchor) : (abut_reshape_result){.status = status};
}

abut_reshape_result abut_reshape_body(abut_world *world, abut_body body, const abut_shape *to,
                                      abut_vec anchor, bool force, const abut_move_desc *desc) {
    ab_stage stage;
    ab_actor actor;
    abut_status status = ab_begin_prober(&actor, &stage, desc, world, &(abut_prober){.body = body});
    status = status != ABUT_OK ? status : check_new_shape(&stage.settings, to, anchor);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    abut_reshape_result result = fit(&actor, to, anchor);
    if (result.status != ABUT_OK || (result.blocked && !force) || stage.settings.desc->dry_run) {
        return result;
    }
    uint32_t index = collider_of(world, actor.slot);
    abut_hitbox collider;
    abut_world_get_hitbox(world, body, index, &collider, NULL);
    collider.shape = to;
    status = abut_world_set_hitbox(world, body, index, &collider, stage.settings.desc->error);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    move_body(world, actor.slot, result.position);
    return result;
}
