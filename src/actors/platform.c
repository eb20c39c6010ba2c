// A platform's move. Its riders are carried first, as far as walls let them. Then each body is
// swept against the platform as the platform sees it move, and is pushed by whatever that takes
// from its way.
#include "actors/deflect.h"
#include "actors/push.h"
#include "motion/depenetrate.h"
#include "motion/ground.h"
#include "motion/pixels.h"

// Riders are looked for within this share of a platform's size, which holds the resting band of one
// that is thousands of times larger.
#define RIDER_SHARE 0x1p-8

enum { MOST_RETRIES = 4 };

typedef struct trip {
    ab_actor platform;  // Only its view of the world counts.
    ab_pending pending; // The platform is the first entry, and stays at its start until the end.
    abut_vec delta;
    uint32_t deck; // The entry whose riders are being looked for.
} trip;

static abut_vec start_of_entry(const trip *move, const ab_moved_body *entry) {
    return move->platform.query.world->bodies.poses[entry->slot].at;
}

// A body and one other, both where they began.
static void begin_pair(ab_actor *actor, const trip *move, uint32_t slot, uint32_t other) {
    ab_actor_begin_body(actor, move->platform.stage, slot, NULL);
    actor->only = other;
    actor->scene.map = NULL;
}

static bool overlaps(ab_actor *actor, abut_vec at) {
    ab_posed body = scene_posed(&actor->scene, at);
    ab_scene_solids view = ab_solids_of_scene(&actor->scene);
    return ab_solids_overlap(&body, &view.solids).hit;
}

static bool gather_body(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    trip *move = context;
    const abut_world *world = move->platform.query.world;
    const ab_settings *settings = move->platform.scene.settings;
    ab_moved_body *known = pending_find(&move->pending, slot);
    if (slot == move->platform.slot || (world->bodies.traits[slot] & TRAIT_STATIC) ||
        (known && known->rides) || index != collider_of(world, slot) ||
        !shape_has_area(shape_of(world, hitbox)) ||
        !ab_query_sees(&move->platform.query, slot, hitbox, index)) {
        return true;
    }
    ab_actor actor;
    begin_pair(&actor, move, slot, move->pending.entries[move->deck].slot);
    bool inside = overlaps(&actor, actor.at);
    bool rides = settings->has_up && !inside && ground_under(&actor.scene, actor.at).touch;
    bool in_the_way = move->deck == 0 && !rides &&
                      (inside || ab_sweep_scene(&actor.scene, actor.at, vec_neg(move->delta)) <= 1);
    ab_moved_body *entry = rides || in_the_way ? pending_enter(&move->pending, world, slot) : NULL;
    if (entry) {
        entry->rides = rides;
        entry->carrier = (uint8_t)move->deck;
    }
    return !move->pending.overflowed;
}

// The rider in front is carried first, so that no other has to push it.
static bool is_ahead(const trip *move, const ab_moved_body *a, const ab_moved_body *b) {
    abut_vec side = move->platform.scene.settings->side;
    double lead = vec_dot(vec_sub(a->at, b->at), side) * vec_dot(move->delta, side);
    return lead != 0 ? lead > 0 : a->slot < b->slot;
}

static void sort_finds(trip *move, uint32_t first) {
    ab_moved_body *entries = move->pending.entries;
    for (uint32_t i = first; i < move->pending.count; i++) {
        ab_moved_body next = entries[i];
        uint32_t at = i;
        for (; at > first && is_ahead(move, &next, &entries[at - 1]); at--) {
            entries[at] = entries[at - 1];
        }
        entries[at] = next;
    }
}

static bool slot_before(const void *a, const void *b) {
    return ((const ab_moved_body *)a)->slot < ((const ab_moved_body *)b)->slot;
}

// Each deck's finds are sorted, so that no result depends on the broad phase.
static void gather(trip *move) {
    const abut_world *world = move->platform.query.world;
    ab_pending *pending = &move->pending;
    for (move->deck = 0; move->deck < pending->count && !pending->overflowed; move->deck++) {
        const ab_moved_body *deck = &pending->entries[move->deck];
        if (move->deck > 0 && !deck->rides) {
            continue;
        }
        abut_bounds bounds = bounds_padded(world->bodies.bounds[deck->slot]);
        double margin =
            RIDER_SHARE * bounds_size(bounds) + move->platform.scene.settings->desc->pixel;
        ab_reach reach = {move->deck == 0 ? move->delta : vec(0, 0), 1, margin};
        uint32_t first = pending->count;
        if (bounds.min.x <= bounds.max.x) {
            ab_search_hitboxes(world, &(ab_region){bounds, &reach}, gather_body, move);
        }
        heap_sort(pending->entries + first, pending->count - first, sizeof *deck, slot_before);
        sort_finds(move, first);
    }
}

