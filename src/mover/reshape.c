// Changing a body's shape about an anchor.
#include "mover/mover.h"

#include "narrow/gap.h"

static abut_vec anchor_point(const abut_shape *shape, abut_pose pose, abut_vec anchor) {
    pose.at = vec(0, 0);
    abut_bounds bounds = ab_shape_bounds(shape, &pose);
    return vec((bounds.min.x * (1 - anchor.x) + bounds.max.x * (1 + anchor.x)) / 2,
               (bounds.min.y * (1 - anchor.y) + bounds.max.y * (1 + anchor.y)) / 2);
}

static abut_status check_new_shape(const ab_rules *rules, const abut_shape *to, abut_vec anchor) {
    abut_status status = ab_check_mover(rules, to, &(abut_pose){0});
    status = status != ABUT_OK ? status : blame(rules, check_vec(anchor), "anchor");
    if (status == ABUT_OK && vec_largest(anchor) > 1) {
        return ab_fail(rules->desc->error, ABUT_BAD_ARGUMENT, "anchor: must be from -1 to 1");
    }
    return status;
}

static abut_reshape_result fit(ab_mover *mover, const abut_shape *to, abut_vec anchor) {
    abut_pose pose = mover->body.pose;
    pose.at = vec_add(pose.at, vec_sub(anchor_point(mover->body.shape, pose, anchor),
                                       anchor_point(to, pose, anchor)));
    ab_posed wanted = mover->body = ab_pose_shape(to, &pose);
    bool fits = ab_mover_free(mover) && vec_length(vec_sub(mover->body.pose.at, pose.at)) <=
                                            mover->rules->desc->nudge + mover_band(mover);
    abut_status status = first_failure(mover->status, check_vec(mover->body.pose.at));
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = blame(mover->rules, status, "to")};
    }
    if (fits) {
        return (abut_reshape_result){.position = mover->body.pose.at};
    }
    ab_deepest_overlap deepest = ab_find_deepest(&wanted, &mover->solids);
    return (abut_reshape_result){.blocked = true,
                                 .position = pose.at,
                                 .blocker = deepest.found ? mover_name(mover, &deepest.source)
                                                          : (abut_found){0}};
}

abut_reshape_result abut_reshape(const abut_world *world, const abut_shape *from,
                                 const abut_shape *to, abut_pose pose, abut_vec anchor,
                                 const abut_move_desc *desc) {
    ab_rules rules;
    ab_mover mover;
    abut_status status =
        ab_begin_prober(&mover, &rules, desc, world, &(abut_prober){.shape = from, .pose = pose});
    status = from ? status : blame(&rules, ABUT_BAD_ARGUMENT, "from");
    status = status != ABUT_OK ? status : check_new_shape(&rules, to, anchor);
    return status == ABUT_OK ? fit(&mover, to, anchor) : (abut_reshape_result){.status = status};
}

abut_reshape_result abut_reshape_body(abut_world *world, abut_body body, const abut_shape *to,
                                      abut_vec anchor, bool force, const abut_move_desc *desc) {
    ab_rules rules;
    ab_mover mover;
    abut_status status = ab_begin_prober(&mover, &rules, desc, world, &(abut_prober){.body = body});
    status = status != ABUT_OK ? status : check_new_shape(&rules, to, anchor);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    abut_reshape_result result = fit(&mover, to, anchor);
    if (result.status != ABUT_OK || (result.blocked && !force) || rules.desc->dry_run) {
        return result;
    }
    uint32_t index = ab_trunk_of(world, mover.slot);
    abut_hitbox trunk;
    abut_world_get_hitbox(world, body, index, &trunk, NULL);
    trunk.shape = to;
    status = abut_world_set_hitbox(world, body, index, &trunk, rules.desc->error);
    if (status != ABUT_OK) {
        return (abut_reshape_result){.status = status};
    }
    move_body(world, mover.slot, result.position);
    return result;
}
