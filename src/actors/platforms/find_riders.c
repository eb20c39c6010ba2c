#include "actors/platforms/find_riders.h"

#include "motion/ground.h"

// Riders are looked for within this share of a deck's size, which holds the resting band of one
// that is thousands of times larger.
#define RIDER_SHARE 0x1p-8

const ab_touch *ab_find_footing(ab_scene *scene, abut_vec *at, bool any_slope) {
    const ab_settings *settings = scene->settings;
    if (settings->desc->pixel > scene->band) {
        advance(scene, at, upright(settings, 0, scene->band - settings->desc->pixel));
    }
    const ab_touch *best = ground_at(scene, *at).touch;
    if (best) {
        return best;
    }
    const ab_touches *touches = touches_at(scene, *at);
    FOR_EACH_TOUCH(touch, touches) {
        if ((any_slope || touch->on_corner) && touch_supports(settings, touch) &&
            vec_dot(touch->normal, settings->up) > AB_LEAST_LEAN &&
            (!best || touch_is_better(touch, best, settings->up))) {
            best = touch;
        }
    }
    return best;
}

const ab_ride_offset *ab_offset_in(const ab_actor *mover, uint32_t slot) {
    const ab_pending *pending = mover->pending;
    const ab_ride_offset *offset = pending->substep && pending->substep->is_first
                                       ? ab_offset_of(&mover->query.world->bodies, slot)
                                       : NULL;
    return offset && offset->by != pending->entries->slot ? offset : NULL;
}

static bool slot_before(const void *a, const void *b) {
    return ((const ab_moved_body *)a)->slot < ((const ab_moved_body *)b)->slot;
}

void ab_sort_entries(ab_pending *pending, uint32_t first) {
    heap_sort(pending->entries + first, pending->count - first, sizeof *pending->entries,
              slot_before);
    for (uint32_t i = first; pending->substep && i < pending->count; i++) {
        pending->substep->starts[i] = pending->entries[i].at;
    }
}

typedef struct candidate_search {
    const ab_actor *mover;
    ab_body_test test;
    void *context;
} candidate_search;

static bool mark_if_accepted(const candidate_search *search, uint32_t slot, abut_vec start) {
    const ab_actor *mover = search->mover;
    if (ab_can_shift(mover, slot) && search->test(search->context, slot, start)) {
        ab_moved_body *entry = pending_enter(mover->pending, mover->query.world, slot);
        if (entry) {
            entry->marked = true;
        }
    }
    return !mover->pending->overflowed;
}

static bool visit_new(void *context, uint32_t slot) {
    const candidate_search *search = context;
    return pending_find(search->mover->pending, slot) ||
           mark_if_accepted(search, slot, search->mover->query.world->bodies.poses[slot].at);
}

void ab_mark_bodies(const ab_actor *mover, const ab_region *region, ab_body_test test,
                    void *context) {
    const abut_world *world = mover->query.world;
    const ab_bodies *bodies = &world->bodies;
    ab_pending *pending = mover->pending;
    candidate_search search = {mover, test, context};
    uint32_t known = pending->count;
    for (const ab_moved_body *entry = pending->entries; entry < pending->entries + known; entry++) {
        abut_vec start = pending_start(pending, world, entry);
        if (entry->slot != mover->stage->mover &&
            region_meets(region, body_bounds_at(bodies, entry->slot, start))) {
            mark_if_accepted(&search, entry->slot, start);
        }
    }
    ab_search_slots(mover->stage, mover->options.filter.ignore, region, visit_new, &search);
    ab_sort_entries(pending, known);
}

// Whether a body that starts here rests on another, as that starts.
static bool rests_on(const ab_actor *mover, uint32_t slot, abut_vec start, uint32_t deck) {
    const abut_world *world = mover->query.world;
    ab_pending *pending = mover->pending;
    const ab_moved_body *entry = pending_find(pending, deck), *own = pending_find(pending, slot);
    abut_pose pose =
        entry && is_platform(pending, entry) ? pending->substep->from : world->bodies.poses[deck];
    pose.at = entry ? pending_start(pending, world, entry) : pose.at;
    bool named = (own ? own->carrier : carrier_of(&world->bodies, slot)) == carrier_in(deck);
    abut_vec seat = named ? vec_sub(start, offset_way(mover, slot)) : start;
    ab_actor pair;
    ab_actor_begin_pair(&pair, mover->stage, slot, seat, deck, &pose);
    return ab_find_footing(&pair.scene, &seat, named) &&
           (named || !touches_at(&pair.scene, seat)->overlaps);
}

// What holds a body where it starts. It only asks whether the map still does, if that did. If its
// last move found no ground, then only plain ground counts.
static uint32_t find_carrier(const ab_actor *mover, const ab_moved_body *entry, uint32_t known) {
    ab_pending *pending = mover->pending;
    const ab_substep *substep = pending->substep;
    abut_vec start = pending_start(pending, mover->query.world, entry);
    ab_actor actor;
    // Until a second substep, the world still has all of them where they started.
    ab_actor_begin_body(&actor, mover->stage, entry->slot,
                        substep && !substep->is_first ? pending : NULL);
    actor.skip = substep && substep->has_arrived ? pending->entries->slot : AB_NO_SLOT;
    actor.sight = known == CARRIER_MAP ? SEES_NO_BODY : SEES_ALL;
    const ab_touch *ground = known == CARRIER_NONE
                                 ? ground_under(&actor.scene, start).touch
                                 : ab_find_footing(&actor.scene, &start, known == CARRIER_MAP);
    return ground ? carrier_named(&ground->source) : CARRIER_NONE;
}

