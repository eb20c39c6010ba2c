// Turning a body where it stands, as far as it can.
#include "actors/actor.h"
#include "narrow/convex/turning_impact.h"

// Rounding can leave the end of a turn in a solid. It is then taken back, by ever more.
#define FIRST_RETREAT 0x1p-44

// A shape that gets round once gets round any number of times.
#define FULL_TURN (4 * AB_QUARTER_TURN)

static abut_pose pose_turned(const abut_pose *from, double angle) {
    abut_vec turn = angle == 0 ? from->turn : vec_unit(vec_turned(pose_turn(from), turn_of(angle)));
    return (abut_pose){from->at, turn, from->mirror};
}

static abut_turn_result turn_freely(ab_actor *actor, double angle) {
    const abut_shape *shape = actor->scene.shape;
    ab_posed body = scene_posed(&actor->scene, actor->at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    ab_travel travel = {.angle = clamp(angle, -FULL_TURN, FULL_TURN)};
    ab_strike first = ab_solids_sweep_turning(&body, &travel, &view.solids);
    abut_turn_result result = {.status = first.status, .blocked = first.hit, .angle = angle};
    if (first.hit) {
        result.angle = travel.angle * first.impact.t + 0;
        result.normal = first.impact.normal;
        result.point = first.point;
        result.found = actor_name(actor, &first.source);
    }
    // Bodies that can move forgive a shallow overlap, and the sweep has kept it from growing.
    view.fixed_only = ab_solids_overlap(&body, &view.solids).hit;
    double retreat = FIRST_RETREAT;
    for (;;) {
        result.pose = pose_turned(&body.pose, result.angle);
        ab_posed turned = ab_pose_shape(shape, &result.pose);
        if (result.angle == 0 || !ab_solids_overlap(&turned, &view.solids).hit) {
            return result;
        }
        result.angle = fabs(result.angle) > retreat ? result.angle - copysign(retreat, angle) : 0;
        retreat *= 4;
    }
}

abut_turn_result abut_turn_body(abut_world *world, abut_body body, double angle,
                                const abut_move_desc *desc) {
    ab_stage stage;
    ab_actor actor;
    abut_status status = ab_begin_prober(&actor, &stage, desc, world, &(abut_prober){.body = body});
    status = status != ABUT_OK ? status : blame(&stage.settings, check_number(angle), "angle");
    if (status != ABUT_OK) {
        return (abut_turn_result){.status = status};
    }
    actor.scene.drops_all = stage.settings.desc->drop == ABUT_DROP_ALL;
    abut_verdict stuck = ab_free_actor(&actor);
    abut_turn_result result =
        stuck.hit ? (abut_turn_result){.stuck = true, .pose = world->bodies.poses[actor.slot]}
                  : turn_freely(&actor, angle);
    status = first_failure(first_failure(stuck.status, result.status), check_pose(&result.pose));
    if (status != ABUT_OK) {
        return (abut_turn_result){.status = blame(&stage.settings, status, "turn")};
    }
    if (!stage.settings.desc->dry_run) {
        ab_pose_body(world, actor.slot, &result.pose);
    }
    return result;
}
