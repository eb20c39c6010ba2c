// A platform's move. One that turns goes in short substeps, and one that does not in a single
// substep. In each, riders are carried first, as far as walls let them. Then all that is still in
// the platform's way is pushed out of it, and last, what stands on those bodies follows them.
#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"
#include "actors/platforms/push_aside.h"
#include "actors/platforms/ride_offsets.h"
#include "actors/platforms/rider_path.h"
#include "actors/platforms/squeeze_or_crush.h"
#include "motion/whole_pixels.h"
#include "narrow/convex/turning_impact.h"

// A substep's chord then strays from its arc by at most 1/8192 of the lever.
#define MOST_TURN_IN_A_SUBSTEP 0x1p-5

typedef struct platform_move {
    ab_stage stage;
    ab_actor platform; // Only its view of the world counts.
    ab_pending pending;
    ab_substep substep;
    abut_pose from, to;
    ab_travel travel;
    uint32_t substep_count;
} platform_move;

static void begin_substep(platform_move *move, uint32_t index) {
    ab_substep *substep = &move->substep;
    bool is_last = index + 1 == move->substep_count;
    substep->from = index == 0 ? move->from : substep->to;
    substep->to = is_last
                      ? move->to
                      : pose_after(&move->from, &move->travel, (index + 1.0) / move->substep_count);
    substep->travel = move->substep_count == 1
                          ? move->travel
                          : (ab_travel){vec_sub(substep->to.at, substep->from.at),
                                        move->travel.angle / move->substep_count};
    substep->turn = turn_of(substep->travel.angle);
    substep->is_first = index == 0;
    substep->has_arrived = false;
    move->pending.pushes = move->pending.rider_count = 0;
    for (uint32_t i = 0; i < move->pending.count; i++) {
        ab_moved_body *entry = &move->pending.entries[i];
        substep->starts[i] = entry->at;
        entry->rides = entry->checked = entry->searched = false;
        entry->pushed = false;
        // Left to itself, a body that is crushed might be pushed out on the platform's far side.
        entry->pinned = entry->crushed;
    }
}

static bool is_still_pinched(platform_move *move, const ab_moved_body *entry) {
    if (carrier_of(&move->stage.world->bodies, entry->slot) != CARRIER_PINCHED) {
        return false;
    }
    ab_actor actor;
    ab_actor_begin_body(&actor, &move->stage, entry->slot, &move->pending);
    return touches_at(&actor.scene, actor.at)->overlaps;
}

// A deck that has turned may be too steep to stand on, and a body in the air may have been caught.
static AB_NOINLINE void end_substep(platform_move *move, bool is_last) {
    FOR_EACH_OTHER(entry, &move->pending) {
        if (entry->crushed) {
            abut_passenger crush;
            bool is_shallow = ab_describe_crush(&move->platform, entry, &crush);
            entry->earlier_crush =
                is_last ? entry->earlier_crush : (float)greater(crush.depth, FLT_MIN);
            entry->carrier = is_shallow ? CARRIER_PINCHED : CARRIER_UNKNOWN;
            continue;
        }
        bool is_loose = entry->pushed && entry->carrier == CARRIER_NONE;
        if (is_seated(&move->pending, entry) && move->travel.angle != 0) {
            ab_actor pair;
            begin_pair_at_end(&pair, &move->platform, entry);
            is_loose = ab_find_footing(&pair.scene, &pair.at, true) &&
                       !ab_find_footing(&pair.scene, &pair.at, false);
        }
        entry->carrier = is_loose ? CARRIER_UNKNOWN : entry->carrier;
        if (is_last && is_still_pinched(move, entry)) {
            entry->carrier = CARRIER_PINCHED;
        }
    }
}

static void make_substep(platform_move *move, uint32_t index) {
    ab_actor *platform = &move->platform;
    ab_pending *pending = &move->pending;
    begin_substep(move, index);
    ab_find_riders(platform, pending->entries, move->substep.travel.delta);
    ab_find_bodies_in_the_way(platform);
    if (pending->overflowed) {
        return;
    }
    move->substep.has_arrived = true;
    pending->entries->at = move->substep.to.at;
    platform->skip = platform->slot;
    FOR_EACH_OTHER(entry, pending) {
        entry->substeps_ridden =
            (uint8_t)(entry->substeps_ridden + (entry->rides && !entry->pinned));
    }
    ab_find_seats(platform);
    ab_carry_riders(platform);
    ab_release_held_riders(platform);
    ab_push_all_aside(platform);
    platform->skip = AB_NO_SLOT;
    ab_follow(platform);
    end_substep(move, index + 1 == move->substep_count);
}

static bool is_passenger(const abut_world *world, const ab_moved_body *entry) {
    return entry->substeps_ridden > 0 || entry->crushed ||
           !vec_equal(entry->at, world->bodies.poses[entry->slot].at);
}

static abut_passenger passenger_of(platform_move *move, const ab_moved_body *entry) {
    const ab_bodies *bodies = &move->stage.world->bodies;
    abut_passenger passenger = {
        .body = body_in(bodies, entry->slot),
        .user = bodies->users[entry->slot],
        .position = entry->at,
        .moved = vec_sub(entry->at, bodies->poses[entry->slot].at),
        .rides = entry->substeps_ridden > 0,
        .crushed = entry->crushed,
        .angle = move->travel.angle * ((double)entry->substeps_ridden / move->substep_count) + 0};
    if (passenger.crushed) {
        ab_describe_crush(&move->platform, entry, &passenger);
    }
    return passenger;
}

static bool passenger_before(const void *a, const void *b) {
    return body_slot(((const abut_passenger *)a)->body) <
           body_slot(((const abut_passenger *)b)->body);
}

