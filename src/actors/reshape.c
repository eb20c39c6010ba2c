// Changing a body's shape, as for crouching. The new shape is placed so that an anchor point of its
// bounds stays where it was, and is then tested for overlap.
#include "actors/actor.h"
#include "motion/depenetrate.h"
#include "narrow/union/overlap.h"

// The anchor's offset from the shape's position. `anchor` runs from -1 to 1 across the bounds.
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

// The new shape fits if it is free, or if a push-out no longer than `nudge` frees it.
static abut_reshape_result fit_new_shape(ab_actor *actor, const abut_shape *to, abut_vec anchor) {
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
    if (!stuck.hit && vec_length(vec_sub(freed, pose.at)) <=
                          scene->settings->desc->nudge + scene->contact_tolerance) {
        return (abut_reshape_result){.position = freed};
    }
    ab_posed wanted = ab_pose_shape(to, &pose);
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_deepest_overlap deepest = ab_find_deepest_overlap(&wanted, &view.solids);
    return (abut_reshape_result){.blocked = true,
                                 .position = pose.at,
                                 .blocker = deepest.found ? identify_source(actor, &deepest.source)
                                                          : (abut_found){0}};
}

abut_reshape_result abut_reshape(const abut_world *world, const abut_shape *from,
                                 const abut_shape *to, abut_pose pose, abut_vec anchor,
                                 const abut_move_desc *desc) {
    ab_call_context call;
    ab_actor actor;
    abut_status status = ab_actor_check_and_begin(&actor, &call, desc, world,
                                                  &(abut_prober){.shape = from, .pose = pose});
    status = from ? status : blame(&call.settings, ABUT_BAD_ARGUMENT, "from");
    status = status != ABUT_OK ? status : check_new_shape(&call.settings, to, anchor);
    return status == ABUT_OK ? fit_new_shape(&actor, to, anchor)
                             : (abut_reshape_result){.status = status};
}

abut_reshape_result abut_reshape_body(abut_world *world, abut_body body, const abut_shape *to,
                                      abut_vec anchor, bool force, const abut_move_desc *desc) {
    ab_call_context call;
    ab_actor actor;
    abut_status status =
        ab_actor_check_and_begin(&actor, &call, desc, world, &(abut_prober){.body = body});
    status = status != ABUT_OK ? status : check_new_shape(&call.settings, to, anchor);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    abut_reshape_result result = fit_new_shape(&actor, to, anchor);
    if (result.status != ABUT_OK || (result.blocked && !force) || call.settings.desc->dry_run) {
        return result;
    }
    uint32_t index = primary_hitbox_index(world, actor.slot);
    abut_hitbox primary;
    abut_world_get_hitbox(world, body, index, &primary, NULL);
    primary.shape = to;
    status = abut_world_set_hitbox(world, body, index, &primary, call.settings.desc->error);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    move_body(world, actor.slot, result.position);
    return result;
}