void ab_check_carrier(const ab_actor *mover, ab_moved_body *entry) {
    if (entry->checked) {
        return;
    }
    const abut_world *world = mover->query.world;
    uint32_t known = entry->carrier, deck = known - FIRST_BODY_CARRIER;
    bool holds =
        known >= FIRST_BODY_CARRIER
            ? slot_is_used(&world->bodies, deck) &&
                  rests_on(mover, entry->slot, pending_start(mover->pending, world, entry), deck)
            : known == CARRIER_MAP && find_carrier(mover, entry, known) == known;
    entry->carrier =
        holds ? known : find_carrier(mover, entry, known == CARRIER_NONE ? known : CARRIER_UNKNOWN);
    entry->checked = true;
}

typedef struct deck_search {
    const ab_actor *mover;
    uint32_t deck;
} deck_search;

static bool rests_on_deck(void *context, uint32_t slot, abut_vec start) {
    const deck_search *search = context;
    return slot != search->deck && rests_on(search->mover, slot, start, search->deck);
}

// A rider that has an offset may be anywhere.
static void mark_offset_riders(const ab_actor *mover, uint32_t deck) {
    const ab_bodies *bodies = &mover->query.world->bodies;
    const ab_ride_offset *offsets = bodies->offsets.items;
    candidate_search search = {mover, rests_on_deck, &(deck_search){mover, deck}};
    uint32_t known = mover->pending->count;
    for (size_t i = 0; mover->pending->substep && i < bodies->offsets.count; i++) {
        uint32_t slot = offsets[i].slot;
        if (carrier_of(bodies, slot) == carrier_in(deck) && ab_offset_in(mover, slot)) {
            mark_if_accepted(&search, slot, bodies->poses[slot].at);
        }
    }
    ab_sort_entries(mover->pending, known);
}

static void mark_resting(const ab_actor *mover, const ab_moved_body *deck) {
    const abut_world *world = mover->query.world;
    const ab_pending *pending = mover->pending;
    abut_bounds bounds =
        is_platform(pending, deck)
            ? ab_body_bounds(world, deck->slot, &pending->substep->from)
            : body_bounds_at(&world->bodies, deck->slot, pending_start(pending, world, deck));
    if (bounds.min.x <= bounds.max.x) {
        double margin = RIDER_SHARE * bounds_size(bounds) + mover->stage->settings.desc->pixel;
        ab_mark_bodies(mover, &(ab_region){bounds, &(ab_reach){.margin = margin}}, rests_on_deck,
                       &(deck_search){mover, deck->slot});
        mark_offset_riders(mover, deck->slot);
    }
}

// The rider in front is carried first, so that no other has to push it.
static void list_rider(const ab_actor *mover, const ab_moved_body *rider, uint32_t first,
                       abut_vec way) {
    ab_pending *pending = mover->pending;
    abut_vec side = mover->stage->settings.side, ahead = vec_scale(side, vec_dot(way, side));
    uint32_t at = pending->rider_count++;
    for (; at > first &&
           vec_dot(vec_sub(rider->at, pending->entries[pending->riders[at - 1]].at), ahead) > 0;
         at--) {
        pending->riders[at] = pending->riders[at - 1];
    }
    pending->riders[at] = (uint8_t)(rider - pending->entries);
}

static void board(const ab_actor *mover, ab_moved_body *deck, abut_vec way) {
    ab_pending *pending = mover->pending;
    uint32_t first = pending->rider_count;
    deck->searched = true;
    mark_resting(mover, deck);
    for (ab_moved_body *entry = pending->entries; entry < pending->entries + pending->count;
         entry++) {
        if (!entry->marked) {
            continue;
        }
        entry->marked = false;
        entry->checked |= entry->carrier == carrier_in(deck->slot);
        ab_check_carrier(mover, entry);
        // Two wedged bodies can each stand on the other, and only one of them may ride.
        if (entry->carrier == carrier_in(deck->slot) && !entry->rides &&
            !is_stacked_on(pending, deck, entry)) {
            entry->rides = true;
            entry->deck = (uint8_t)(deck - pending->entries);
            list_rider(mover, entry, first, way);
        }
    }
}

// A body that was pushed may turn out to ride another, after its own riders have been listed.
static void put_decks_first(ab_pending *pending) {
    uint8_t *riders = pending->riders;
    for (uint32_t i = 0, count = pending->rider_count; i + 1 < count;) {
        uint8_t rider = riders[i], deck = pending->entries[rider].deck;
        if (pending->entries[deck].rides && memchr(riders + i + 1, deck, count - i - 1)) {
            memmove(riders + i, riders + i + 1, count - i - 1);
            riders[count - 1] = rider;
        } else {
            i++;
        }
    }
}

void ab_find_riders(const ab_actor *mover, ab_moved_body *deck, abut_vec way) {
    ab_pending *pending = mover->pending;
    if (deck->searched || !mover->stage->settings.has_up) {
        return;
    }
    uint32_t next = pending->rider_count;
    board(mover, deck, way);
    for (; next < pending->rider_count && !pending->overflowed; next++) {
        ab_moved_body *rider = &pending->entries[pending->riders[next]];
        if (!rider->searched) {
            board(mover, rider, way);
        }
    }
    if (!pending->overflowed) {
        put_decks_first(pending);
    }
}