static AB_NOINLINE void list_passengers(platform_move *move, abut_passenger *passengers,
                                        size_t capacity, abut_platform_result *result) {
    ab_shortlist list = shortlist_in(passengers, capacity, ABUT_OK);
    FOR_EACH_OTHER(entry, &move->pending) {
        if (is_passenger(move->stage.world, entry)) {
            abut_passenger passenger = passenger_of(move, entry);
            result->crushed += passenger.crushed;
            shortlist_offer(&list, &passenger, sizeof passenger, passenger_before);
        }
    }
    abut_listed listed = shortlist_finish(&list, sizeof *passengers, passenger_before);
    result->count = (uint32_t)listed.count;
    result->dropped = (uint32_t)listed.dropped;
}

static abut_status outcome_of(const platform_move *move, const char *way) {
    const ab_settings *settings = &move->stage.settings;
    if (move->pending.overflowed) {
        return ab_fail(settings->desc->error, ABUT_OVER_LIMIT,
                       "platform: it would carry or push more than %d bodies", ABUT_MAX_PUSHED - 1);
    }
    if (move->pending.gave_up) {
        return ab_fail(
            settings->desc->error, ABUT_OVER_LIMIT,
            "platform: it would push a row of more than %d bodies, or too tangled a heap",
            ABUT_MAX_PUSH_CHAIN);
    }
    return pending_is_in_range(&move->pending) ? blame(settings, move->pending.status, "move")
                                               : blame(settings, ABUT_OUT_OF_RANGE, way);
}

static abut_status begin_move(platform_move *move, const abut_world *world, abut_body body,
                              const abut_passenger *passengers, size_t capacity,
                              const abut_move_desc *desc) {
    const ab_settings *settings = &move->stage.settings;
    abut_status status = stage_begin(&move->stage, world, desc);
    status = status != ABUT_OK ? status : ab_check_body(world, body, settings->desc->error);
    if (status != ABUT_OK) {
        return status;
    }
    if (capacity > 0 && !passengers) {
        return blame(settings, ABUT_BAD_ARGUMENT, "passengers");
    }
    if (settings->desc->skip_bodies) {
        return ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT,
                       "skip_bodies: a platform meets nothing else; use abut_world_set_pose");
    }
    uint32_t slot = move->stage.mover = body_slot(body);
    move->from = move->to = world->bodies.poses[slot];
    pending_begin_with(&move->pending, world, slot);
    move->pending.substep = &move->substep;
    ab_actor_begin_body(&move->platform, &move->stage, slot, &move->pending);
    // Each of its hitboxes has a filter of its own, which is heeded pair by pair.
    move->platform.options.filter.ignore = settings->desc->ignore | settings->desc->cross;
    return ABUT_OK;
}

// `way` names the argument that said where to go.
static abut_platform_result make_move(platform_move *move, abut_world *world,
                                      abut_passenger *passengers, size_t capacity,
                                      const char *way) {
    const ab_pending *pending = &move->pending;
    move->substep_count =
        (uint32_t)greater(ceil(fabs(move->travel.angle) / MOST_TURN_IN_A_SUBSTEP), 1);
    for (uint32_t i = 0; i < move->substep_count && !pending->overflowed && !pending->gave_up;
         i++) {
        make_substep(move, i);
    }
    abut_platform_result result = {.status = outcome_of(move, way), .position = move->from.at};
    if (result.status != ABUT_OK) {
        return result;
    }
    result.position = move->to.at;
    list_passengers(move, passengers, capacity, &result);
    if (!move->stage.settings.desc->dry_run) {
        ab_drop_offsets(&world->bodies, move->platform.slot);
        ab_commit_passengers(&move->platform, world);
        ab_pose_body(world, move->platform.slot, &move->to);
    }
    return result;
}

abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                        abut_passenger *passengers, size_t capacity,
                                        const abut_move_desc *desc) {
    platform_move move;
    abut_status status = begin_move(&move, world, body, passengers, capacity, desc);
    status = status != ABUT_OK ? status : blame(&move.stage.settings, check_vec(delta), "delta");
    if (status != ABUT_OK) {
        return (abut_platform_result){.status = status};
    }
    desc = move.stage.settings.desc;
    abut_vec wanted = vec_add(delta, desc->remainder);
    delta = desc->pixel > 0 ? ab_whole_pixels(move.from.at, wanted, desc->pixel) : delta;
    move.travel = (ab_travel){delta, 0};
    move.to.at = vec_add(move.from.at, delta);
    abut_platform_result result = make_move(&move, world, passengers, capacity, "delta");
    result.remainder = result.status == ABUT_OK ? vec_sub(wanted, delta) : vec(0, 0);
    return result;
}

abut_platform_result abut_move_platform_to(abut_world *world, abut_body body, abut_pose pose,
                                           abut_passenger *passengers, size_t capacity,
                                           const abut_move_desc *desc) {
    platform_move move;
    const ab_settings *settings = &move.stage.settings;
    abut_status status = begin_move(&move, world, body, passengers, capacity, desc);
    status = status != ABUT_OK ? status : blame(settings, check_pose(&pose), "pose");
    if (status == ABUT_OK && check_destination(&move.from, &pose) != ABUT_OK) {
        status = ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT,
                         "pose: a platform cannot be swept into its mirror image");
    }
    if (status != ABUT_OK) {
        return (abut_platform_result){.status = status};
    }
    move.to = pose;
    move.to.at =
        settings->desc->pixel > 0 ? ab_nearest_pixel(pose.at, settings->desc->pixel) : pose.at;
    move.travel = travel_between(&move.from, &move.to);
    return make_move(&move, world, passengers, capacity, "pose");
}
