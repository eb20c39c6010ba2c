// Moving a platform: abut_move_platform() and abut_move_platform_to(). A platform is kinematic:
// nothing stops it, and other bodies are carried, pushed or crushed.
//
//            [ B ]             A rides the platform directly, and the platform is its "carrier".
//            [ A ]             B rides A. Together they are a "stack".
//     ===== platform ====> [ C ]    C is in the way, and is pushed.
//
// A move that turns is divided into short substeps, and any other is a single substep. In each:
//   1. Find the riders (find_riders.h) and the bodies in the way (intrusion.h).
//   2. Carry the riders, as far as walls let them (rider_path.h, carry_riders.h).
//   3. Let other platforms' riders that were held back finish their ride (ride_offsets.h).
//   4. Push whatever is still in the way out of it, or else crush it (clear_path.h).
//   5. Move the riders of the pushed bodies with those bodies (carry_riders.h).
//
// A "passenger" is any body that the platform has carried, pushed or crushed.
#include "actors/platforms/carry_riders.h"
#include "actors/platforms/clear_path.h"
#include "actors/platforms/find_riders.h"
#include "actors/platforms/intrusion.h"
#include "actors/platforms/ride_offsets.h"
#include "actors/platforms/rider_path.h"
#include "actors/platforms/squeeze_or_crush.h"
#include "motion/whole_pixels.h"
#include "narrow/convex/turning_impact.h"

// In radians. A substep moves each point along the chord of its arc. At this angle the chord is at
// most 1/8192 of the point's distance from the pivot away from the arc.
#define MAX_SUBSTEP_ANGLE 0x1p-5

typedef struct platform_move {
    ab_call_context call;
    ab_actor platform; // Never swept. It gives other code the filters and the pending list.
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
    move->pending.push_count = move->pending.rider_count = 0;
    for (uint32_t i = 0; i < move->pending.count; i++) {
        ab_pending_body *entry = &move->pending.entries[i];
        substep->starts[i] = entry->at;
        entry->rides = entry->carrier_checked = entry->riders_searched = false;
        entry->pushed = false;
        // A crushed body stays where it is. Otherwise it might be pushed out on the platform's far
        // side.
        entry->pinned = entry->crushed;
    }
}

// Whether a body that an earlier call crushed slightly still overlaps something.
static bool is_still_in_shallow_crush(platform_move *move, const ab_pending_body *entry) {
    if (carrier_of(&move->call.world->bodies, entry->slot) != CARRIER_SHALLOW_CRUSH) {
        return false;
    }
    ab_actor actor;
    ab_actor_begin_body(&actor, &move->call, entry->slot, &move->pending);
    return contacts_at(&actor.scene, actor.at)->overlaps;
}

// Records the depth of each crush, and forgets the carriers that may have changed, so that they are
// looked for again.
static AB_NOINLINE void end_substep(platform_move *move, bool is_last) {
    FOR_EACH_OTHER_ENTRY(entry, &move->pending) {
        if (entry->crushed) {
            abut_passenger crush;
            bool is_shallow = ab_describe_crush(&move->platform, entry, &crush);
            // Zero means "not crushed", so the stored depth is at least FLT_MIN.
            entry->earlier_crush_depth =
                is_last ? entry->earlier_crush_depth : (float)greater(crush.depth, FLT_MIN);
            entry->carrier = is_shallow ? CARRIER_SHALLOW_CRUSH : CARRIER_UNKNOWN;
            continue;
        }
        // A body that was pushed in mid-air may have landed on the platform.
        bool forgets_carrier = entry->pushed && entry->carrier == CARRIER_NONE;
        if (rides_platform_directly(&move->pending, entry) && move->travel.angle != 0) {
            // The turn may have made the surface under a rider too steep to stand on.
            ab_actor pair;
            begin_pair_at_substep_end(&pair, &move->platform, entry);
            forgets_carrier = ab_find_rider_ground(&pair.scene, &pair.at, true) &&
                              !ab_find_rider_ground(&pair.scene, &pair.at, false);
        }
        entry->carrier = forgets_carrier ? CARRIER_UNKNOWN : entry->carrier;
        if (is_last && is_still_in_shallow_crush(move, entry)) {
            entry->carrier = CARRIER_SHALLOW_CRUSH;
        }
    }
}

static void run_substep(platform_move *move, uint32_t index) {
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
    // Bodies that are carried or pushed do not collide with the platform, which is already at its
    // end pose and may overlap them.
    platform->skipped_slot = platform->slot;
    FOR_EACH_OTHER_ENTRY(entry, pending) {
        entry->substeps_ridden =
            (uint8_t)(entry->substeps_ridden + (entry->rides && !entry->pinned));
    }
    ab_cache_ride_deltas(platform);
    ab_carry_riders(platform);
    ab_release_held_riders(platform);
    ab_clear_platform_path(platform);
    platform->skipped_slot = AB_NO_SLOT;
    ab_follow_ground_and_carriers(platform);
    end_substep(move, index + 1 == move->substep_count);
}

static bool is_passenger(const abut_world *world, const ab_pending_body *entry) {
    return entry->substeps_ridden > 0 || entry->crushed ||
           !vec_equal(entry->at, world->bodies.poses[entry->slot].at);
}

