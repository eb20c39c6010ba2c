// The contacts between bodies and the tiles that they watch.
#include "world/world.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/resting.h"
#include "tiles/query/nearby_tiles.h"
#include "world/query/world_solids.h"

// The closer the better.
typedef enum closeness { NOT_MET, LEFT, MET_ON_THE_WAY, TOUCHED, OVERLAPPED } closeness;

typedef struct watch {
    const abut_map *map;
    uint32_t categories, met; // Those that are watched, and those that `best` holds.
    double band;              // Below zero if touching does not count.
    uint32_t known;           // Those that the last step found it in, so leaving them is no news.
    abut_vec start;
    ab_travel way;
    bool moved;
    struct {
        closeness how;
        ab_source source;
        abut_tile_ref tile;
    } best[32];
} watch;

// A point on the seam between two cells of water is in neither, yet has not left the water.
static bool is_in(const ab_gap *gap, const ab_convex *a) {
    return gap->overlap || (gap->touch && !convex_has_area(a));
}

// Nor may it miss the water by running along a seam.
static bool an_end_grazes(const ab_convex *thin, abut_vec way, const ab_convex *b) {
    ab_gap gap = {.touch = false};
    for (uint32_t i = 0; i < thin->count && !gap.touch; i++) {
        abut_vec end = convex_vertex(thin, i), ends[2] = {end, vec_add(end, way)};
        ab_convex path = convex_in_place(ends, vec_equal(ends[0], ends[1]) ? 1 : 2, 0);
        path.at = thin->at;
        ab_measure_gap(&path, b, &gap);
    }
    return gap.touch;
}

static closeness how_close(const watch *search, const ab_convex *a, const ab_convex *b) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    if (is_in(&gap, a)) {
        return OVERLAPPED;
    }
    if (search->band >= 0 && -gap_depth(&gap, a, b) <= search->band) {
        return TOUCHED;
    }
    if (!search->moved) {
        return NOT_MET;
    }
    ab_convex before = ab_traveler_at(&(ab_traveler){a, {.angle = search->way.angle}}, -1);
    before.at = search->start;
    ab_measure_gap(&before, b, &gap);
    if (is_in(&gap, &before)) {
        return LEFT;
    }
    ab_impact impact;
    ab_turning_impact swing;
    bool met = search->way.angle != 0
                   ? ab_find_turning_impact(&(ab_traveler){&before, search->way},
                                            &(ab_traveler){.convex = b}, 0, &swing)
                   : ab_find_impact(&before, search->way.delta, b, &impact) ||
                         (!convex_has_area(a) && an_end_grazes(&before, search->way.delta, b));
    return met ? MET_ON_THE_WAY : NOT_MET;
}

static bool meet_tile(void *context, const ab_solid *own, const ab_solid *solid) {
    watch *search = context;
    abut_tile_ref tile = ab_tile_ref(search->map, &solid->source, own->convex.at, vec(0, 0));
    uint32_t bits = tile.category & search->categories;
    closeness how = bits ? how_close(search, &own->convex, &solid->convex) : NOT_MET;
    if (how == LEFT) {
        how = MET_ON_THE_WAY;
        bits &= ~search->known;
    }
    for (; how != NOT_MET && bits; bits &= bits - 1) {
        int bit = lowest_bit(bits);
        if (!(search->met >> bit & 1) || how > search->best[bit].how ||
            (how == search->best[bit].how &&
             source_before(&solid->source, &search->best[bit].source))) {
            search->met |= 1U << bit;
            search->best[bit].how = how;
            search->best[bit].source = solid->source;
            search->best[bit].tile = tile;
        }
    }
    return true;
}

// The categories that the last step found a hitbox in. Calls come in the order of its contacts, and
// `cursor` keeps the place.
static uint32_t last_overlapped(const abut_world *world, uint32_t slot, uint8_t index,
                                size_t *cursor) {
    const abut_tile_contact *last = world->contacts.tiles.items;
    uint32_t categories = 0;
    for (; *cursor < world->contacts.tiles.count; ++*cursor) {
        const abut_tile_contact *next = &last[*cursor];
        if (body_slot(next->body) == slot ? next->hitbox > index : body_slot(next->body) > slot) {
            break;
        }
        if (next->overlap && next->body == body_in(&world->bodies, slot) && next->hitbox == index) {
            categories |= next->category;
        }
    }
    return categories;
}