// Up before across, and across before down, so that a rider clears what its platform does.
static void carry(trip *move, const ab_moved_body *rider) {
    const ab_settings *settings = move->platform.scene.settings;
    const ab_moved_body *carrier = &move->pending.entries[rider->carrier];
    abut_vec way =
        rider->carrier == 0 ? move->delta : vec_sub(carrier->at, start_of_entry(move, carrier));
    way = vec_sub(way, vec_sub(rider->at, start_of_entry(move, rider)));
    double rise = vec_dot(way, settings->up);
    const abut_vec legs[] = {upright(settings, 0, greater(rise, 0)),
                             upright(settings, vec_dot(way, settings->side), 0),
                             upright(settings, 0, lesser(rise, 0))};
    for (size_t i = 0; i < 3; i++) {
        ab_push(&move->platform, rider->slot, legs[i], (ab_push_scope){.riders = true});
    }
}

// A stack rises from its top, so that no rider has to lift the rest.
static void raise_riders(trip *move) {
    const ab_settings *settings = move->platform.scene.settings;
    double rise = vec_dot(move->delta, settings->up);
    for (uint32_t i = move->pending.count; rise > 0 && --i > 0;) {
        const ab_moved_body *rider = &move->pending.entries[i];
        double risen = vec_dot(vec_sub(rider->at, start_of_entry(move, rider)), settings->up);
        if (rider->rides && risen < rise) {
            ab_push(&move->platform, rider->slot, upright(settings, 0, rise - risen),
                    (ab_push_scope){.riders = true});
        }
    }
}

// Whether the platform is in a body at the end, or with `on_its_way` has been in that place at all.
static bool runs_into(trip *move, const ab_moved_body *entry, bool on_its_way) {
    ab_actor actor;
    begin_pair(&actor, move, entry->slot, move->platform.slot);
    return overlaps(&actor, vec_sub(entry->at, move->delta)) ||
           (on_its_way && (overlaps(&actor, entry->at) ||
                           ab_sweep_scene(&actor.scene, entry->at, vec_neg(move->delta)) <= 1));
}

// How far the platform's move takes a body out of its way. `one_way` says if its face was.
static AB_NOINLINE abut_vec needed_push(trip *move, ab_moved_body *entry, bool *one_way,
                                        double *band) {
    ab_actor actor;
    begin_pair(&actor, move, entry->slot, move->platform.slot);
    if (!shape_has_area(actor.scene.shape)) {
        return vec(0, 0);
    }
    entry->crushed = false;
    if (overlaps(&actor, actor.at)) {
        // Of a body that the platform is in already, only the end counts.
        actor.at = vec_sub(entry->at, move->delta);
        abut_verdict stuck = ab_push_out(&actor.scene, &actor.at);
        move->pending.status = first_failure(move->pending.status, stuck.status);
        entry->crushed = stuck.hit;
    } else {
        *one_way = ab_deflect(&actor, vec_sub(vec_sub(entry->at, actor.at), move->delta));
    }
    abut_vec need = vec_sub(vec_add(actor.at, move->delta), entry->at);
    double noise =
        4 * rounding_error(actor.scene.magnitude + vec_largest(move->delta), actor.scene.size);
    *band = actor.scene.band;
    return ab_whole_push(&actor.scene,
                         vec(fabs(need.x) > noise ? need.x : 0, fabs(need.y) > noise ? need.y : 0));
}

static void push(trip *move, ab_moved_body *entry) {
    bool one_way = false;
    double band = 0;
    abut_vec need = needed_push(move, entry, &one_way, &band);
    if (!vec_is_zero(need)) {
        double short_by =
            ab_push(&move->platform, entry->slot, need, (ab_push_scope){UINT32_MAX, true});
        entry->crushed = short_by > band && !one_way && runs_into(move, entry, true);
    }
}

