// Feeling for a wall or a ledge.
#include "mover/ground.h"
#include "mover/sidestep.h"

static abut_probe_result nothing(const ab_mover *mover) {
    return (abut_probe_result){.status = blame(mover->rules, mover->status, "probe")};
}

// Moves the body up to a wall. One that the reach only just touches counts.
static ab_strike reach_wall(ab_mover *mover, abut_vec reach) {
    if (is_standstill(reach) || !ab_mover_free(mover)) {
        return (ab_strike){0};
    }
    reach = vec_along(reach, vec_unit(reach), mover_band(mover));
    ab_strike strike = ab_mover_advance(mover, &mover->body, reach);
    strike.hit = strike.hit && !is_ground(mover->rules, strike.impact.normal) &&
                 !is_ceiling(mover->rules, strike.impact.normal);
    return strike;
}

abut_probe_result abut_probe_wall(const abut_world *world, abut_prober from, abut_vec reach,
                                  const abut_move_desc *desc) {
    ab_rules rules;
    ab_mover mover;
    abut_status status = ab_begin_prober(&mover, &rules, desc, world, &from);
    status = status != ABUT_OK ? status : blame(&rules, check_vec(reach), "reach");
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    abut_vec start = mover.body.pose.at;
    ab_strike wall = reach_wall(&mover, reach);
    if (!wall.hit) {
        return nothing(&mover);
    }
    return (abut_probe_result){.hit = true,
                               .distance = vec_length(vec_sub(mover.body.pose.at, start)),
                               .point = wall.point,
                               .position = mover.body.pose.at,
                               .normal = wall.impact.normal,
                               .found = mover_name(&mover, &wall.source)};
}

abut_probe_result abut_probe_ledge(const abut_world *world, abut_prober from, abut_vec reach,
                                   double height, const abut_move_desc *desc) {
    ab_rules rules;
    ab_mover mover;
    abut_status status = ab_begin_prober(&mover, &rules, desc, world, &from);
    status = status != ABUT_OK ? status : blame(&rules, check_vec(reach), "reach");
    status = status != ABUT_OK ? status : blame(&rules, check_size(height), "height");
    status = status != ABUT_OK ? status : require_up(&rules);
    if (status != ABUT_OK) {
        return (abut_probe_result){.status = status};
    }
    ab_posed start = mover.body;
    ab_strike wall = reach_wall(&mover, reach);
    if (!wall.hit) {
        return nothing(&mover);
    }
    // A round body meets a low corner with its middle already part of the way there.
    double heading = vec_dot(wall.impact.normal, rules.side) < 0 ? 1 : -1;
    abut_interval span = abut_shape_project(mover.body.shape, mover.body.pose, rules.side);
    double edge = vec_dot(wall.point, rules.side), across = edge - (span.min + span.max) / 2;
    across = heading * greater(heading * across, 4 * mover_band(&mover));
    ab_climb climb = ab_try_climb(&mover, &mover.body, &wall, height, across);
    if (!climb.possible || climb.cramped || mover.status != ABUT_OK) {
        return nothing(&mover);
    }
    double top = abut_shape_project(mover.body.shape, climb.raised.pose, rules.up).min;
    abut_vec corner = upright(&rules, edge, top);
    return (abut_probe_result){.hit = true,
                               .distance = vec_length(vec_sub(mover.body.pose.at, start.pose.at)),
                               .height = ab_height_above_feet(&rules, &start, corner),
                               .point = corner,
                               .position = climb.landed.pose.at,
                               .normal = climb.top.impact.normal,
                               .found = mover_name(&mover, &climb.top.source)};
}
