// Turning a body about its position until it meets a solid. The turn is swept by conservative
// advancement: see narrow/convex/turning_impact.h.
#include "actors/actor.h"
#include "narrow/union/overlap.h"
#include "narrow/union/turning_sweep.h"

// Rounding can leave the end of a turn inside a solid. The turn is then backed off by this many
// radians, and by four times more at each further try, until the body is free.
#define FIRST_BACK_OFF_ANGLE 0x1p-44

// A shape that can make one full turn can make any number, so no more than that is swept.
#define MAX_SWEPT_TURN (4 * AB_QUARTER_TURN)

static abut_pose pose_turned_in_place(const abut_pose *from, double angle) {
    abut_vec turn = angle == 0 ? from->turn : vec_unit(vec_turned(pose_turn(from), turn_of(angle)));
    return (abut_pose){from->at, turn, from->mirror};
}

static abut_turn_result turn_until_blocked(ab_actor *actor, double angle) {
    const abut_shape *shape = actor->scene.shape;
    ab_posed body = scene_posed(&actor->scene, actor->at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    ab_travel travel = {.angle = clamp(angle, -MAX_SWEPT_TURN, MAX_SWEPT_TURN)};
    ab_solids_hit first = ab_solids_sweep_turning(&body, &travel, &view.solids);
    abut_turn_result result = {.status = first.status, .blocked = first.hit, .angle = angle};
    if (first.hit) {
        result.angle = travel.angle * first.impact.t + 0; // Adding 0 turns -0 into 0.
        result.normal = first.impact.normal;
        result.point = first.point;
        result.found = identify_source(actor, &first.source);
    }
    // A body may start in a shallow overlap with a movable body, which the sweep has kept from
    // growing. In that case the end of the turn is checked only against solids that cannot move.
    view.fixed_only = ab_solids_overlap(&body, &view.solids).hit;
    double back_off = FIRST_BACK_OFF_ANGLE;
    for (;;) {
        result.pose = pose_turned_in_place(&body.pose, result.angle);
        ab_posed turned = ab_pose_shape(shape, &result.pose);
        if (result.angle == 0 || !ab_solids_overlap(&turned, &view.solids).hit) {
            return result;
        }
        result.angle = fabs(result.angle) > back_off ? result.angle - copysign(back_off, angle) : 0;
        back_off *= 4;
    }
}

abut_turn_result abut_turn_body(abut_world *world, abut_body body, double angle,
                                const abut_move_desc *desc) {
    ab_call_context call;
    ab_actor actor;
    abut_status status =
        ab_actor_check_and_begin(&actor, &call, desc, world, &(abut_prober){.body = body});
    status = status != ABUT_OK ? status : blame(&call.settings, check_number(angle), "angle");
    if (status != ABUT_OK) {
        return (abut_turn_result){.status = status};
    }
    actor.scene.drops_all = call.settings.desc->drop == ABUT_DROP_ALL;
    abut_verdict stuck = ab_depenetrate_actor(&actor);
    abut_turn_result result =
        stuck.hit ? (abut_turn_result){.stuck = true, .pose = world->bodies.poses[actor.slot]}
                  : turn_until_blocked(&actor, angle);
    status = first_failure(first_failure(stuck.status, result.status), check_pose(&result.pose));
    if (status != ABUT_OK) {
        return (abut_turn_result){.status = blame(&call.settings, status, "turn")};
    }
    if (!call.settings.desc->dry_run) {
        ab_set_body_pose(world, actor.slot, &result.pose);
    }
    return result;
}