static abut_passenger passenger_of(platform_move *move, const ab_pending_body *entry) {
    const ab_bodies *bodies = &move->call.world->bodies;
    // Adding 0 to the angle turns a negative zero into zero.
    abut_passenger passenger = {
        .body = body_handle_in(bodies, entry->slot),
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
    ab_shortlist list = shortlist_begin(passengers, capacity, ABUT_OK);
    FOR_EACH_OTHER_ENTRY(entry, &move->pending) {
        if (is_passenger(move->call.world, entry)) {
            abut_passenger passenger = passenger_of(move, entry);
            result->crushed += passenger.crushed;
            shortlist_add(&list, &passenger, sizeof passenger, passenger_before);
        }
    }
    abut_listed listed = shortlist_finish(&list, sizeof *passengers, passenger_before);
    result->count = (uint32_t)listed.count;
    result->dropped = (uint32_t)listed.dropped;
}

// `argument_name` is the argument that gave the destination, for the error message.
static abut_status platform_move_status(const platform_move *move, const char *argument_name) {
    const ab_settings *settings = &move->call.settings;
    if (move->pending.overflowed) {
        return ab_fail(settings->desc->error, ABUT_OVER_LIMIT,
                       "platform: it would carry or push more than %d bodies", ABUT_MAX_PUSHED - 1);
    }
    if (move->pending.hit_push_limit) {
        return ab_fail(
            settings->desc->error, ABUT_OVER_LIMIT,
            "platform: it would push a row of more than %d bodies, or too tangled a heap",
            ABUT_MAX_PUSH_CHAIN);
    }
    return pending_is_in_range(&move->pending) ? blame(settings, move->pending.status, "move")
                                               : blame(settings, ABUT_OUT_OF_RANGE, argument_name);
}

static abut_status begin_platform_move(platform_move *move, const abut_world *world, abut_body body,
                                       const abut_passenger *passengers, size_t capacity,
                                       const abut_move_desc *desc) {
    const ab_settings *settings = &move->call.settings;
    abut_status status = begin_call_context(&move->call, world, desc);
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
    uint32_t slot = move->call.mover_slot = body_slot(body);
    move->from = move->to = world->bodies.poses[slot];
    pending_begin_with(&move->pending, world, slot);
    move->pending.substep = &move->substep;
    ab_actor_begin_body(&move->platform, &move->call, slot, &move->pending);
    // Leave out the primary hitbox's filter. Each of the platform's hitboxes has its own, which is
    // applied when a body is tested against that hitbox.
    move->platform.options.filter.ignore = settings->desc->ignore | settings->desc->cross;
    return ABUT_OK;
}

// Runs the substeps, lists the passengers and writes the result to the world.
static abut_platform_result run_platform_move(platform_move *move, abut_world *world,
                                              abut_passenger *passengers, size_t capacity,
                                              const char *argument_name) {
    const ab_pending *pending = &move->pending;
    move->substep_count = (uint32_t)greater(ceil(fabs(move->travel.angle) / MAX_SUBSTEP_ANGLE), 1);
    for (uint32_t i = 0;
         i < move->substep_count && !pending->overflowed && !pending->hit_push_limit; i++) {
        run_substep(move, i);
    }
    abut_platform_result result = {.status = platform_move_status(move, argument_name),
                                   .position = move->from.at};
    if (result.status != ABUT_OK) {
        return result;
    }
    result.position = move->to.at;
    list_passengers(move, passengers, capacity, &result);
    if (!move->call.settings.desc->dry_run) {
        ab_drop_ride_offsets(&world->bodies, move->platform.slot);
        ab_commit_passengers(&move->platform, world);
        ab_set_body_pose(world, move->platform.slot, &move->to);
    }
    return result;
}

abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                        abut_passenger *passengers, size_t capacity,
                                        const abut_move_desc *desc) {
    platform_move move;
    abut_status status = begin_platform_move(&move, world, body, passengers, capacity, desc);
    status = status != ABUT_OK ? status : blame(&move.call.settings, check_vec(delta), "delta");
    if (status != ABUT_OK) {
        return (abut_platform_result){.status = status};
    }
    desc = move.call.settings.desc;
    abut_vec wanted = vec_add(delta, desc->remainder);
    delta = desc->pixel > 0 ? ab_whole_pixels(move.from.at, wanted, desc->pixel) : delta;
    move.travel = (ab_travel){delta, 0};
    move.to.at = vec_add(move.from.at, delta);
    abut_platform_result result = run_platform_move(&move, world, passengers, capacity, "delta");
    result.remainder = result.status == ABUT_OK ? vec_sub(wanted, delta) : vec(0, 0);
    return result;
}

abut_platform_result abut_move_platform_to(abut_world *world, abut_body body, abut_pose pose,
                                           abut_passenger *passengers, size_t capacity,
                                           const abut_move_desc *desc) {
    platform_move move;
    const ab_settings *settings = &move.call.settings;
    abut_status status = begin_platform_move(&move, world, body, passengers, capacity, desc);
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
    return run_platform_move(&move, world, passengers, capacity, "pose");
}
