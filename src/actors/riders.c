#include "actors/riders.h"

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

const ab_lead *ab_lead_in(const ab_actor *mover, uint32_t slot) {
    const ab_pending *pending = mover->pending;
    const ab_lead *lead = pending->leg && pending->leg->is_first
                              ? ab_lead_of(&mover->query.world->bodies, slot)
                              : NULL;
    return lead && lead->by != pending->entries->slot ? lead : NULL;
}

static bool slot_before(const void *a, const void *b) {
    return ((const ab_moved_body *)a)->slot < ((const ab_moved_body *)b)->slot;
}

void ab_sort_entries(ab_pending *pending, uint32_t first) {
    heap_sort(pending->entries + first, pending->count - first, sizeof *pending->entries,
              slot_before);
    for (uint32_t i = first; pending->leg && i < pending->count; i++) {
        pending->leg->starts[i] = pending->entries[i].at;
    }
}

typedef struct body_search {
    const ab_actor *mover;
    ab_body_test test;
    void *context;
} body_search;

static bool mark_if_accepted(const body_search *search, uint32_t slot, abut_vec start) {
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
    const body_search *search = context;
    return pending_find(search->mover->pending, slot) ||
           mark_if_accepted(search, slot, search->mover->query.world->bodies.poses[slot].at);
}

void ab_mark_bodies(const ab_actor *mover, const ab_region *region, ab_body_test test,
                    void *context) {
    const abut_world *world = mover->query.world;
    const ab_bodies *bodies = &world->bodies;
    ab_pending *pending = mover->pending;
    body_search search = {mover, test, context};
    uint32_t known = pending->count;
    for (const ab_moved_body *entry = pending->entries; entry < pending->entries + known; entry++) {
        abut_vec start = pending_start(pending, world, entry);
        if (entry->slot != mover->stage->mover &&
            region_meets(region, body_bounds_at(bodies, entry->slot, start))) {
            mark_if_accepted(&search, entry->slot, start);
        }
    }
    ab_search_slots(mover->stage, region, visit_new, &search);
    ab_sort_entries(pending, known);
}

// Whether a body that starts here rests on another, as that starts.
static bool rests_on(const ab_actor *mover, uint32_t slot, abut_vec start, uint32_t deck) {
    const abut_world *world = mover->query.world;
    ab_pending *pending = mover->pending;
    const ab_moved_body *entry = pending_find(pending, deck), *own = pending_find(pending, slot);
    abut_pose pose =
        entry && is_platform(pending, entry) ? pending->leg->from : world->bodies.poses[deck];
    pose.at = entry ? pending_start(pending, world, entry) : pose.at;
    bool named = (own ? own->carrier : carrier_of(&world->bodies, slot)) == carrier_in(deck);
    abut_vec seat = named ? vec_sub(start, lead_way(mover, slot)) : start;
    ab_actor pair;
    ab_actor_begin_pair(&pair, mover->stage, slot, seat, deck, &pose);
    return ab_find_footing(&pair.scene, &seat, named) &&
           (named || !touches_at(&pair.scene, seat)->overlaps);
}

static uint32_t find_carrier(const ab_actor *mover, const ab_moved_body *entry, bool map_only) {
    ab_pending *pending = mover->pending;
    const ab_leg *leg = pending->leg;
    abut_vec start = pending_start(pending, mover->query.world, entry);
    ab_actor actor;
    // Until a second leg, the world still has all of them where they started.
    ab_actor_begin_body(&actor, mover->stage, entry->slot, leg && !leg->is_first ? pending : NULL);
    actor.skip = leg && leg->has_arrived ? pending->entries->slot : AB_NO_SLOT;
    actor.sight = map_only ? SEES_NO_BODY : SEES_ALL;
    const ab_touch *ground = ab_find_footing(&actor.scene, &start, map_only);
    return ground ? carrier_named(&ground->source) : CARRIER_NONE;
}

void ab_check_carrier(const ab_actor *mover, ab_moved_body *entry) {
    if (entry->checked || entry->carrier == CARRIER_NONE) {
        return;
    }
    const abut_world *world = mover->query.world;
    uint32_t deck = entry->carrier - FIRST_BODY_CARRIER;
    bool holds =
        entry->carrier >= FIRST_BODY_CARRIER
            ? slot_is_used(&world->bodies, deck) &&
                  rests_on(mover, entry->slot, pending_start(mover->pending, world, entry), deck)
            : entry->carrier == CARRIER_MAP && find_carrier(mover, entry, true) == CARRIER_MAP;
    entry->carrier = holds ? entry->carrier : find_carrier(mover, entry, false);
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

// A rider that has a lead may be anywhere.
static void mark_leaders(const ab_actor *mover, uint32_t deck) {
    const ab_bodies *bodies = &mover->query.world->bodies;
    const ab_lead *leads = bodies->leads.items;
    body_search search = {mover, rests_on_deck, &(deck_search){mover, deck}};
    uint32_t known = mover->pending->count;
    for (size_t i = 0; mover->pending->leg && i < bodies->leads.count; i++) {
        uint32_t slot = leads[i].slot;
        if (carrier_of(bodies, slot) == carrier_in(deck) && ab_lead_in(mover, slot)) {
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
            ? ab_body_bounds(world, deck->slot, &pending->leg->from)
            : body_bounds_at(&world->bodies, deck->slot, pending_start(pending, world, deck));
    if (bounds.min.x <= bounds.max.x) {
        double margin = RIDER_SHARE * bounds_size(bounds) + mover->stage->settings.desc->pixel;
        ab_mark_bodies(mover, &(ab_region){bounds, &(ab_reach){.margin = margin}}, rests_on_deck,
                       &(deck_search){mover, deck->slot});
        mark_leaders(mover, deck->slot);
    }
}

// Two wedged bodies can each stand on the other.
static bool is_under(const ab_pending *pending, const ab_moved_body *entry,
                     const ab_moved_body *deck) {
    while (deck != entry && deck->rides) {
        deck = &pending->entries[deck->deck];
    }
    return deck == entry;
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
        if (entry->carrier == carrier_in(deck->slot) && !entry->rides &&
            !is_under(pending, entry, deck)) {
            entry->rides = true;
            entry->deck = (uint8_t)(deck - pending->entries);
            list_rider(mover, entry, first, way);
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
}