static AB_NOINLINE bool watch_with(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                                   uint8_t index, size_t *cursor, ab_array *into) {
    const ab_bodies *bodies = &world->bodies;
    ab_posed posed;
    set_posed(&posed, shape_of(world, hitbox), &bodies->poses[slot]);
    watch search;
    search.map = world->map;
    search.categories = bodies->watches[slot];
    search.met = 0;
    search.band = bodies->traits[slot] & TRAIT_TOUCH ? resting_band(&posed) : -1;
    abut_pose start = start_of(bodies, slot);
    search.start = start.at;
    search.way = travel_between(&start, &posed.pose);
    search.moved = !is_standstill(search.way.delta) || turn_matters(posed.shape, &search.way);
    search.known = !search.moved || (bodies->flags[slot] & BODY_APPEARED)
                       ? 0
                       : last_overlapped(world, slot, index, cursor);
    ab_world_solids view;
    ab_world_solids_begin(&view, world, world->map,
                          (abut_filter){hitbox->ignore, search.categories}, NULL, NULL);
    double swing = search.way.angle != 0 ? shape_swing(posed.shape, search.way.angle) : 0;
    ab_search_pairs(&posed, &view.solids,
                    &(ab_reach){vec_neg(search.way.delta), 1, greater(search.band, 0) + swing},
                    meet_tile, &search);
    for (uint32_t bits = search.met; bits; bits &= bits - 1) {
        int bit = lowest_bit(bits);
        abut_tile_contact *contact = ab_array_push(&world->allocator, into, sizeof *contact);
        if (!contact) {
            return false;
        }
        *contact = (abut_tile_contact){.body = body_in(bodies, slot),
                                       .category = 1U << bit,
                                       .hitbox = index,
                                       .overlap = search.best[bit].how == OVERLAPPED,
                                       .swept = search.best[bit].how == MET_ON_THE_WAY,
                                       .tile = search.best[bit].tile};
    }
    return true;
}

// A body's bounds hold all that it has swept, so most bodies need no closer look.
AB_INLINE bool is_near_tiles(const abut_world *world, uint32_t slot) {
    const ab_bodies *bodies = &world->bodies;
    if (!is_present(bodies->bounds, bodies->slot_count, slot)) {
        return false;
    }
    duo min = duo_load(&bodies->bounds[slot].min), max = duo_load(&bodies->bounds[slot].max);
    duo at = duo_largest(duo_abs(duo_load(&bodies->poses[slot].at)));
    // No hitbox's resting band is wider.
    duo band = duo_all(4 * resting_band_at(duo_x(duo_largest(duo_sub(max, min))),
                                           duo_x(magnitude_of(min, max)) + 2 * duo_x(at)));
    abut_bounds box;
    duo_store(&box.min, duo_sub(min, band));
    duo_store(&box.max, duo_add(max, band));
    return ab_tiles_are_near(world->map, (abut_filter){.sense = bodies->watches[slot]}, &box);
}

// Bullets mostly have slots in a row.
AB_INLINE uint32_t next_watcher(const ab_bodies *bodies, uint32_t slot) {
    return slot < bodies->slot_count && (bodies->traits[slot] & TRAIT_WATCH)
               ? slot
               : ab_bodies_next_with(bodies, slot, TRAIT_WATCH);
}

bool ab_watch_tiles(const abut_world *world, ab_array *into) {
    const ab_bodies *bodies = &world->bodies;
    size_t cursor = 0;
    into->count = 0;
    for (uint32_t slot = next_watcher(bodies, 0); world->map && slot < bodies->slot_count;
         slot = next_watcher(bodies, slot + 1)) {
        if (!is_near_tiles(world, slot)) {
            continue;
        }
        uint8_t index = 0;
        for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
             hitbox = next_hitbox(bodies, hitbox), index++) {
            if (makes_contacts(hitbox) && !watch_with(world, slot, hitbox, index, &cursor, into)) {
                return false;
            }
        }
    }
    return true;
}