// Those that came later may have made room for a body or pushed it back, and a wall may have turned
// it into the platform's way. Returns whether any of them moved.
static bool push_again(trip *move) {
    bool moved = false;
    for (uint32_t i = 1; i < move->pending.count && !move->pending.overflowed; i++) {
        ab_moved_body *entry = &move->pending.entries[i];
        abut_vec before = entry->at;
        if (entry->crushed || runs_into(move, entry, false)) {
            push(move, entry);
        }
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

// With the platform at its end, a body may be in it by a rounding. One that has no whole pixel
// left to go to is crushed.
static AB_NOINLINE void settle(trip *move, ab_moved_body *entry) {
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    ab_actor_begin_body(&actor, move->platform.stage, entry->slot, &move->pending);
    if (!shape_has_area(scene->shape)) {
        return;
    }
    abut_vec nudge = {0};
    double pixel = scene->settings->desc->pixel;
    ab_posed body = scene_posed(scene, actor.at);
    ab_scene_solids view = ab_solids_of_scene(scene);
    bool fits = !entry->crushed &&
                ab_settle(&body, &view.solids, greater(4 * scene->band, pixel / 2), &nudge);
    if (fits) {
        // Nothing else lifts a body out of a one-way face, so roundings would add up until it fell
        // through.
        const ab_touches *touches = touches_at(scene, vec_add(actor.at, nudge));
        actor.at = touches->count > 0 && touches->items->one_way
                       ? touch_start(touches->items, touches->at)
                       : touches->at;
        fits = pixel == 0 || ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    if (!fits && pixel > 0) {
        actor.skip = move->platform.slot;
        scene_forget(scene);
        ab_round_to_pixel(scene, &actor.at, actor.at);
    }
    entry->at = actor.at;
    entry->crushed = !fits && runs_into(move, entry, entry->crushed);
}

static void move_all(trip *move) {
    ab_pending *pending = &move->pending;
    gather(move);
    raise_riders(move);
    for (uint32_t i = 1; i < pending->count && !pending->overflowed; i++) {
        if (pending->entries[i].rides) {
            carry(move, &pending->entries[i]);
        }
    }
    for (uint32_t i = 1; i < pending->count && !pending->overflowed; i++) {
        push(move, &pending->entries[i]);
    }
    for (int i = 0; i < MOST_RETRIES && push_again(move); i++) {
    }
    pending->entries[0].at = vec_add(pending->entries[0].at, move->delta);
    for (uint32_t i = 1; i < pending->count && !pending->overflowed; i++) {
        settle(move, &pending->entries[i]);
    }
}

static void list_passengers(trip *move, abut_passenger *passengers, size_t capacity,
                            abut_platform_result *result) {
    const ab_bodies *bodies = &move->platform.query.world->bodies;
    ab_moved_body *entries = move->pending.entries + 1;
    heap_sort(entries, move->pending.count - 1, sizeof *entries, slot_before);
    for (const ab_moved_body *entry = entries; entry < entries + move->pending.count - 1; entry++) {
        abut_vec moved = vec_sub(entry->at, start_of_entry(move, entry));
        if (!entry->rides && !entry->crushed && vec_is_zero(moved)) {
            continue;
        }
        result->crushed += entry->crushed;
        if (result->count == capacity) {
            result->dropped++;
            continue;
        }
        passengers[result->count++] = (abut_passenger){.body = body_in(bodies, entry->slot),
                                                       .user = bodies->users[entry->slot],
                                                       .position = entry->at,
                                                       .moved = moved,
                                                       .rides = entry->rides,
                                                       .crushed = entry->crushed};
    }
}

static abut_status outcome_of(const trip *move) {
    const ab_settings *settings = move->platform.scene.settings;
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
                                               : blame(settings, ABUT_OUT_OF_RANGE, "delta");
}

abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                        abut_passenger *passengers, size_t capacity,
                                        const abut_move_desc *desc) {
    ab_stage stage;
    const ab_settings *settings = &stage.settings;
    abut_status status = stage_begin(&stage, world, desc);
    status = status != ABUT_OK ? status : ab_check_body(world, body, settings->desc->error);
    status = status != ABUT_OK ? status : blame(settings, check_vec(delta), "delta");
    if (status == ABUT_OK && capacity > 0 && !passengers) {
        status = blame(settings, ABUT_BAD_ARGUMENT, "passengers");
    }
    if (status == ABUT_OK && settings->desc->skip_bodies) {
        status = ab_fail(settings->desc->error, ABUT_BAD_ARGUMENT,
                         "skip_bodies: a platform meets nothing else; use abut_world_set_pose");
    }
    if (status != ABUT_OK) {
        return (abut_platform_result){.status = status};
    }
    trip move;
    uint32_t slot = body_slot(body);
    pending_begin(&move.pending);
    pending_enter(&move.pending, world, slot)->busy = true;
    ab_actor_begin_body(&move.platform, &stage, slot, &move.pending);
    move.platform.skip = slot;
    // Each of its hitboxes has a filter of its own, which is heeded pair by pair.
    move.platform.options.filter.ignore = settings->desc->ignore | settings->desc->cross;
    abut_vec start = move.platform.at, wanted = vec_add(delta, settings->desc->remainder);
    move.delta =
        settings->desc->pixel > 0 ? ab_whole_pixels(start, wanted, settings->desc->pixel) : delta;
    move_all(&move);
    abut_platform_result result = {.status = outcome_of(&move), .position = start};
    if (result.status != ABUT_OK) {
        return result;
    }
    result.position = move.pending.entries[0].at;
    result.remainder = vec_sub(wanted, move.delta);
    list_passengers(&move, passengers, capacity, &result);
    if (!settings->desc->dry_run) {
        pending_commit(&move.pending, world);
    }
    return result;
}
