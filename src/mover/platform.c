// A platform's move. Its riders are carried first, as far as walls let them. Then each body is
// swept against the platform as the platform sees it move, and is pushed by whatever that takes
// from its way.
#include "mover/glide.h"
#include "mover/pixels.h"
#include "mover/shove.h"
#include "mover/touches.h"

// Riders are looked for within this share of a platform's size, which holds the resting band of one
// that is thousands of times larger.
#define RIDER_SHARE 0x1p-8

enum { MOST_RETRIES = 4 };

typedef struct trip {
    ab_mover platform; // Only its view of the world counts.
    ab_ledger ledger;  // The platform is the first entry, and stays at its start until the end.
    abut_vec delta;
    uint32_t deck; // The entry whose riders are being looked for.
} trip;

static abut_vec start_of_entry(const trip *move, const ab_moved_body *entry) {
    return move->platform.query.world->bodies.poses[entry->slot].at;
}

// A body and one other, both where they began.
static void begin_pair(ab_mover *mover, const trip *move, uint32_t slot, uint32_t other) {
    ab_mover_begin_body(mover, move->platform.rules, move->platform.query.world, slot, NULL);
    mover->only = other;
}

static void note_status(trip *move, abut_status status) {
    move->platform.status = first_failure(move->platform.status, status);
}

static bool gather_body(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    trip *move = context;
    const abut_world *world = move->platform.query.world;
    const ab_rules *rules = move->platform.rules;
    ab_moved_body *known = ledger_find(&move->ledger, slot);
    if (slot == move->platform.slot || (world->bodies.traits[slot] & TRAIT_STATIC) ||
        (known && known->rides) || index != ab_trunk_of(world, slot) ||
        !shape_has_area(shape_of(world, hitbox)) ||
        !ab_query_sees(&move->platform.query, slot, hitbox, index)) {
        return true;
    }
    ab_mover mover;
    begin_pair(&mover, move, slot, move->ledger.entries[move->deck].slot);
    ab_touches touches = {0};
    bool inside = ab_solids_overlap(&mover.body, &mover.solids).hit;
    if (rules->has_up && !inside) {
        ab_find_touches(&mover, vec(0, 0), rules->desc->pixel, &touches);
    }
    bool in_the_way = move->deck == 0 && !touches.ground.found &&
                      (inside || ab_mover_advance(&mover, &mover.body, vec_neg(move->delta)).hit);
    ab_moved_body *entry =
        touches.ground.found || in_the_way ? ledger_enter(&move->ledger, world, slot) : NULL;
    if (entry) {
        entry->rides = touches.ground.found;
        entry->carrier = move->deck;
    }
    note_status(move, mover.status);
    return !move->ledger.overflowed;
}

// The rider in front is carried first, so that no other has to push it.
static bool is_ahead(const trip *move, const ab_moved_body *a, const ab_moved_body *b) {
    abut_vec side = move->platform.rules->side;
    double lead = vec_dot(vec_sub(a->at, b->at), side) * vec_dot(move->delta, side);
    return lead != 0 ? lead > 0 : a->slot < b->slot;
}

static void sort_finds(trip *move, uint32_t first) {
    ab_moved_body *entries = move->ledger.entries;
    for (uint32_t i = first; i < move->ledger.count; i++) {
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
    ab_ledger *ledger = &move->ledger;
    for (move->deck = 0; move->deck < ledger->count && !ledger->overflowed; move->deck++) {
        const ab_moved_body *deck = &ledger->entries[move->deck];
        if (move->deck > 0 && !deck->rides) {
            continue;
        }
        abut_bounds bounds = bounds_padded(world->bodies.bounds[deck->slot]);
        double margin = RIDER_SHARE * bounds_size(bounds) + move->platform.rules->desc->pixel;
        ab_reach reach = {move->deck == 0 ? move->delta : vec(0, 0), 1, margin};
        uint32_t first = ledger->count;
        if (bounds.min.x <= bounds.max.x) {
            ab_search_hitboxes(world, &(ab_region){bounds, &reach}, gather_body, move);
        }
        heap_sort(ledger->entries + first, ledger->count - first, sizeof *deck, slot_before);
        sort_finds(move, first);
    }
}

// Up before across, and across before down, so that a rider clears what its platform does.
static void carry(trip *move, const ab_moved_body *rider) {
    const ab_rules *rules = move->platform.rules;
    const ab_moved_body *carrier = &move->ledger.entries[rider->carrier];
    abut_vec way =
        rider->carrier == 0 ? move->delta : vec_sub(carrier->at, start_of_entry(move, carrier));
    way = vec_sub(way, vec_sub(rider->at, start_of_entry(move, rider)));
    double rise = vec_dot(way, rules->up);
    const abut_vec legs[] = {upright(rules, 0, greater(rise, 0)),
                             upright(rules, vec_dot(way, rules->side), 0),
                             upright(rules, 0, lesser(rise, 0))};
    for (size_t i = 0; i < 3; i++) {
        ab_shove(&move->platform, rider->slot, legs[i], (ab_shove_scope){.riders = true});
    }
}

// A stack rises from its top, so that no rider has to lift the rest.
static void raise_riders(trip *move) {
    const ab_rules *rules = move->platform.rules;
    double rise = vec_dot(move->delta, rules->up);
    for (uint32_t i = move->ledger.count; rise > 0 && --i > 0;) {
        const ab_moved_body *rider = &move->ledger.entries[i];
        double risen = vec_dot(vec_sub(rider->at, start_of_entry(move, rider)), rules->up);
        if (rider->rides && risen < rise) {
            ab_shove(&move->platform, rider->slot, upright(rules, 0, rise - risen),
                     (ab_shove_scope){.riders = true});
        }
    }
}

// Whether the platform is in a body at the end, or with `on_its_way` has been in that place at all.
static bool runs_into(trip *move, const ab_moved_body *entry, bool on_its_way) {
    ab_mover mover;
    begin_pair(&mover, move, entry->slot, move->platform.slot);
    ab_posed end = posed_at(&mover.body, vec_sub(entry->at, move->delta));
    if (ab_solids_overlap(&end, &mover.solids).hit) {
        return true;
    }
    ab_posed start = posed_at(&mover.body, entry->at);
    return on_its_way && (ab_solids_overlap(&start, &mover.solids).hit ||
                          ab_mover_advance(&mover, &start, vec_neg(move->delta)).hit);
}

static void push(trip *move, ab_moved_body *entry) {
    ab_mover mover;
    begin_pair(&mover, move, entry->slot, move->platform.slot);
    if (!shape_has_area(mover.body.shape)) {
        return;
    }
    abut_vec seen = vec_sub(vec_sub(entry->at, mover.body.pose.at), move->delta);
    bool one_way = false;
    entry->crushed = false;
    if (ab_solids_overlap(&mover.body, &mover.solids).hit) {
        // Of a body that the platform is in already, only the end counts.
        mover.body = posed_at(&mover.body, vec_sub(entry->at, move->delta));
        entry->crushed = !ab_mover_free(&mover);
    } else {
        one_way = ab_glide(&mover, seen).one_way;
    }
    note_status(move, mover.status);
    abut_vec need = vec_sub(vec_add(mover.body.pose.at, move->delta), entry->at);
    double noise = 4 * posed_rounding(&mover.body, vec_largest(move->delta));
    need = vec(fabs(need.x) > noise ? need.x : 0, fabs(need.y) > noise ? need.y : 0);
    need = ab_whole_push(&mover, need);
    if (vec_largest(need) > stop_gap(&mover.body)) {
        double short_by =
            ab_shove(&move->platform, entry->slot, need, (ab_shove_scope){UINT32_MAX, true});
        entry->crushed = short_by > mover_band(&mover) && !one_way && runs_into(move, entry, true);
    }
}

// Those that came later may have made room for a body or pushed it back, and a wall may have turned
// it into the platform's way. Returns whether any of them moved.
static bool push_again(trip *move) {
    bool moved = false;
    for (uint32_t i = 1; i < move->ledger.count && !move->ledger.overflowed; i++) {
        ab_moved_body *entry = &move->ledger.entries[i];
        abut_vec before = entry->at;
        if (entry->crushed || runs_into(move, entry, false)) {
            push(move, entry);
        }
        moved |= !vec_equal(before, entry->at);
    }
    return moved;
}

typedef struct seat_search {
    double band, depth;
    abut_vec normal;
} seat_search;

static bool find_sunken(void *context, const ab_solid *a, const ab_solid *b) {
    seat_search *search = context;
    if (solid_is_one_way(b)) {
        ab_gap gap;
        ab_measure_gap(&a->convex, &b->convex, &gap);
        double depth = gap_depth(&gap, &a->convex, &b->convex);
        if (depth > search->depth && depth <= search->band && solid_stops(b, gap.normal)) {
            search->depth = depth;
            search->normal = gap.normal;
        }
    }
    return true;
}

// Nothing else frees a body from a one-way face, so roundings would add up until it fell through.
static void lift_out_of_planks(ab_mover *mover) {
    seat_search search = {.band = mover_band(mover)};
    ab_search_pairs(&mover->body, &mover->solids, &(ab_reach){0}, find_sunken, &search);
    ab_mover_advance(mover, &mover->body, vec_scale(search.normal, search.depth));
}

// With the platform at its end, a body may be in it by a rounding. One that has no whole pixel
// left to go to is crushed.
static void settle(trip *move, ab_moved_body *entry) {
    const ab_rules *rules = move->platform.rules;
    ab_mover mover;
    ab_mover_begin_body(&mover, rules, move->platform.query.world, entry->slot, &move->ledger);
    if (!shape_has_area(mover.body.shape)) {
        return;
    }
    abut_vec nudge = {0};
    double pixel = rules->desc->pixel;
    bool fits = !entry->crushed && ab_settle(&mover.body, &mover.solids,
                                             greater(4 * mover_band(&mover), pixel / 2), &nudge);
    if (fits) {
        mover.body = posed_at(&mover.body, vec_add(entry->at, nudge));
        lift_out_of_planks(&mover);
        fits = pixel == 0 || ab_round_to_pixel(&mover, pixel);
    }
    if (!fits && pixel > 0) {
        mover.skip = move->platform.slot;
        ab_round_to_pixel(&mover, pixel);
    }
    entry->at = mover.body.pose.at;
    entry->crushed = !fits && runs_into(move, entry, entry->crushed);
    note_status(move, mover.status);
}

static void move_all(trip *move) {
    ab_ledger *ledger = &move->ledger;
    gather(move);
    raise_riders(move);
    for (uint32_t i = 1; i < ledger->count && !ledger->overflowed; i++) {
        if (ledger->entries[i].rides) {
            carry(move, &ledger->entries[i]);
        }
    }
    for (uint32_t i = 1; i < ledger->count && !ledger->overflowed; i++) {
        push(move, &ledger->entries[i]);
    }
    for (int i = 0; i < MOST_RETRIES && push_again(move); i++) {
    }
    ledger->entries[0].at = vec_add(ledger->entries[0].at, move->delta);
    for (uint32_t i = 1; i < ledger->count && !ledger->overflowed; i++) {
        settle(move, &ledger->entries[i]);
    }
}

static void list_passengers(trip *move, abut_passenger *passengers, size_t capacity,
                            abut_platform_result *result) {
    const ab_bodies *bodies = &move->platform.query.world->bodies;
    ab_moved_body *entries = move->ledger.entries + 1;
    heap_sort(entries, move->ledger.count - 1, sizeof *entries, slot_before);
    for (const ab_moved_body *entry = entries; entry < entries + move->ledger.count - 1; entry++) {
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
    const ab_rules *rules = move->platform.rules;
    if (move->ledger.overflowed) {
        return ab_fail(rules->desc->error, ABUT_OVER_LIMIT,
                       "platform: it would carry or push more than %d bodies", ABUT_MAX_PUSHED - 1);
    }
    if (move->ledger.gave_up) {
        return ab_fail(
            rules->desc->error, ABUT_OVER_LIMIT,
            "platform: it would push a row of more than %d bodies, or too tangled a heap",
            ABUT_MAX_PUSH_CHAIN);
    }
    return ledger_is_in_range(&move->ledger) ? blame(rules, move->platform.status, "move")
                                             : blame(rules, ABUT_OUT_OF_RANGE, "delta");
}

abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                        abut_passenger *passengers, size_t capacity,
                                        const abut_move_desc *desc) {
    ab_rules rules;
    abut_status status = ab_read_rules(desc, &rules);
    status = status != ABUT_OK ? status : ab_check_body(world, body, rules.desc->error);
    status = status != ABUT_OK ? status : blame(&rules, check_vec(delta), "delta");
    if (status == ABUT_OK && capacity > 0 && !passengers) {
        status = blame(&rules, ABUT_BAD_ARGUMENT, "passengers");
    }
    if (status == ABUT_OK && rules.desc->skip_bodies) {
        status = ab_fail(rules.desc->error, ABUT_BAD_ARGUMENT,
                         "skip_bodies: a platform meets nothing else; use abut_world_set_pose");
    }
    if (status != ABUT_OK) {
        return (abut_platform_result){.status = status};
    }
    trip move;
    uint32_t slot = body_slot(body);
    ledger_begin(&move.ledger);
    ledger_enter(&move.ledger, world, slot)->busy = true;
    ab_mover_begin_body(&move.platform, &rules, world, slot, &move.ledger);
    move.platform.skip = slot;
    // Each of its hitboxes has a filter of its own, which is heeded pair by pair.
    move.platform.options.filter.ignore = rules.desc->ignore | rules.desc->cross;
    abut_vec start = move.platform.body.pose.at, wanted = vec_add(delta, rules.desc->remainder);
    move.delta = rules.desc->pixel > 0 ? ab_whole_pixels(start, wanted, rules.desc->pixel) : delta;
    move_all(&move);
    abut_platform_result result = {.status = outcome_of(&move), .position = start};
    if (result.status != ABUT_OK) {
        return result;
    }
    result.position = move.ledger.entries[0].at;
    result.remainder = vec_sub(wanted, move.delta);
    list_passengers(&move, passengers, capacity, &result);
    if (!rules.desc->dry_run) {
        ledger_commit(&move.ledger, world);
    }
    return result;
}
